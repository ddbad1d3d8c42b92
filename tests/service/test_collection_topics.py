"""Collections of our own, on a service that is open to this machine."""

import json
from importlib import import_module

import pytest
from click.testing import CliRunner
from msgspec import convert

from antheap import make_document
from antheap.retrieval import retrieve
from es_mappings import definition
from service.backend import Backend
from service.cli import main
from service.ingest.collections import find_collection, open_collection
from service.ingest.upkeep import delete_collection, rebuild_collection, remove_documents
from service.ingest.writer import index_records
from service.records import Record
from service.search.entries import analysed_zones
from service.search.requests import MAX_PAGE
from service.topics.builds import build_if_missing
from service.topics.indices import find_indices
from service.topics.model import load_model
from service.topics.requests import MAX_OFFSET
from service.topics.scope import find_scope
from service.topics.slices import as_source, hits_in, read_batches, survey
from tests.support.holdings import holdings
from tests.support.topics import THEME_IDS, Topics


@pytest.fixture(scope="module")
def backend(service):
    return Backend(service.settings)


@pytest.fixture(scope="module")
def shelve(service, engine):
    def add(name, records, language=None):
        collection = open_collection(engine, service.settings.namespace, name, language)
        index_records(engine, collection, convert(records, list[Record]))
        return Topics(service, name)

    return add


@pytest.fixture(scope="module")
def built(shelve):
    topics = shelve("topical", holdings())
    topics.build()
    return topics


@pytest.fixture
def run(backend, monkeypatch):
    for command in ("topics", "warm"):
        monkeypatch.setattr(
            import_module(f"service.cli.{command}"), "load_backend", lambda: backend
        )
    return lambda *args: CliRunner().invoke(main, args)


def all_hits(backend, name):
    scope = find_scope(backend, name)
    hits = [h for key in survey(backend, scope) for h in hits_in(backend, scope.collection, key)]
    return scope.collection, hits


def test_every_record_is_in_its_themes_topic(built):
    reply = built.read()
    assert (reply["job"]["status"], reply["total"], reply["pending"]) == ("done", 60, 0)
    assert built.groups() == THEME_IDS
    assert any("reef" in topic["label"].lower() for topic in reply["clusters"])


def test_members_come_in_pages_with_display_fields(built):
    topic = built.read()["clusters"][0]
    whole = built.members(topic["id"])["hits"]
    pages = [built.members(topic["id"], offset=start, limit=7) for start in (0, 7, 14)]
    assert [hit for page in pages for hit in page["hits"]] == whole
    assert {page["total"] for page in pages} == {topic["size"]}
    assert [hit["score"] for hit in whole] == sorted((hit["score"] for hit in whole), reverse=True)
    assert all(hit["title"] and hit["authors"] and hit["snippet"] and hit["url"] for hit in whole)
    assert built.members(topic["id"], offset=MAX_OFFSET)["hits"] == []
    assert definition("topics")["settings"]["max_result_window"] == MAX_OFFSET + MAX_PAGE


@pytest.mark.parametrize("threshold", [None, 0])
def test_the_engine_ranks_as_the_library_does(built, backend, threshold):
    query = "gearboxes of rotor blades & <towers>"
    collection, hits = all_hits(backend, built.name)
    entries = [entry for batch in read_batches(backend, collection, hits) for _, entry in batch]
    index = find_indices(backend.engine, backend.settings.namespace, built.name).serving
    model = load_model(backend.engine, index.name)
    top = model.centroids.weights[:, [model.columns[topic.id] for topic in model.topics]]
    centroids = type(model.centroids)(**vars(model.centroids) | {"weights": top})
    (zones,) = analysed_zones(backend, collection.analyzer, "en", [{"body": query}])
    documents = [entry.document for entry in entries]
    expected = retrieve(centroids, documents, make_document("", "", zones), threshold)

    reply = built.search(query, threshold=threshold)
    scores = {hit["id"]: hit["score"] for hit in reply["hits"]}
    assert scores == pytest.approx({entries[p].id: cosine for p, cosine in expected}, abs=0.004)
    assert list(scores.values()) == sorted(scores.values(), reverse=True)
    assert scores and all(name.startswith("wind") for name in scores)
    assert [topic["size"] for topic in reply["topics"]] == [reply["total"]] == [len(scores)]


@pytest.mark.parametrize("query", ["", "the", "zeppelin"])
def test_a_query_near_no_topic_finds_nothing(built, query):
    reply = built.search(query, threshold=0)
    assert (reply["total"], reply["hits"], reply["topics"]) == (0, [], [])


