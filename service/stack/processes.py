"""Child processes that write to a log, say why they died, and never outlive their parent."""

import fcntl
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from pwd import struct_passwd
from typing import IO, Self

from service.problems import Unavailable
from service.stack import guard

DRAIN_SECONDS = 40
START_SECONDS = 240  # a JVM on a small, busy machine


@dataclass(frozen=True)
class Child:
    name: str
    log: Path
    guard: subprocess.Popen[bytes]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> int:
        """Asks the child to drain, waits until it is gone, and returns its exit status."""
        self.guard.communicate()
        return self.guard.returncode

    def require_alive(self) -> None:
        if (status := self.guard.poll()) is not None:
            raise self._failure(f"stopped with status {status}")

    def wait_until(self, ready: Callable[[], bool], *others: Self) -> None:
        """Gives up as soon as this child or one of `others` dies."""
        deadline = time.monotonic() + START_SECONDS
        while not ready():
            for child in (self, *others):
                child.require_alive()
            if time.monotonic() > deadline:
                raise self._failure(f"was not ready after {START_SECONDS} seconds")
            time.sleep(0.05)

    def _failure(self, what: str) -> Unavailable:
        with self.log.open(errors="replace") as lines:
            tail = "".join(deque((line for line in lines if not line.startswith("\t")), 8))
        return Unavailable(
            "child_failed",
            f"{self.name} {what}. Its last words:\n\n{tail}\n"
            f"Mend the cause and start again. The whole log is {self.log}.",
        )


def start_child(
    name: str,
    command: Sequence[str | Path],
    log: Path,
    env: Mapping[str, str] | None = None,
    user: struct_passwd | None = None,
    cwd: Path | None = None,
) -> Child:
    ids = f"{user.pw_uid}:{user.pw_gid}" if user else ""
    with log.open("wb") as output:
        # Whoever inherits the log holds this lock with it, so it shows that one of them lives.
        fcntl.flock(output, fcntl.LOCK_SH)
        process = subprocess.Popen(
            [sys.executable, "-IS", guard.__file__, str(DRAIN_SECONDS), ids, *command],
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            env=env,
            cwd=cwd,
            start_new_session=True,  # Ctrl-C reaches only the parent, which stops them in order
        )
    return Child(name, log, process)


def wait_for_writers(log: Path) -> None:
    """Waits for the children of a killed parent, which are draining and may hold their ports."""
    deadline = time.monotonic() + DRAIN_SECONDS + 5
    with log.open("rb") as file:
        while not try_lock(file) and time.monotonic() < deadline:
            time.sleep(0.05)


def try_lock(file: IO[bytes]) -> bool:
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
