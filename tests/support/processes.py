"""Looking at child processes, and waiting for what they do."""

import time
from contextlib import suppress

import psutil


def process_of(child):
    """The program itself, beneath its guard."""
    return eventually(psutil.Process(child.guard.pid).children)[0]


def kill(child):
    process_of(child).kill()
    child.stop()


def survivors(processes):
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive


def eventually(check, seconds=15):
    """The first true value of `check()`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, f"still {value!r} after {seconds} s"
        time.sleep(0.05)
    return value
