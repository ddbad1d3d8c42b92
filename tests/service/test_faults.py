"""Real processes are killed, starved and lied to. No caller hangs or gets a wrong answer."""

import itertools
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from service.store.board import MAX_ATTEMPTS
from tests.support.holdings import as_posted, clustered_ids, holdings
from tests.support.processes import eventually, process_of
from tests.support.servers import RedisServer

VECTORS = "_mtermvectors"
seeds = itertools.count(100)


@pytest.fixture(scope="module")
def own_redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"))
    yield server
    server.stop()


@pytest.fixture(scope="module")
def rig(deploy_for_module, library, engine_proxy, own_redis):
    """Sees the collection "library" through the proxy, and has a Redis of its own."""
    return deploy_for_module(
        namespace=library.settings.namespace,
        es_url=engine_proxy.url,
        redis_url=own_redis.url,
        es_timeout=30,
        api_threads=8,
        max_queued=8,
    )


@pytest.fixture
def redis(own_redis):
    with Redis.from_url(own_redis.url) as client:
        yield client


def unseen():
    """A body for /cluster whose documents have no cached vectors, so its job needs the engine."""
    return {"documents": as_posted(holdings(each=5, seed=next(seeds)))}


def fresh_query():
    return {"collection": "library", "stop_words": [f"word{next(seeds)}"]}


def start_stuck_job(rig, proxy, body):
    """Returns once a worker is in the middle of the job."""
    arrived = proxy.hold(VECTORS)
    job = rig.post("/cluster?wait=0", body).json()["job"]
    assert arrived.acquire(timeout=20)
    return job["url"], arrived


def workers_of(deployment):
    pool = process_of(deployment.children["worker"])
    return [worker for fork_server in pool.children() for worker in fork_server.children()]


def kill_workers(deployment):
    for worker in workers_of(deployment):
        worker.kill()


def status(deployment, url, wait=20):
    return deployment.get(f"{url}?wait={wait}").json()["job"]["status"]


def test_a_killed_workers_job_is_done_within_15_seconds(rig, proxy):
    url, _ = start_stuck_job(rig, proxy, unseen())
    assert status(rig, url, wait=0) == "running"
    kill_workers(rig)
    proxy.reset()
    assert status(rig, url, wait=15) == "done"


def test_a_job_that_kills_every_worker_fails_and_is_not_cached(rig, proxy, redis):
    body = unseen()
    url, arrived = start_stuck_job(rig, proxy, body)
    for attempt in range(1, MAX_ATTEMPTS + 1):
        kill_workers(rig)
        time.sleep(0.1)
        redis.delete(*redis.keys("*:lease:*"))  # as happens by itself in a few seconds
        rig.get(f"{url}?wait=0")
        assert attempt == MAX_ATTEMPTS or arrived.acquire(timeout=20)
    job = rig.get(f"{url}?wait=2").json()["job"]
    assert (job["status"], job["error"]["code"]) == ("failed", "worker_died")
    proxy.reset()
    assert rig.post("/cluster?wait=20", body).json()["job"]["status"] == "done"
    assert status(rig, url) == "failed"


@pytest.mark.parametrize(
    ("limit", "code"), [({"job_seconds": 1}, "job_timeout"), ({"job_memory_mb": 1}, "job_memory")]
)
def test_a_job_that_overruns_is_stopped(deploy, proxy, limit, code):
    limited = deploy(es_url=proxy.url, **limit)
    body = unseen()
    url, _ = start_stuck_job(limited, proxy, body)
    assert limited.get(f"{url}?wait=10").json()["job"]["error"]["code"] == code
    again = limited.post("/cluster?wait=10", body).json()["job"]  # so a worker took it
    assert again["error"]["code"] == code


def test_cancelling_wakes_its_waiter_and_spares_other_callers(rig, proxy):
    body = unseen()
    mine, _ = start_stuck_job(rig, proxy, body)
    theirs = rig.post("/cluster?wait=0", body).json()["job"]["url"]
    with ThreadPoolExecutor() as clients:
        waiter = clients.submit(status, rig, mine)
        assert rig.delete(mine).json()["job"]["status"] == "cancelled"
        assert waiter.result(timeout=5) == "cancelled"
    proxy.reset()
    assert (status(rig, theirs), status(rig, mine)) == ("done", "cancelled")


