"""Whether everything that a request needs is there."""

from msgspec import Struct

from service.backend import Backend
from service.problems import Problem, Unavailable
from service.store.board import LANES

OK = "ok"


class Readiness(Struct):
    ready: bool
    checks: dict[str, str]  # "ok", or what is wrong


def check_engine(backend: Backend) -> None:
    # A search of nothing, since asking for the cluster's health needs a further privilege.
    engine = backend.engine.options(request_timeout=2, max_retries=0, ignore_status=403)
    engine.search(index=f"{backend.settings.namespace}_none*", size=0)


def check_redis(backend: Backend) -> None:
    backend.redis.ping()


def check_workers(backend: Backend) -> None:
    if idle := [lane for lane in LANES if not backend.board.is_staffed(lane)]:
        raise Unavailable(
            "no_worker",
            f"No worker is running for {' or '.join(idle)} jobs. Start them with `antheap worker`.",
        )


def check_readiness(backend: Backend) -> Readiness:
    checks = {}
    for name, check in {
        "engine": check_engine,
        "redis": check_redis,
        "workers": check_workers,
    }.items():
        try:
            with backend.failures():
                check(backend)
            checks[name] = OK
        except Problem as problem:
            checks[name] = problem.message
    return Readiness(set(checks.values()) == {OK}, checks)
