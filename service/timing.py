"""Where one request's or job's time went."""

import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager


class Stopwatch:
    def __init__(self) -> None:
        self._milliseconds: defaultdict[str, float] = defaultdict(float)

    @contextmanager
    def time(self, stage: str) -> Iterator[None]:
        started = time.perf_counter()
        try:
            yield
        finally:
            self._milliseconds[stage] += (time.perf_counter() - started) * 1000

    def report(self, elsewhere: Mapping[str, float]) -> dict[str, float]:
        """Milliseconds by stage, added to those that another process spent."""
        stages = {**self._milliseconds, **elsewhere}
        return {s: round(self._milliseconds[s] + elsewhere.get(s, 0), 2) for s in stages}
