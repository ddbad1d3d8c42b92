"""Examines a deployment, changing nothing, and says how to mend what is wrong."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal, NamedTuple

from elasticsearch import AuthorizationException
from redis import RedisError, ResponseError

from service.access import check_exposure
from service.backend import Backend
from service.engine.analysis import analyse
from service.engine.hits import rank
from service.engine.queries import EVERYTHING, within
from service.problems import NotFound, Problem
from service.readiness import check_engine, check_redis, check_workers
from service.settings import load_settings

Level = Literal["ok", "warning", "fault"]
Verdict = tuple[Level, str]

OLDEST = {"Elasticsearch": (7, 17), "OpenSearch": (2, 0)}


class Finding(NamedTuple):
    subject: str
    level: Level
    message: str


def examine() -> Iterator[Finding]:
    """What depends on a faulty part is left out, so that each fault is reported once."""
    try:
        backend = Backend(load_settings())
    except Problem as problem:
        yield Finding("settings", "fault", problem.message)
        return

    def find(subject: str, check: Callable[[Backend], Verdict]) -> Finding:
        try:
            with backend.failures():
                return Finding(subject, *check(backend))
        except Problem as problem:
            return Finding(subject, "fault", problem.message + _about_certificates(problem))

    yield find("settings", _settings)
    yield (engine := find("engine", _engine))
    if engine.level != "fault":
        yield find("privileges", _privileges)
        with backend.failures():
            names = backend.catalogue.names()
        if not names:
            advice = "There is none. Run `antheap index PATH` or `antheap connect INDEX`."
            yield Finding("collections", "warning", advice)
        for name in names:
            yield find(f"collection {name}", partial(_collection, name=name))
    yield (redis := find("redis", _redis))
    if redis.level != "fault":
        yield find("workers", _workers)


def _about_certificates(problem: Problem) -> str:
    """The API tells its callers no more than that a server cannot be reached."""
    cause = problem.__cause__
    if "CERTIFICATE_VERIFY_FAILED" not in f"{cause!r} {cause}":
        return ""
    setting = "ANTHEAP_REDIS_CA_FILE" if isinstance(cause, RedisError) else "ANTHEAP_ES_CA_FILE"
    return f" Its certificate is not trusted for this host name: see {setting}."


def _settings(backend: Backend) -> Verdict:
    settings = backend.settings
    check_exposure(settings, backend.config)
    return "ok", f"Namespace {settings.namespace}, API on {settings.host} port {settings.port}."


def _engine(backend: Backend) -> Verdict:
    about = backend.engine.options(ignore_status=(401, 403, 405)).info()
    if about.meta.status == 401:
        return "fault", (
            "It refused the credentials. Set ANTHEAP_ES_USERNAME and ANTHEAP_ES_PASSWORD, "
            "or ANTHEAP_ES_API_KEY."
        )
    check_engine(backend)
    if about.meta.status != 200:
        return "ok", "It answers, but does not tell this user its version."
    version = about["version"]
    product = "OpenSearch" if version.get("distribution") == "opensearch" else "Elasticsearch"
    major, minor = OLDEST[product]
    if tuple(map(int, version["number"].split(".")[:2])) < (major, minor):
        return "warning", f"{product} {version['number']} is too old: use {major}.{minor} or newer."
    return "ok", f"{product} {version['number']}."


def _privileges(backend: Backend) -> Verdict:
    namespace = backend.settings.namespace
    needs = {f"{namespace}_topics.": "to build a whole collection's topics"}
    if not backend.config.collections:
        needs = {
            f"{namespace}-": "for `antheap index`",
            f"{namespace}_analysis.": "for POST /cluster",
        } | needs
    lacking = [f"{start}* {why}" for start, why in needs.items() if not _may_create(backend, start)]
    if lacking:
        advice = f"Grant `manage`, `read` and `write` on {'; on '.join(lacking)}."
        return "warning", f"Searching needs no more than it has. {advice}"
    return "ok", "It may create its own indices."


def _may_create(backend: Backend, start: str) -> bool:
    # The engine checks the right first, then refuses an index of no shards: nothing is created.
    engine = backend.engine.options(ignore_status=(400, 403))
    reply = engine.indices.create(index=f"{start}doctor", settings={"number_of_shards": 0})
    return reply.meta.status == 400


def _collection(backend: Backend, name: str) -> Verdict:
    try:
        collection = backend.catalogue.find(name)
        total = rank(backend.engine, collection, within(EVERYTHING, collection.filter), 1).total
        analyse(backend.engine, collection.analyzer, ["doctor"])
    except NotFound:
        declared = backend.config.collections.get(name)
        index = declared.index if declared else f"{backend.settings.namespace}-{name}"
        return "fault", f"Its index {index} is missing, closed to this user, or not Antheap's."
    except AuthorizationException:
        return "fault", "Grant Antheap's user `read` and `view_index_metadata` on its indices."
    if not total:
        return "warning", "It has no records, or its filter hides them all."
    return "ok", f"{total:,} records."


def _redis(backend: Backend) -> Verdict:
    check_redis(backend)
    try:
        about: Any = backend.redis.info()
    except ResponseError:
        return "ok", "It answers. Its memory limit is hidden from this user."
    limit_mb = about.get("maxmemory", 0) / 2**20
    caches_mb = backend.settings.vector_cache_mb + backend.settings.result_cache_mb
    if limit_mb and about["maxmemory_policy"] != "noeviction":
        return "warning", "It may evict waiting jobs. Set its maxmemory-policy to noeviction."
    if 0 < limit_mb < caches_mb:
        return "warning", (
            f"Its maxmemory is {limit_mb:,.0f} MB, and the caches may take {caches_mb:,} MB. "
            "Raise it, or lower ANTHEAP_VECTOR_CACHE_MB and ANTHEAP_RESULT_CACHE_MB."
        )
    return "ok", f"Redis {about['redis_version']}."


def _workers(backend: Backend) -> Verdict:
    check_workers(backend)
    waiting = sum(queue.count for queue in backend.board.queues.values())
    return "ok", f"Both queues are served, and {waiting:,} jobs wait."
