"""Keeps some of gunicorn's threads free, so that waiting clients never starve /health."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from service.problems import Unavailable
from service.settings import load_settings


@cache
def _seats() -> threading.Semaphore:
    return threading.Semaphore(load_settings().api_threads * 3 // 4)


@contextmanager
def patience(seconds: float) -> Iterator[float]:
    """How long this request may wait: not at all, if too many others already do."""
    seated = _seats().acquire(blocking=False)
    try:
        yield seconds if seated else 0
    finally:
        if seated:
            _seats().release()


@contextmanager
def seat() -> Iterator[None]:
    """For a request that cannot answer 202, and so must wait or be refused."""
    with patience(1) as granted:
        if not granted:
            raise Unavailable("queue_full", "Too many requests are waiting. Try again shortly.")
        yield
