"""Brings the whole stack up in order, watches it, and takes it down in reverse."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NoReturn

from service.problems import Conflict, Invalid
from service.settings import Settings
from service.stack.opensearch import require_reachable, start_engine
from service.stack.probes import answers, engine_is_ready, is_listening, require_free
from service.stack.processes import Child, start_child, try_lock, wait_for_writers
from service.stack.programs import OPENSEARCH, REDIS, install, stack_home
from service.stack.redis_server import start_redis

ANTHEAP = [sys.executable, "-P", "-m", "service"]  # -P: not a `service` in the user's own folder


def run_stack(settings: Settings, load: Callable[[], None], announce: Callable[[], None]) -> None:
    """Runs until it is interrupted or a child dies. `load` is called before the API opens."""
    home = stack_home(settings)
    logs = home / "logs"
    os.umask(0o022)  # the engine's user must be able to read its program
    with _sole_use_of(home), ExitStack() as running:
        children: list[Child] = []

        def keep(child: Child) -> Child:
            children.append(running.enter_context(child))
            return child

        _require_ports(settings)
        if settings.engine_is_local:
            require_reachable(home)
            program, port = install(OPENSEARCH, home), settings.local_es_port
            engine = keep(start_engine(program, home / "engine", port, logs / "engine.log"))
        if not settings.redis_url:
            program, port = install(REDIS, home), settings.local_redis_port
            redis = keep(start_redis(program, port, logs / "redis.log"))
            redis.wait_until(lambda: is_listening(port))
        keep(start_child("The worker", [*ANTHEAP, "worker"], logs / "worker.log"))
        if settings.engine_is_local:
            print("Starting the search engine.", file=sys.stderr)
            engine.wait_until(lambda: engine_is_ready(settings.engine_urls[0]), *children)
        load()
        api = keep(start_child("The API", [*ANTHEAP, "serve"], logs / "api.log"))
        api.wait_until(lambda: answers(f"{api_url(settings)}/ready"), *children)
        announce()
        _watch(children)


def api_url(settings: Settings) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    return f"http://[{host}]:{settings.port}" if ":" in host else f"http://{host}:{settings.port}"


@contextmanager
def _sole_use_of(home: Path) -> Iterator[None]:
    try:
        home.mkdir(parents=True, exist_ok=True)
        (home / "logs").mkdir(mode=0o700, exist_ok=True)
        lock = (home / "up.lock").open("wb")
    except OSError as error:
        message = f"Cannot write in {home}: {error.strerror}. Set ANTHEAP_HOME to another folder."
        raise Invalid("home_unwritable", message) from None
    with lock:
        if not try_lock(lock):
            raise Conflict(
                "already_running",
                f"Another `antheap up` is using {home}. Stop it, or give this one its own "
                "ANTHEAP_HOME, ANTHEAP_PORT, ANTHEAP_LOCAL_ES_PORT and ANTHEAP_LOCAL_REDIS_PORT.",
            )
        for log in (home / "logs").glob("*.log"):
            wait_for_writers(log)
        yield


def _require_ports(settings: Settings) -> None:
    require_free(settings.port, "ANTHEAP_PORT", settings.host)
    if settings.engine_is_local:
        require_free(settings.local_es_port, "ANTHEAP_LOCAL_ES_PORT")
    if not settings.redis_url:
        require_free(settings.local_redis_port, "ANTHEAP_LOCAL_REDIS_PORT")


def _watch(children: list[Child]) -> NoReturn:
    while True:
        for child in children:
            child.require_alive()
        time.sleep(0.25)
