"""A portal's Elasticsearch, with its security on: TLS, a read-only user and an API key."""

import hashlib
import os
from base64 import b64encode
from contextlib import suppress

import pytest
import trustme
from elasticsearch import ApiError, TransportError

from service.engine.client import connect_engine
from service.settings import Settings
from tests.support.deployment import Deployment, environment, run_cli
from tests.support.other_engines import start_other_engine
from tests.support.servers import HOME, free_port, open_folder

PASSWORD = "a long password"
READ_ONLY = {"indices": [{"names": ["portal"], "privileges": ["read", "view_index_metadata"]}]}
TITLES = ["Ant colony optimisation of routes", "Butterworth filter design for audio"]
CONFIG = '[collections.default]\nindex = "portal"\ntitle = "title"'


def hashed(password):
    """As Elasticsearch's file of users holds it."""
    salt, rounds = os.urandom(32), 10_000
    key = hashlib.pbkdf2_hmac("sha512", password.encode(), salt, rounds, 32)
    return f"{{PBKDF2}}{rounds}${b64encode(salt).decode()}${b64encode(key).decode()}"


@pytest.fixture(scope="module")
def secured():
    """The settings that reach it, and an administrator's client."""
    authority, port = trustme.CA(), free_port()
    certificate = authority.issue_cert("127.0.0.1")
    files = {
        "http.key": certificate.private_key_pem.bytes(),
        "http.crt": certificate.cert_chain_pems[0].bytes(),
        "users": f"admin:{hashed(PASSWORD)}\n".encode(),
        "users_roles": b"superuser:admin\n",
    }
    options = {
        "xpack.security.enabled": "true",
        "xpack.security.http.ssl.enabled": "true",
        "xpack.security.http.ssl.key": "http.key",
        "xpack.security.http.ssl.certificate": "http.crt",
    }
    with (
        open_folder() as folder,
        start_other_engine("elasticsearch=9.1.5", HOME, folder, port, options, files) as child,
    ):
        authority.cert_pem.write_to_path(folder / "ca.pem")
        address = {"es_url": f"https://127.0.0.1:{port}", "es_ca_file": folder / "ca.pem"}
        admin = connect_engine(Settings(**address, es_username="admin", es_password=PASSWORD))

        def is_ready():
            with suppress(ApiError, TransportError):
                return admin.cluster.health(wait_for_status="yellow")

        child.wait_until(is_ready)
        admin.security.put_role(name="reader", **READ_ONLY)
        for number in range(30):
            admin.index(index="portal", document={"title": f"{TITLES[number % 2]} {number}"})
        admin.indices.refresh(index="portal")
        yield address, admin


def password(admin):
    admin.security.put_user(username="reader", password=PASSWORD, roles=["reader"])
    return {"es_username": "reader", "es_password": PASSWORD}


def api_key(admin):
    key = admin.security.create_api_key(name="reader", role_descriptors={"reader": READ_ONLY})
    return {"es_api_key": key["encoded"]}


@pytest.fixture
def portal(secured, redis_url, tmp_path):
    config = tmp_path / "antheap.toml"
    config.write_text(CONFIG)
    return secured[0] | {"redis_url": redis_url, "config": config}


@pytest.mark.parametrize("credentials", [password, api_key])
def test_read_only_credentials_are_enough(secured, portal, tmp_path, credentials):
    service = Deployment(tmp_path, **portal, **credentials(secured[1]))
    try:
        service.start("serve", "worker")
        found = service.post("/search?wait=30", {"k": 2}).json()
        assert [topic["size"] for topic in found["clusters"]] == [15, 15], found
        documents = [{"id": str(n), "title": title} for n, title in enumerate(TITLES)]
        assert service.post("/cluster?wait=30", {"documents": documents}).status == 200
        assert "default" in service.get("/collections").data.decode()
        assert "found 30 records" in service.cli("connect", "portal").stderr
        report = service.cli("doctor")
        assert report.returncode == 0, report.stdout + report.stderr
        assert "`write` on antheap_topics.*" in report.stdout
    finally:
        service.stop()


@pytest.mark.parametrize(
    ("wrong", "advice"),
    [({"es_password": "no"}, "ANTHEAP_ES_PASSWORD"), ({"es_ca_file": ""}, "ANTHEAP_ES_CA_FILE")],
)
def test_the_doctor_names_the_wrong_setting(secured, portal, wrong, advice):
    env = environment(**portal | password(secured[1]) | wrong)
    assert advice in run_cli(env, "doctor").stdout
