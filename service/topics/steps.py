"""The short jobs that builds and catching up are made of, and how they get to the workers."""

import time
from dataclasses import dataclass

from rq import Worker

from service.backend import Backend
from service.fingerprints import digest
from service.problems import Conflict
from service.store.board import State, Work
from service.topics.indices import TopicIndex, find_indices
from service.topics.rows import tally_rows
from service.topics.scope import Scope, collection_changed, find_scope
from service.topics.slices import Tally, survey

STEP_SECONDS = 1800  # a slice may be a thousand books
QUICK_RECORDS = 200  # a change of no more goes to the quick workers, since a reader may be waiting
WAITING_STEPS = 16  # beyond one for each worker; other jobs queue behind no more than these
RETRIES = 2
RETRY_SECONDS = 600  # after which a step that kept failing is tried afresh


@dataclass(frozen=True)
class Gap:
    """A slice whose rows differ from its records."""

    key: str
    wanted: Tally
    held: Tally

    @property
    def size(self) -> int:
        return abs(self.wanted.records - self.held.records)


def find_gaps(backend: Backend, scope: Scope, index: TopicIndex) -> tuple[list[Gap], int, str]:
    """With the number of records in the collection, and a digest that changes when they do."""
    wanted, held = survey(backend, scope), tally_rows(backend.engine, index)
    slices = (Gap(k, wanted.get(k, Tally()), held.get(k, Tally())) for k in sorted(wanted | held))
    gaps = [gap for gap in slices if gap.wanted != gap.held]
    return gaps, sum(tally.records for tally in wanted.values()), digest(wanted)


def queue_training(backend: Backend, name: str, index: TopicIndex) -> State | None:
    work = Work(f"topics/{name}/{index.token}", "workers.topics.find_topics", "bulk", STEP_SECONDS)
    return _queue(backend, work)


def queue_gaps(
    backend: Backend, name: str, index: TopicIndex, gaps: list[Gap], is_serving: bool
) -> dict[str, Gap]:
    """Queues as many as keeps every worker busy, and gives those by the id of their work."""
    queued = {}
    for gap in gaps[: WAITING_STEPS + Worker.count(queue=backend.board.queues["bulk"])]:
        # With the tally, so that nobody waits on work that looked before the last change.
        work_id = f"topics/{name}/{index.token}/{gap.key}/{digest(gap.wanted)}"
        is_quick = is_serving and gap.size <= QUICK_RECORDS
        function = "workers.topics.place_records"
        _queue(backend, Work(work_id, function, "quick" if is_quick else "bulk", STEP_SECONDS))
        queued[work_id] = gap
    return queued


def is_done_by(backend: Backend, work_id: str, deadline: float) -> bool:
    mark = b"0"
    while True:
        mark, state = backend.board.wait(work_id, mark, min(deadline - time.monotonic(), 1.0))
        if (state and state.ended) or time.monotonic() >= deadline:
            return state is not None and state.status == "done"


def open_step(backend: Backend, work_id: str) -> tuple[Scope, TopicIndex, str]:
    """For a worker: what the work is about, and its slice if any."""
    _, name, token, *rest = work_id.split("/")
    indices = find_indices(backend.engine, backend.settings.namespace, name)
    scope = find_scope(backend, name)
    for index in (indices.serving, indices.building):
        if index and index.token == token and scope.admits(index):
            return scope, index, rest[0] if rest else ""
    raise collection_changed()


def _queue(backend: Backend, work: Work) -> State | None:
    """Gives the work's last state. Raises Conflict once it has been retried in vain."""
    state = backend.board.state(work.id)
    if state and state.status == "failed":
        key = backend.key("retries", work.id)
        if int(backend.redis.get(key) or 0) >= RETRIES:
            raise Conflict(state.code, state.message)
        with backend.redis.pipeline() as transaction:
            transaction.incr(key)
            transaction.expire(key, RETRY_SECONDS)
            transaction.execute()
    elif state and state.status == "done":  # and yet it is needed
        backend.board.forget(work.id)
    backend.board.ensure(work)
    return state
