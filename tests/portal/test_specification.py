"""Our requests are checked against Elasticsearch's API specification, as its client renders it.

The client's methods and its DSL classes are generated from that specification. The methods already
refuse an unknown parameter, so what is left to check is the search bodies that we build.
"""

import inspect
import json

import pytest
from elasticsearch import Elasticsearch
from elasticsearch.dsl import query as queries
from elasticsearch.dsl import types

from tests.support.holdings import holdings
from tests.support.proxy import EngineProxy

QUERIES = {
    kind.name: kind for kind in vars(queries).values() if getattr(kind, "_type_name", "") == "query"
}
INNER = ("must", "should", "filter", "must_not", "query")
OPENSEARCH_ONLY = {"max_analyzer_offset"}


def parameters(function):
    return {name.strip("_") for name in inspect.signature(function).parameters}


def check_query(query):
    ((name, body),) = query.items()
    if "field" in parameters(QUERIES[name]) and name != "exists":
        ((_, value),) = body.items()
        if isinstance(value, dict) and name != "range":
            options = getattr(types, f"{QUERIES[name].__name__}Query")
            assert set(value) <= parameters(options)
        return
    assert set(body) <= parameters(QUERIES[name])
    for inner in (body[key] for key in INNER if isinstance(body.get(key), dict | list)):
        for each in inner if isinstance(inner, list) else [inner]:
            check_query(each)


def test_the_check_can_fail():
    with pytest.raises(AssertionError):
        check_query({"bool": {"must": [{"wildcard": {"title": {"valeu": "a*"}}}]}})


def test_every_search_and_term_vector_request(deploy, engine_url, portal, tmp_path):
    with EngineProxy(engine_url) as proxy:
        config = portal.settings.config.parent / "open.toml"
        config.write_text(portal.settings.config.read_text().partition("[keys.")[0])
        watched = deploy(es_url=proxy.url, config=config, public=True)
        (tmp_path / "own.json").write_text(json.dumps(holdings(each=3)))
        # The command itself, so that its searches are checked too.
        assert watched.cli("index", tmp_path / "own.json", "--collection", "own").returncode == 0
        query = 'survey^2 -"red herring"~1 (cor* OR wynd~ OR /med.*/) year:[2000 TO *]'
        for collection in ("own", "invenio", "homemade"):
            body = {"collection": collection, "filters": {"author": "author"}, "stop_words": ["a"]}
            for asked in ({"query": "survey"}, {"query": query, "mode": "advanced"}):
                reply = watched.post("/search?wait=20", body | asked).json()
                members = f"{reply['job']['url']}/documents?topic={reply['clusters'][0]['id']}"
                assert watched.get(members).json()["hits"]
        proxy.shutdown()

    def bodies(endpoint):
        return [
            json.loads(r.body)
            for r in proxy.requests
            if endpoint in r.path and "/scroll" not in r.path and r.body
        ]

    for body in bodies("/_search"):
        assert {key.strip("_") for key in body} <= parameters(Elasticsearch.search)
        highlight = body.get("highlight", {})
        assert set(highlight) - OPENSEARCH_ONLY <= parameters(types.Highlight)
        for each in filter(None, (body.get("query"), highlight.get("highlight_query"))):
            check_query(each)
    documents = [each for body in bodies("/_mtermvectors") for each in body.get("docs", [])]
    assert {key for document in documents for key in document} == {
        "doc",
        "routing",
        "per_field_analyzer",
    }
    assert {"doc", "routing", "per_field_analyzer"} <= parameters(Elasticsearch.termvectors)
