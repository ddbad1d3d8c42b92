"""An engine and a Redis that belong to the tests, on free ports."""

import os
import socket
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from service.settings import Settings
from service.stack.opensearch import start_engine
from service.stack.probes import is_listening
from service.stack.programs import OPENSEARCH, REDIS, install, stack_home
from service.stack.redis_server import start_redis
from tests.support.other_engines import start_other_engine
from tests.support.processes import kill

HOME = stack_home(Settings())  # programs are shared with `antheap up`; data never is


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def open_folder():
    """Unlike pytest's temporary folders, this one can be entered by the engine's user."""
    HOME.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="test-", dir=HOME) as name:
        Path(name).chmod(0o755)
        yield Path(name)


@contextmanager
def running_engine(port, *jvm_options):
    """Yields the process at once, before it answers."""
    with open_folder() as folder:
        if other := os.environ.get("ANTHEAP_TEST_ENGINE"):
            child = start_other_engine(other, HOME, folder, port)
        else:
            program = install(OPENSEARCH, HOME)
            child = start_engine(program, folder, port, folder / "engine.log", *jvm_options)
        with child:
            yield child


class RedisServer:
    """`options` are redis-server's own, such as "--maxmemory", "2mb"."""

    def __init__(self, folder, *options):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.log = folder / "redis.log"
        self.options = options
        self.start()

    def start(self):
        self.child = start_redis(install(REDIS, HOME), self.port, self.log, *self.options)
        self.child.wait_until(lambda: is_listening(self.port))

    def kill(self):
        kill(self.child)

    def stop(self):
        self.child.stop()
