"""The ways of reaching a secured engine, through a TLS proxy in front of the real one."""

import base64
import ssl

import pytest
import trustme

from service.engine.client import connect_engine, engine_failures
from service.problems import Unavailable
from service.settings import Settings
from tests.support.proxy import EngineProxy
from tests.support.servers import free_port


@pytest.fixture(scope="module")
def secured(engine_url, tmp_path_factory):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    certificate = tmp_path_factory.mktemp("tls") / "ca.pem"
    authority.cert_pem.write_to_path(certificate)
    with EngineProxy(engine_url, tls=context, prefix="/search") as proxy:
        yield proxy, certificate
        proxy.shutdown()


def version(**settings):
    with engine_failures(), connect_engine(Settings(**settings)) as engine:
        return engine.info()["version"]["number"]


@pytest.mark.parametrize(
    ("credentials", "header"),
    [
        ({"es_username": "reader", "es_password": "p@ss"}, "Basic cmVhZGVyOnBAc3M="),
        ({"es_api_key": "aWQ6a2V5"}, "ApiKey aWQ6a2V5"),
    ],
)
def test_credentials_over_a_private_ca_and_a_path_prefix(secured, engine, credentials, header):
    proxy, certificate = secured
    seen = version(es_url=proxy.url, es_ca_file=certificate, **credentials)
    assert seen == engine.info()["version"]["number"]
    assert proxy.requests[-1].headers["Authorization"] == header


def test_an_unknown_authority_is_refused(secured):
    with pytest.raises(Unavailable, match="certificate"):
        version(es_url=secured[0].url)


def test_a_node_that_is_down_is_passed_over(engine_url):
    nodes = f"http://127.0.0.1:{free_port()},{engine_url}"
    assert len({version(es_url=nodes) for _ in range(6)}) == 1


def test_a_cloud_id_names_its_host():
    cloud_id = "name:" + base64.b64encode(b"cloud.invalid$abc$kibana").decode()
    (node,) = connect_engine(Settings(es_cloud_id=cloud_id)).transport.node_pool.all()
    assert node.base_url == "https://abc.cloud.invalid:443"


def test_an_address_without_a_port_has_its_schemes():
    (node,) = connect_engine(Settings(es_url="https://es.invalid/a")).transport.node_pool.all()
    assert (node.config.port, node.config.path_prefix) == (443, "/a")