def test_waiting_clients_starve_neither_health_nor_small_jobs(rig, proxy, redis):
    redis.flushall()
    arrived = proxy.hold(VECTORS)
    url = rig.post("/compare?wait=0", {"collection": "library"}).json()["job"]["url"]
    assert arrived.acquire(timeout=20)
    proxy.rules.clear()  # the bulk worker's request stays held
    assert rig.post("/cluster?wait=20", unseen()).json()["job"]["status"] == "done"
    with ThreadPoolExecutor(20) as clients:
        waiters = [clients.submit(status, rig, url) for _ in range(20)]
        eventually(lambda: sum(waiter.done() for waiter in waiters) >= 14)
        assert rig.get("/health", timeout=3).status == 200
        proxy.reset()
    assert status(rig, url) == "done"


def test_without_workers_hits_still_come_and_the_queue_is_bounded(deploy, library, start_redis):
    namespace, own = library.settings.namespace, start_redis()
    alone = deploy(run=["serve"], namespace=namespace, redis_url=own.url, max_queued=2)
    response = alone.post("/search?wait=0.1", fresh_query())
    reply = response.json()
    assert (response.status, len(reply["hits"]), reply["clusters"]) == (202, 10, None)
    assert (response.headers["Location"], response.headers["Retry-After"]) == (
        reply["job"]["url"],
        "1",
    )
    assert "antheap worker" in reply["job"]["message"]
    assert "antheap worker" in alone.get("/ready").json()["checks"]["workers"]
    *_, refused = (alone.post("/search?wait=0", fresh_query()) for _ in range(2))
    assert (refused.status, refused.json()["code"]) == (503, "queue_full")
    assert "Retry-After" in refused.headers
    assert b'antheap_queue_depth{queue="quick"} 2' in alone.get("/metrics").data


def test_redis_restarted(rig, own_redis):
    url = rig.post("/search?wait=20", fresh_query()).json()["job"]["url"]
    own_redis.kill()
    assert rig.post("/search", fresh_query(), timeout=3).json()["code"] == "redis_unavailable"
    assert (rig.get("/ready").status, rig.get("/health").status) == (503, 200)
    own_redis.start()
    assert rig.get(url).json()["code"] == "unknown_job"
    assert rig.post("/search?wait=20", fresh_query()).json()["job"]["status"] == "done"


def test_redis_flushed_under_a_waiting_caller(rig, proxy, redis):
    arrived = proxy.hold(VECTORS)
    body = unseen()
    rig.post("/cluster?wait=0", body)
    assert arrived.acquire(timeout=20)
    with ThreadPoolExecutor() as clients:
        waiter = clients.submit(rig.post, "/cluster?wait=20", body)
        eventually(
            lambda: any(
                client["cmd"] == "xread" for client in redis.client_list() if "b" in client["flags"]
            )
        )
        redis.flushall()
        proxy.reset()
        assert len(clustered_ids(waiter.result().json())) == 15


def test_redis_at_its_memory_limit_makes_room(rig, redis):
    redis.hset(f"{rig.settings.namespace}:vectors:old", "bulk", b"x" * 20_000_000)
    redis.config_set("maxmemory", "16mb")
    try:
        assert rig.post("/search", fresh_query()).json()["code"] == "redis_full"
        eventually(lambda: rig.post("/search?wait=20", fresh_query()).status == 200)
    finally:
        redis.config_set("maxmemory", 0)


def test_every_key_of_ours_has_an_expiry_or_a_bound(rig, redis):
    rig.post("/search?wait=20", fresh_query())
    ours = [key.decode() for key in redis.keys(f"{rig.settings.namespace}:*")]
    lasting = {key.split(":")[1] for key in ours if redis.ttl(key) == -1}
    assert lasting == {"vectors", "results", "tickets", "ended"}


def test_a_finished_job_leaves_nothing_in_rq(rig, redis):
    redis.flushall()
    assert rig.post("/search?wait=20", fresh_query()).json()["job"]["status"] == "done"
    assert not redis.keys("rq:job:*") and not redis.keys("rq:queue:*")


