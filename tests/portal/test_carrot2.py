"""Carrot2's requests get answers in Carrot2's shapes."""

import pytest
import urllib3

from tests.portal.keys import key, secret
from tests.support.holdings import holdings

TITLE, TEXT = "metadata.title", "metadata.description"
DOCUMENTS = [{"title": r["title"], "snippet": [r["abstract"]]} for r in holdings()]


@pytest.fixture
def plugin(portal):
    def run(search=(), caller="trusted", index="invenio", **more):
        body = {
            "search_request": {"size": 100, **dict(search)},
            "query_hint": "survey",
            "field_mapping": {"title": [f"_source.{TITLE}"], "content": [f"_source.{TEXT}"]},
        }
        return portal.post(f"/{index}/_search_with_clusters", body | more, **key(caller))

    return run


def test_the_plugin_route(plugin, portal_indices):
    query = {"query": {"bool": {"must": [{"match": {TEXT: "survey"}}]}}}
    reply = plugin(query, index=portal_indices["invenio"], algorithm="Lingo", max_hits=2).json()
    assert (reply["hits"]["total"]["value"], len(reply["hits"]["hits"])) == (60, 2)
    assert set(reply["hits"]["hits"][0]["_source"]) == {"id", "metadata"}
    reefs = next(cluster for cluster in reply["clusters"] if cluster["label"] == "Coral reefs")
    assert set(reefs["documents"]) == {f"uuid-coral-{n}" for n in range(20)}
    assert (reply["info"]["algorithm"], reply["info"]["max-hits"]) == ("isodata", "2")


def test_highlights_and_fields_can_be_clustered(plugin):
    search = {
        "query": {"multi_match": {"query": "survey", "fields": ["*"]}},
        "_source": False,
        "fields": [TITLE],
        "highlight": {"fields": {TEXT: {}}},
        "sort": [{"metadata.publication_date": "desc"}],
    }
    mapping = {"title": [f"fields.{TITLE}"], "content": [f"highlight.{TEXT}"]}
    reply = plugin(search, field_mapping=mapping).json()
    assert reply["hits"]["hits"][0]["_id"].endswith("-19")
    assert "Wind turbines" in [cluster["label"] for cluster in reply["clusters"]]


def test_the_plugin_route_by_url_with_a_password(portal):
    headers = urllib3.make_headers(basic_auth=f"anyone:{secret('trusted')}")
    query = f"q={TITLE}:coral+wind&size=50&field_mapping_title=_source.{TITLE}"
    reply = portal.get(f"/invenio/_search_with_clusters?{query}", headers=headers).json()
    assert sum(len(cluster["documents"]) for cluster in reply["clusters"]) == 40


def test_the_plugin_route_needs_a_trusted_key_and_a_declared_collection(plugin):
    assert plugin(caller="portal").status == 403
    assert plugin(index="*").status == plugin(index="_all").status == 404


@pytest.mark.parametrize(
    ("search", "named"),
    [
        ({"aggs": {"all": {"global": {}}}}, "aggs"),
        ({"suggest": {}}, "suggest"),
        ({"script_fields": {}}, "script_fields"),
        ({"query": {"script": {"script": "true"}}}, "script"),
        ({"query": {"wrapper": {"query": "e30="}}}, "wrapper"),
        ({"query": {"terms": {TITLE: {"index": "a", "id": "1", "path": "b"}}}}, "lookup"),
        ({"query": {"bool": {"filter": {"match": {"internal_notes": "x"}}}}}, "internal_notes"),
        ({"query": {"exists": {"field": "*"}}}, "'*'"),
        ({"query": {"query_string": {"query": "internal_notes:x"}}}, "internal_notes"),
        ({"query": {"multi_match": {"query": "x", "fields": []}}}, "one field"),
        ({"query": {"nested": {"path": "grants", "query": {"match_all": {}}}}}, "grants"),
        ({"query": {"bool": {"_name": "x"}}}, "_name"),
        ({"post_filter": {"prefix": {"internal_notes": "z"}}}, "internal_notes"),
        ({"sort": "internal_notes.keyword"}, "internal_notes"),
        ({"sort": {"_script": {}}}, "_script"),
        ({"fields": ["internal*"]}, "internal*"),
        ({"highlight": {"fields": {TEXT: {"highlight_query": {}}}}}, "highlight_query"),
        ({"_source": ["internal_notes"]}, "field_mapping"),
    ],
)
def test_what_could_leave_the_collection_is_refused_by_name(plugin, search, named):
    response = plugin(search)
    assert response.status == 422
    assert named in response.json()["detail"]


@pytest.mark.parametrize("kind", ["multi_match", "simple_query_string", "query_string"])
@pytest.mark.parametrize("fields", [{}, {"fields": ["*"]}])
def test_a_query_of_every_field_reaches_the_declared_ones(plugin, kind, fields):
    def total(word):
        return plugin({"query": {kind: {"query": word} | fields}}).json()["hits"]["total"]["value"]

    assert (total("coral"), total("zeppelin"), total("volcano")) == (20, 0, 0)


def test_the_servers_route(service):
    parameters = {
        "queryHint": "survey",
        "dictionaries": {"labelFilters": [{"exact": ["Coral reefs"]}]},
    }
    body = {"algorithm": "STC", "language": "English", "documents": DOCUMENTS}
    reply = service.post("/service/cluster", body | {"parameters": parameters}).json()
    by_label = {cluster["labels"][0]: cluster["documents"] for cluster in reply["clusters"]}
    assert by_label["Wind turbines"] == list(range(20, 40))
    assert "Coral reefs" not in by_label
    assert reply["algorithm"] == "isodata"


def test_a_most_is_honoured(service):
    body = {"documents": DOCUMENTS, "parameters": {"maxClusters": 2}}
    assert len(service.post("/service/cluster", body).json()["clusters"]) == 2


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"parameters": {"scoreWeight": 1}}, "scoreWeight"),
        ({"parameters": {"dictionaries": {"wordFilters": [{"glob": ["a *"]}]}}}, "glob"),
        ({"language": "Klingon"}, "English"),
    ],
)
def test_the_server_refuses_by_name(service, body, named):
    response = service.post("/service/cluster", body)
    assert (response.status, response.json()["type"]) == (400, "BAD_REQUEST")
    assert named in response.json()["message"]


def test_the_lists(service):
    assert "Lingo" in service.get("/_algorithms").json()["algorithms"]
    assert "English" in service.get("/service/list").json()["algorithms"]["Bisecting K-Means"]
