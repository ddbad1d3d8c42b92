"""Fixtures over a real engine, Redis, API and workers. A test that asks for none starts nothing.

For the whole run, all in one random namespace that is removed at the end:

    engine_url, redis_url   servers of the run's own, or ANTHEAP_TEST_ES_URL, ANTHEAP_TEST_REDIS_URL
    settings, engine        Settings for them, and an Elasticsearch client
    cli(*args, **settings)  runs `antheap`, with no API or workers; gives a CompletedProcess
    service                 a Deployment with one API process, and one worker for each queue
    shared                  the folder ../shared; skips the test if there is none

For one test (`deploy_for_module` lasts for a module):

    deploy(run=("serve", "worker"), **settings)
                            another Deployment, in a namespace of its own unless one is given:
                            deploy(config=path), deploy(run=["serve"]), deploy(redis_url=own.url)
    start_redis(*options)   another Redis, with .url, .kill() and .start()

A Deployment has .url, .env, .settings, .cli(*args), .index(name, records, language="en"),
.start(*commands), .stop(*commands), .log(command) and .children[command]. Its .get(path),
.post(path, json), .delete(path) and .request(method, path) take urllib3's `headers` and `body`,
and give its response: .status, .headers, .data, .json().
"""

import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from redis import Redis

from service.engine.client import connect_engine
from service.settings import Settings
from service.stack.probes import engine_is_ready
from service.stack.processes import START_SECONDS
from tests.support.deployment import Deployment, environment, run_cli
from tests.support.processes import eventually
from tests.support.servers import RedisServer, free_port, running_engine

ENGINE_URL = "ANTHEAP_TEST_ES_URL"
STARTING_ENGINE = pytest.StashKey()
QUICK_JVM = "-XX:TieredStopAtLevel=1"  # a run is too short to repay the optimising compiler
ONE_PROCESS_FOLDERS = ("web", "portal")  # the modules of each share one costly deployment

collect_ignore = ["slow"]  # run only when named


def pytest_configure(config):
    for name in list(os.environ):  # keeps a developer's own deployment out of the tests
        if name.startswith("ANTHEAP_") and not name.startswith("ANTHEAP_TEST_"):
            del os.environ[name]
    if config.getoption("numprocesses", None):  # pytest-xdist's processes share one engine
        _start_engine_in_background(config)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """While the engine starts, the groups that do not need it run. Then come the longest."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group(item)))
    waiting = {_group(item) for item in items if "engine_url" in item.fixturenames}
    items.sort(key=lambda item: (_group(item) in waiting, _group(item) not in ONE_PROCESS_FOLDERS))
    if waiting:
        _start_engine_in_background(config)


def _group(item):
    folder = item.path.parent.name
    return folder if folder in ONE_PROCESS_FOLDERS else f"{folder}/{item.path.stem}"


def _start_engine_in_background(config):
    if os.environ.get(ENGINE_URL) or config.option.collectonly:
        return
    port, cleanup, thread = free_port(), ExitStack(), ThreadPoolExecutor(1)
    os.environ[ENGINE_URL] = f"http://127.0.0.1:{port}"
    config.add_cleanup(cleanup.close)
    config.add_cleanup(thread.shutdown)
    engine = running_engine(port, QUICK_JVM)
    config.stash[STARTING_ENGINE] = thread.submit(cleanup.enter_context, engine)


@pytest.fixture(scope="session")
def shared(pytestconfig):
    folder = pytestconfig.rootpath.parent / "shared"
    if not folder.is_dir():
        pytest.skip("needs the corpora in ../shared")
    return folder


@pytest.fixture(scope="session")
def engine_url(pytestconfig):
    url = os.environ[ENGINE_URL]
    if starting := pytestconfig.stash.get(STARTING_ENGINE, None):
        starting.result().wait_until(lambda: engine_is_ready(url))
    else:
        eventually(lambda: engine_is_ready(url), START_SECONDS)
    return url


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    if url := os.environ.get("ANTHEAP_TEST_REDIS_URL"):
        yield url
    else:
        server = RedisServer(tmp_path_factory.mktemp("redis"))
        yield server.url
        server.stop()


@pytest.fixture(scope="session")
def servers(engine_url, redis_url):
    """The settings that every deployment starts from. Removes all that is named after them."""
    namespace = f"test{secrets.token_hex(4)}"
    yield {"es_url": engine_url, "redis_url": redis_url, "namespace": namespace}
    with connect_engine(Settings(es_url=engine_url)) as engine:
        for index in engine.indices.get_alias(index=f"{namespace}*", expand_wildcards="all"):
            engine.indices.delete(index=index)
    with Redis.from_url(redis_url) as redis:
        if keys := list(redis.scan_iter(f"*{namespace}*", count=10_000)):
            redis.unlink(*keys)


@pytest.fixture(scope="session")
def settings(servers):
    return Settings(**servers)


@pytest.fixture(scope="session")
def engine(settings):
    with connect_engine(settings) as client:
        yield client


@pytest.fixture(scope="session")
def cli(servers):
    def run(*args, input=None, **settings):
        return run_cli(environment(**servers | settings), *args, input=input)

    return run


def _deployments(servers, tmp_path_factory):
    with ExitStack() as cleanup:

        def deploy(run=("serve", "worker"), **settings):
            own = {"namespace": f"{servers['namespace']}_{secrets.token_hex(3)}"}
            deployment = Deployment(tmp_path_factory.mktemp("antheap"), **servers | own | settings)
            cleanup.callback(deployment.stop)
            deployment.start(*run)
            return deployment

        yield deploy


deploy = pytest.fixture(_deployments, name="deploy")
deploy_for_module = pytest.fixture(_deployments, name="deploy_for_module", scope="module")
deploy_for_run = pytest.fixture(_deployments, name="deploy_for_run", scope="session")


@pytest.fixture(scope="session")
def service(deploy_for_run, settings):
    return deploy_for_run(namespace=settings.namespace)


@pytest.fixture
def start_redis(tmp_path_factory):
    with ExitStack() as cleanup:

        def start(*options):
            server = RedisServer(tmp_path_factory.mktemp("redis"), *options)
            cleanup.callback(server.stop)
            return server

        yield start