def test_results_of_older_code_are_not_served_after_an_upgrade(
    deploy, library, tmp_path, pytestconfig
):
    body = fresh_query()
    library.post("/search?wait=20", body)
    for package in ("antheap", "es_mappings", "service", "workers"):
        shutil.copytree(pytestconfig.rootpath / package, tmp_path / package)
    (tmp_path / "antheap/improvement.py").touch()
    upgraded = deploy(run=[], namespace=library.settings.namespace)
    upgraded.env["PYTHONPATH"] = str(tmp_path)
    upgraded.start("serve", "worker")
    assert library.post("/search", body).json()["cached"]
    assert not upgraded.post("/search?wait=20", body).json()["cached"]


def failed_shard(forward):
    _, reply = forward()
    return 200, reply | {"_shards": {"total": 2, "successful": 1, "failed": 1}}


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        (lambda _: (None, None), "engine_unavailable"),
        (lambda _: (429, {"error": "busy"}), "engine_busy"),
        (lambda _: (500, {"error": "secret-index broke"}), "engine_failed"),
        (lambda forward: (200, forward()[1] | {"timed_out": True}), "partial_results"),
        (failed_shard, "partial_results"),
    ],
)
def test_an_engine_in_trouble_is_a_503(rig, proxy, rule, code):
    body = fresh_query()
    proxy.rules["_search"] = rule
    response = rig.post("/search", body, timeout=5)
    assert (response.status, response.json()["code"]) == (503, code)
    assert b"secret" not in response.data
    proxy.reset()
    assert rig.post("/search?wait=20", body).json()["clustered"] == 60


def test_a_slow_engine_is_a_503(deploy, library, proxy):
    hasty = deploy(
        ["serve"], namespace=library.settings.namespace, es_url=proxy.url, es_timeout=0.3
    )
    proxy.hold("_search")
    assert hasty.post("/search", fresh_query(), timeout=5).json()["code"] == "engine_timeout"


def test_a_record_that_changes_between_the_search_and_its_vectors(rig, proxy, engine):
    rig.index("racing", holdings(each=4)[:4])
    alias = f"{rig.settings.namespace}-racing"

    def change_first(forward):
        del proxy.rules[VECTORS]
        engine.delete(index=alias, id="coral-0")
        engine.update(index=alias, id="coral-1", doc={"year": 1066}, refresh=True)
        return forward()

    proxy.rules[VECTORS] = change_first
    reply = rig.post("/search?wait=20", {"collection": "racing"}).json()
    assert clustered_ids(reply) == ["coral-1", "coral-2", "coral-3"]
    assert reply["clusters"][0]["facets"]["year"][0]["value"] == 1066


def test_a_growing_index_does_not_hold_a_job_off_for_ever(rig, proxy, engine):
    rig.index("growing", holdings(each=4)[:4])
    alias, added = f"{rig.settings.namespace}-growing", itertools.count()
    url = rig.post("/search?wait=0", {"collection": "growing"}).json()["job"]["url"]

    def add_and_poll():
        name = f"new-{next(added)}"
        engine.index(index=alias, id=name, document={"id": name, "title": name}, refresh=True)
        return status(rig, url, wait=0) == "done"

    eventually(add_and_poll)


def test_documents_seen_before_need_no_term_vectors(rig, proxy):
    rig.post("/search?wait=20", {"collection": "library"})
    proxy.reset()
    assert rig.post("/search?wait=20", {"collection": "library", "query": "coral"}).status == 200
    assert not [request for request in proxy.requests if VECTORS in request.path]


def test_sigterm_drains_the_api_and_the_workers(rig, proxy):
    body = unseen()
    start_stuck_job(rig, proxy, body)
    with ThreadPoolExecutor() as clients:
        waiter = clients.submit(rig.post, "/cluster?wait=20", body)
        time.sleep(0.5)
        processes = [process_of(child) for child in rig.children.values()]
        for process in processes:
            process.send_signal(signal.SIGTERM)
        time.sleep(1)
        proxy.reset()
        assert waiter.result().json()["job"]["status"] == "done"
    assert [child.guard.wait(15) for child in rig.children.values()] == [0, 0]
