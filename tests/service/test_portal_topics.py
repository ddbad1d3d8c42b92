"""A portal's collection: two indices, several shards, routing, keys, and things going wrong."""

import json
import time

import jwt
import psutil
import pytest
from elasticsearch.helpers import bulk

from service.access import OPERATOR
from service.backend import Backend
from service.problems import NotFound
from service.topics.reading import list_topics
from tests.support.holdings import holdings
from tests.support.processes import eventually
from tests.support.topics import THEME_IDS, Topics

TRUSTED, PLAIN = "t" * 32, "p" * 32
CONFIG = """
public = ["portal"]
keys.admin = {{ secret = "{trusted}", collections = ["*"], trusted = true }}
keys.site = {{ secret = "{plain}", collections = ["*"] }}

[collections.portal]
index = "{index}"
id = "meta.ref"
title = "meta.title"
text = "meta.html"
access.group = "group"
filter = {{ term = {{ open = {is_open} }} }}
"""


def write_config(path, index, is_open="true"):
    path.write_text(CONFIG.format(trusted=TRUSTED, plain=PLAIN, index=index, is_open=is_open))
    return path


def refuse(forward):
    return 403, {"error": {"type": "security_exception"}, "status": 403}


def bearer(credential):
    return {"Authorization": f"Bearer {credential}"}


@pytest.fixture(scope="module")
def alias(engine, settings):
    name = f"{settings.namespace}_portal"
    for part, shards in (("a", 2), ("b", 1)):
        engine.indices.create(
            index=f"{name}.{part}",
            aliases={name: {}},
            settings={"number_of_shards": shards, "number_of_replicas": 0},
            mappings={"_routing": {"required": True}},
        )
    return name


@pytest.fixture(scope="module")
def put(engine, alias):
    def action(record, is_open):
        meta = {"ref": record["id"], "title": record["title"], "html": f"<p>{record['abstract']}"}
        return {
            "_index": f"{alias}.{'ab'[record['year'] % 2]}",
            "_id": f"internal-{record['id']}",
            "_routing": str(record["year"]),
            "_source": {"meta": meta, "open": is_open, "group": 1},
        }

    return lambda records, is_open=True: bulk(
        engine, [action(record, is_open) for record in records], refresh=True
    )


@pytest.fixture(scope="module")
def portal(deploy_for_module, tmp_path_factory, alias, put, engine_proxy):
    put(holdings())
    secret = {"title": "Zeppelin hangars", "abstract": "Zeppelin hangars and their doors."}
    put([secret | {"id": f"secret-{n}", "year": n} for n in range(20)], is_open=False)
    config = write_config(tmp_path_factory.mktemp("portal") / "antheap.toml", alias)
    deployment = deploy_for_module(config=config, es_url=engine_proxy.url)
    Topics(deployment, "portal", bearer(TRUSTED)).build()
    return deployment


@pytest.fixture
def topics(portal, engine_proxy):
    yield Topics(portal, "portal", bearer(TRUSTED))
    engine_proxy.reset()


@pytest.fixture
def indices(portal, engine):
    return lambda: list(engine.indices.get(index=f"{portal.settings.namespace}_topics*"))


def test_topics_come_from_what_everyone_may_see(topics):
    assert topics.groups() == THEME_IDS
    assert b"eppelin" not in topics.get().data
    assert topics.search("zeppelin hangars", threshold=0)["topics"] == []


def test_withdrawn_records_drop_out_and_come_back(topics, put):
    withdrawn = [r for r in holdings() if r["id"] == "wind-3" or r["id"].startswith("coral")]
    put(withdrawn, is_open=False)
    assert topics.groups() == [THEME_IDS[1], THEME_IDS[2] - {"wind-3"}]
    assert [topic["size"] for topic in topics.read()["clusters"]] == [20, 19]
    found = topics.search("coral reefs and wind turbines", threshold=0)
    assert (found["total"], len(found["topics"])) == (19, 1)
    put(withdrawn)
    assert topics.groups() == THEME_IDS


def test_the_words_of_withdrawn_records_leave_the_names_of_topics_that_remain(topics, put):
    def told():
        replies = topics.read()["clusters"], topics.search("reefs", threshold=0)["topics"]
        return json.dumps(replies).lower()

    before = told()
    first, *others = corals = [r for r in holdings() if r["id"].startswith("coral")]
    put(others, is_open=False)
    put([first | {"title": "Reefs", "abstract": "Reefs."}])
    assert {first["id"]} in topics.groups()
    assert "coral" in before and "coral" not in told() and "reefs" in told()
    put(corals)
    assert told() == before


