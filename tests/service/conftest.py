import pytest

from tests.support.holdings import holdings
from tests.support.proxy import EngineProxy


@pytest.fixture(scope="session")
def library(service):
    """The shared deployment, with `holdings()` as the collection "library". Do not change it."""
    service.index("library", holdings())
    return service


@pytest.fixture(scope="session")
def search(library):
    def run(query="", cluster="isodata", **body):
        body = {"query": query, "collection": "library"} | body
        response = library.post(f"/search?cluster={cluster}&wait=20", body)
        assert response.status == 200, response.data
        return response.json()

    return run


@pytest.fixture(scope="module")
def engine_proxy(engine_url):
    with EngineProxy(engine_url) as proxy:
        yield proxy
        proxy.shutdown()


@pytest.fixture
def proxy(engine_proxy):
    engine_proxy.reset()
    yield engine_proxy
    engine_proxy.reset()
