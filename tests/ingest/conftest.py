import os
import secrets
import threading

import pytest

from service.ingest.collections import open_collection
from service.ingest.files import index_files
from tests.ingest.oai_server import OaiServer
from tests.ingest.support import stored


@pytest.fixture(scope="session")
def namespace(settings):
    """Apart from the collections that other tests list."""
    return f"{settings.namespace}_ingest"


@pytest.fixture
def name():
    return f"c{secrets.token_hex(4)}"


@pytest.fixture
def collection(engine, namespace, name):
    return open_collection(engine, namespace, name)


@pytest.fixture
def index(engine, collection, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)  # starting readers is most of a small run
    return lambda *paths, **options: index_files(engine, collection, paths, **options)


@pytest.fixture
def titles(engine, collection):
    return lambda: {id: hit["_source"]["title"] for id, hit in stored(engine, collection).items()}


@pytest.fixture
def oai():
    """A repository of five records, on three pages."""
    with OaiServer() as server:
        for number in range(5):
            server.put(number, f"Thesis {number}", "theses" if number < 3 else "articles")
        server.now = "2024-03-02T10:00:00Z"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
