"""Keeps some of gunicorn's threads free, so that waiting clients never starve /health."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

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
