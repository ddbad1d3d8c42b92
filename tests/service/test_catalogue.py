"""A collection's description is renewed ahead of requests, but only while it is in use."""

import time

import pytest

from service.catalogue import lookup
from service.catalogue.config import Config
from service.engine.client import connect_engine
from service.problems import NotFound
from tests.support.holdings import holdings
from tests.support.processes import eventually


@pytest.fixture
def catalogue(library, proxy):
    with connect_engine(library.settings.model_copy(update={"es_url": [proxy.url]})) as engine:
        yield lookup.Catalogue(engine, library.settings.namespace, Config())


def test_a_renewed_description_spares_the_next_request(catalogue, proxy):
    catalogue.find("library")
    time.sleep(0.5)
    catalogue.renew_in_use()
    catalogue.find("library", max_age=0.5)
    assert len(proxy.requests) == 2


def test_a_collection_out_of_use_is_left_alone(catalogue, proxy, monkeypatch):
    catalogue.find("library")
    monkeypatch.setattr(lookup, "IN_USE_SECONDS", 0)
    catalogue.renew_in_use()
    assert len(proxy.requests) == 1


def test_a_deleted_collection_is_asked_after_once(catalogue, library, proxy, engine):
    library.index("fleeting", holdings(each=1))
    engine.indices.delete(index=[*catalogue.find("fleeting").uuids])
    catalogue.renew_in_use()
    catalogue.renew_in_use()
    assert len(proxy.requests) == 2
    time.sleep(lookup.FRESH_SECONDS)
    with pytest.raises(NotFound):
        catalogue.find("fleeting")


def test_the_api_renews_with_no_request_waiting(deploy, library, proxy):
    namespace = library.settings.namespace
    api = deploy(["serve"], namespace=namespace, es_url=proxy.url)
    assert api.post("/search?cluster=none", {"collection": "library"}).status == 200
    proxy.reset()
    eventually(lambda: any(r.path.startswith(f"/{namespace}-library?") for r in proxy.requests))