def test_bad_requests_say_why(built, service, shelve):
    shelve("bare", [])
    refusals = [
        (service.get("/collections/absent/topics"), 404, "unknown_collection"),
        (service.get("/collections/topic*/topics"), 404, "unknown_collection"),
        (service.get("/collections/bare/topics"), 404, "no_topics"),
        (service.post("/collections/bare/topics/search", {"query": "x"}), 404, "no_topics"),
        (service.post("/collections/bare/topics"), 409, "empty_collection"),
        (service.get(f"{built.path}/documents?topic=x"), 404, "unknown_topic"),
        (service.post(built.path, {"options": {"colour": 1}}), 422, "invalid_option"),
        (service.post(f"{built.path}?cluster=none"), 422, "invalid_request"),
        (
            service.post(f"{built.path}/search", {"query": "", "threshold": 2}),
            422,
            "invalid_request",
        ),
    ]
    for response, status, code in refusals:
        assert (response.status, response.json()["code"]) == (status, code)


def test_topics_follow_a_collection_through_its_life(shelve, engine, backend, monkeypatch):
    namespace, (coral, wind, *_) = backend.settings.namespace, holdings(each=1, seed=1)
    topics = shelve("living", holdings())
    build_if_missing(backend, "living")
    job = topics.read(wait=20)["job"]

    odd = {"id": "odd", "title": "Zeppelins"}
    shelve("living", [coral | {"id": "coral-new"}, wind | {"id": "coral-1"}, odd])
    collection = find_collection(engine, namespace, "living")
    remove_documents(engine, collection, ["medieval-0"])
    corals, medievals, winds = THEME_IDS
    groups = [corals ^ {"coral-new", "coral-1"}, medievals - {"medieval-0"}, winds | {"coral-1"}]
    assert sorted(map(sorted, topics.groups())) == sorted(map(sorted, [*groups, {"odd"}]))
    reply = topics.read()
    assert [(t["size"], t["other"]) for t in reply["clusters"][-2:]] == [(19, False), (1, True)]

    monkeypatch.setattr("service.ingest.upkeep.GRACE_SECONDS", 0)
    rebuild_collection(engine, collection, shards=2)
    build_if_missing(backend, "living")
    assert topics.read() == reply and reply["job"] == job

    # Behind Antheap's back, so that the topics' index stays.
    engine.indices.delete(index=find_collection(engine, namespace, "living").index)
    shelve("living", holdings(each=2))
    assert topics.get().json()["code"] == "no_topics"

    delete_collection(engine, find_collection(engine, namespace, "living"))
    assert not engine.indices.get(index=f"{namespace}_topics.living.*")


def test_subtopics_divide_a_topic_and_have_members_of_their_own(shelve):
    topics = shelve("nested", holdings())
    topics.build(k=1)
    (topic,) = topics.read()["clusters"]
    pages = [topics.members(subtopic["id"])["hits"] for subtopic in topic["clusters"]]
    groups = [{hit["id"] for hit in page} for page in pages]
    assert list(map(len, groups)) == [subtopic["size"] for subtopic in topic["clusters"]]
    assert sum(map(len, groups)) == len(set().union(*groups)) == topic["size"] == 60
    assert all(any(group <= theme for theme in THEME_IDS) for group in groups)


def test_two_chinese_records_answer_the_longest_query(shelve):
    text = "".join(map(chr, range(0x4E00, 0x4E00 + 1000)))  # twice as many terms as characters
    topics = shelve("pair", [{"id": name, "title": name, "abstract": text} for name in "xy"], "zh")
    topics.build()
    assert set().union(*topics.groups()) == {"x", "y"}
    assert topics.search(text)["total"] == 2


def test_commands_build_list_and_search(built, run):
    chosen = ("--collection", built.name)
    assert run("topics", "build", *chosen, "-k", "3").output.startswith("60 records in 3 topics")
    assert json.loads(run("topics", "list", "--json", *chosen).output) == built.read()
    assert built.read()["clusters"][0]["label"] in run("topics", "list", *chosen).output
    assert "Medieval manuscripts and their" in run("topics", "search", "parchment", *chosen).output
    assert "There is no collection" in run("topics", "list", "--collection", "absent").output


def test_warm_caches_every_record(shelve, run, backend):
    shelve("cold", holdings(each=340))  # more than one slice
    keys = as_source(*all_hits(backend, "cold")).keys()
    assert len(backend.vectors.missing(keys)) == len(set(keys)) == 1020
    assert "1,020 records" in run("warm", "--collection", "cold").output
    assert backend.vectors.missing(keys) == []


def test_a_scan_skips_what_changes_under_it(shelve, backend):
    shelve("moving", holdings(each=2))
    collection, hits = all_hits(backend, "moving")
    shelve("moving", [{"id": "wind-0", "title": "Changed"}])
    read = {hit.id for batch in read_batches(backend, collection, hits) for hit, _ in batch}
    assert read == {hit.id for hit in hits} - {"wind-0"}
