"""What the API hands to a worker, and what the worker hands back. Both live in the result cache."""

from collections.abc import Sequence
from dataclasses import replace

import msgspec

from antheap import Plan
from antheap.results import Quality
from service.backend import Backend
from service.engine.analysis import stems_of
from service.search.encoding import EncodedClusters
from service.search.entries import Entry
from service.search.found import Found
from service.search.posted import Posted
from service.search.replies import Cluster, Comparison, Hit
from service.store.board import Lane, Work

BULK_DOCUMENTS = 2000  # past this, a task goes to the bulk workers


class Run(msgspec.Struct, frozen=True):
    plan: Plan
    size: int  # how many of the top hits


class Task(msgspec.Struct, frozen=True):
    id: str  # a digest of all that the outcome depends on
    source: Found | Posted
    runs: list[Run]  # none for hits alone, and one unless algorithms are compared
    compares: bool = False
    query_key: str = ""

    @property
    def total(self) -> int:
        return self.source.ranking.total if isinstance(self.source, Found) else len(self.source)

    @property
    def lane(self) -> Lane:
        return "bulk" if self.compares or len(self.source) > BULK_DOCUMENTS else "quick"

    def work(self, seconds: int) -> Work:
        function = "compare_algorithms" if self.compares else "cluster_hits"
        return Work(self.id, f"workers.clustering.{function}", self.lane, seconds)

    def ids(self, entries: list[Entry]) -> list[str]:
        named = self.source.items if isinstance(self.source, Posted) else entries
        return [document.id for document in named]

    def analysed_plan(self, backend: Backend, run: Run) -> Plan:
        """The plan, with the stems of the words that must not form topics."""
        # A search's own words are in every hit, where they weigh nothing anyway.
        query = run.plan.query if isinstance(self.source, Posted) else ""
        words = " ".join([query, *run.plan.stop_words])
        return replace(
            run.plan, ignored_stems=stems_of(backend.engine, self.source.analyzer, words)
        )


class Outcome(msgspec.Struct, frozen=True):
    clusters_json: bytes = b"[]"
    positions: dict[str, list[int]] = {}  # of each topic's members among the hits, by topic id
    clustered: int = 0
    quality: Quality | None = None
    timings_ms: dict[str, float] = {}
    grid: dict[str, tuple[int, int]] | None = None
    comparison: list[Comparison] | None = None

    @property
    def clusters(self) -> Sequence[Cluster]:
        return EncodedClusters(self.clusters_json)


def save(backend: Backend, task_id: str, **parts: object) -> None:
    """Keeps a task's `task`, first `page` or `outcome`."""
    encode = msgspec.msgpack.encode
    backend.results.put({f"{name}:{task_id}": encode(part) for name, part in parts.items()})


def load_task(backend: Backend, task_id: str) -> Task | None:
    (packed,) = backend.results.get([f"task:{task_id}"])
    return msgspec.msgpack.decode(packed, type=Task) if packed else None


def keep_task(backend: Backend, task: Task) -> None:
    if backend.results.missing([f"task:{task.id}"]):
        save(backend, task.id, task=task)


def load_outcome(backend: Backend, task_id: str) -> Outcome | None:
    (packed,) = backend.results.get([f"outcome:{task_id}"])
    return msgspec.msgpack.decode(packed, type=Outcome) if packed else None


def load_answer(backend: Backend, task_id: str) -> tuple[list[Hit] | None, Outcome | None]:
    page, outcome = backend.results.get([f"page:{task_id}", f"outcome:{task_id}"])
    return (
        msgspec.msgpack.decode(page, type=list[Hit]) if page else None,
        msgspec.msgpack.decode(outcome, type=Outcome) if outcome else None,
    )
