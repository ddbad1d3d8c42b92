"""What a run did."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from service.ingest.placing import Result

LISTED_PER_SOURCE = 1000  # a huge file of nothing but bad rows must not fill the memory

Progress = Callable[[int, int, str], None]  # how much is done, of how much, and a note


class Failure(NamedTuple):
    source: str
    where: str  # empty when the whole source failed
    reason: str

    def __str__(self) -> str:
        return ": ".join(filter(None, self))


@dataclass
class Report:
    records: Counter[Result] = field(default_factory=Counter)
    renamed: int = 0  # records added under a longer id, because another record held theirs
    files_read: int = 0
    files_skipped: int = 0
    supplied: Counter[str] = field(default_factory=Counter)  # records stored, by source
    failures: list[Failure] = field(default_factory=list)
    failed: Counter[str] = field(default_factory=Counter)  # by source, unlisted ones included
    broken: set[str] = field(default_factory=set)  # sources that could not be read to their end

    @property
    def changed(self) -> bool:
        return any(count for result, count in self.records.items() if result != Result.UNCHANGED)

    def fail(self, source: str, reason: str, where: str = "") -> None:
        self.failed[source] += 1
        if not where:
            self.broken.add(source)
        if not where or self.failed[source] <= LISTED_PER_SOURCE:
            self.failures.append(Failure(source, where, reason))
