import pytest
import trustme
from click.testing import CliRunner

from service.cli import main
from service.settings import load_settings
from tests.support.servers import free_port


@pytest.fixture
def doctor(servers):
    def run(**settings):
        env = {f"ANTHEAP_{key.upper()}": str(value) for key, value in (servers | settings).items()}
        load_settings.cache_clear()
        return CliRunner().invoke(main, ["doctor"], env=env, catch_exceptions=False)

    yield run
    load_settings.cache_clear()


def test_a_sound_deployment_passes_and_is_left_as_it_was(service, doctor, engine):
    service.index("examined", [{"title": "Ants"}])
    result = doctor()
    assert result.exit_code == 0, result.output
    assert "collection examined: 1 records" in result.output
    assert "may create its own indices" in result.output
    assert not engine.indices.get_alias(index=f"{service.settings.namespace}*doctor").body


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"port": "eighty"}, "settings: ANTHEAP_PORT"),
        ({"host": "0.0.0.0"}, "set ANTHEAP_PUBLIC=true"),
        ({"es_url": f"http://127.0.0.1:{free_port()}"}, "check ANTHEAP_ES_URL"),
        ({"redis_url": f"redis://127.0.0.1:{free_port()}"}, "check ANTHEAP_REDIS_URL"),
        ({"namespace": "nobody_works_here"}, "Start them with `antheap worker`"),
    ],
    ids=["setting", "exposure", "engine", "redis", "workers"],
)
def test_a_fault_comes_with_its_remedy(doctor, settings, advice):
    result = doctor(**settings)
    assert result.exit_code == 1
    assert advice in result.output


def test_a_declared_index_that_is_missing(doctor, tmp_path):
    config = tmp_path / "antheap.toml"
    config.write_text('[collections.theses]\nindex = "no-such-index"\ntitle = "title"')
    assert "fault    collection theses: Its index no-such-index" in doctor(config=config).output


@pytest.mark.parametrize(
    ("policy", "advice"), [("allkeys-lru", "noeviction"), ("noeviction", "VECTOR_CACHE_MB")]
)
def test_a_redis_that_is_short_of_memory(doctor, start_redis, policy, advice):
    redis = start_redis("--maxmemory", "50mb", "--maxmemory-policy", policy)
    assert advice in doctor(redis_url=redis.url).output


def test_redis_with_a_password_and_a_private_authority(doctor, deploy, start_redis, tmp_path):
    authority, port = trustme.CA(), free_port()
    ca_file, pem = tmp_path / "ca.pem", tmp_path / "server.pem"
    authority.cert_pem.write_to_path(ca_file)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    tls = f"--tls-port {port} --tls-cert-file {pem} --tls-key-file {pem} --tls-auth-clients no"
    start_redis("--requirepass", "sesame", *tls.split())
    url = f"rediss://:sesame@127.0.0.1:{port}"

    secured = deploy(redis_url=url, redis_ca_file=ca_file)
    documents = [{"id": "1", "title": "Ants"}, {"id": "2", "title": "Bees"}]
    assert secured.post("/cluster?wait=30", {"documents": documents}).json()["clustered"] == 2
    assert "sesame" not in secured.log("serve") + secured.log("worker")

    assert "ANTHEAP_REDIS_CA_FILE" in doctor(redis_url=url).output
    refused = doctor(redis_url=url.replace("sesame", "barley"), redis_ca_file=ca_file).output
    assert "refused the password" in refused
    assert "barley" not in refused