def test_a_change_that_cannot_be_placed_is_pending_and_never_counted(topics, put, engine_proxy):
    engine_proxy.rules["/_bulk"] = refuse
    put(holdings()[:1], is_open=False)
    reply = topics.get().json()
    assert reply["pending"] > 0 and reply["total"] + reply["pending"] == 59
    engine_proxy.reset()
    put(holdings()[:1])
    assert topics.groups() == THEME_IDS


@pytest.mark.parametrize("status", [404, 503])
def test_a_reader_caught_by_the_swap_of_indices_looks_again(topics, engine_proxy, indices, status):
    tries = 3 if status == 503 else 1  # the client itself retries a 503 twice
    failures = [(status, {"error": {"type": "gone"}})] * tries
    engine_proxy.rules[f"{indices()[0]}/_search"] = lambda ask: (
        failures.pop() if failures else ask()
    )
    assert topics.read()["total"] == 60
    assert not failures


def test_only_a_trusted_key_builds(portal):
    for headers in ({}, bearer(PLAIN)):
        topics = Topics(portal, "portal", headers)
        assert topics.read()["total"] == 60
        assert topics.post().json()["code"] == "trusted_key_required"


def test_a_token_with_a_filter_sees_nothing(portal, topics):
    def holder(restrict):
        claims = {"exp": time.time() + 60, "restrict": restrict}
        token = jwt.encode(claims, TRUSTED, headers={"kid": "admin"})
        return Topics(portal, "portal", bearer(token))

    topic = topics.read()["clusters"][0]["id"]
    for user in (holder({"group": 1}), holder([])):
        replies = [user.get(), user.get("/documents", topic=topic), user.post("/search", query="x")]
        assert {(r.status, r.json()["code"]) for r in replies} == {(403, "topics_restricted")}
    assert topics.post("/search", query="reef", restrict={"group": 2}).status == 422
    assert holder({}).read()["total"] == 60
    assert holder({}).post().status == 403


def test_topics_built_under_another_filter_are_not_served(portal, alias, tmp_path):
    config = write_config(tmp_path / "other.toml", alias, is_open="false")
    backend = Backend(portal.settings.model_copy(update={"config": config}))
    with pytest.raises(NotFound, match="no topics"):
        list_topics(backend, OPERATOR, "portal", wait=0)


def test_a_read_only_user_is_told_what_it_lacks(topics, engine_proxy):
    engine_proxy.rules["_topics."] = refuse
    assert topics.get().json()["code"] == "no_topics"
    problem = topics.post().json()
    assert problem["code"] == "nowhere_to_write" and "_topics.*" in problem["detail"]


def test_a_refused_mapping_is_not_blamed_on_privileges(topics, engine_proxy):
    engine_proxy.rules["_topics.portal.*"] = lambda forward: forward()  # listing them still works
    engine_proxy.rules["_topics."] = lambda _: (
        400,
        {"error": {"type": "mapper_parsing_exception"}},
    )
    detail = topics.post().json()["detail"]
    assert "mapper_parsing_exception" in detail and "rank_features" in detail
    assert "user" not in detail


def test_a_failed_rebuild_leaves_the_old_topics_and_no_litter(topics, engine_proxy, indices):
    before, old = topics.read(), indices()
    engine_proxy.rules["/_bulk"] = lambda forward: (500, {"error": {"type": "broken"}})
    reply = topics.post("?wait=30", k=2).json()
    assert (reply["job"]["status"], reply["job"]["error"]["code"]) == ("failed", "engine_failed")
    assert reply["clusters"] == before["clusters"]
    assert indices() == old


def test_an_unwatched_build_outlives_its_worker_and_redis(topics, portal, engine_proxy, indices):
    before, (old,), redis = topics.read(), indices(), Backend(portal.settings).redis
    writing = engine_proxy.hold("/_bulk")
    first = topics.post("?wait=0", k=2).json()
    started = topics.post("?wait=0")
    assert (started.status, started.json()["clusters"]) == (202, before["clusters"])
    assert topics.post("?wait=0").json()["job"]["id"] == started.json()["job"]["id"]
    assert started.json()["job"]["id"] != first["job"]["id"] and len(indices()) == 2

    assert writing.acquire(timeout=30)
    pool = psutil.Process(portal.children["worker"].guard.pid)
    max(pool.children(recursive=True), key=psutil.Process.nice).kill()  # the bulk worker
    engine_proxy.reset()
    redis.unlink(*redis.scan_iter(f"*{portal.settings.namespace}*", count=10_000))
    eventually(lambda: old not in indices(), 30)
    assert topics.read()["job"]["status"] == "done"
    assert topics.groups() == THEME_IDS and len(indices()) == 1
