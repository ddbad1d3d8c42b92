"""A request's life: search, cache, queue, wait, reply. docs/architecture.md tells it in order."""

import time
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec

from service.access import Caller
from service.backend import Backend
from service.catalogue.lookup import FRESH_SECONDS
from service.problems import Unavailable
from service.search import tasks
from service.search.entries import Outdated, fill_cache
from service.search.questions import Question, posted_task, search_question
from service.search.replies import Failure, Hit, Job, Reply
from service.search.requests import HITS_ALONE, ClusterRequest, CompareRequest, SearchRequest
from service.search.tasks import Outcome, Task
from service.search.tickets import (
    Ticket,
    is_cancelled,
    load_ticket,
    lost_job,
    mark_cancelled,
    save_ticket,
)
from service.store.board import LEASE_SECONDS, State
from service.timing import Stopwatch

FILL_SECONDS = LEASE_SECONDS / 2  # the API fetches vectors under a lease that it does not renew
NO_WORKER = "No worker is running. Start one with `antheap worker`."
DONE = State("done", 1.0)


@dataclass
class Visit:
    """One call on a job: the first, or a later poll."""

    backend: Backend
    ticket: Ticket
    deadline: float  # monotonic
    watch: Stopwatch = field(default_factory=Stopwatch)
    page: list[Hit] | None = None
    outcome: Outcome | None = None
    message: str | None = None
    waited: bool = False  # for a worker, since the last search

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def load(self) -> None:
        self.page, self.outcome = tasks.load_answer(self.backend, self.ticket.task_id)
        if self.ticket.algorithm == HITS_ALONE:
            self.outcome = Outcome()


def search(
    backend: Backend, caller: Caller, request: SearchRequest, algorithm: str, wait: float
) -> Reply:
    ticket = Ticket(
        owner=caller.identity, algorithm=algorithm, page_size=request.page_size, search=request
    )
    return _answer(Visit(backend, ticket, time.monotonic() + wait), caller)


def compare(backend: Backend, caller: Caller, request: CompareRequest, wait: float) -> Reply:
    ticket = Ticket(owner=caller.identity, page_size=request.page_size, compare=request)
    return _answer(Visit(backend, ticket, time.monotonic() + wait), caller)


def cluster(
    backend: Backend, caller: Caller, request: ClusterRequest, algorithm: str, wait: float
) -> Reply:
    ticket = Ticket(owner=caller.identity, algorithm=algorithm, page_size=request.page_size)
    visit = Visit(backend, ticket, time.monotonic() + wait)
    return _reply(visit, _pursue(visit, posted_task(backend, request, algorithm)))


def read_job(backend: Backend, caller: Caller, job_id: str, wait: float) -> Reply:
    visit = Visit(backend, load_ticket(backend, caller, job_id), time.monotonic() + wait)
    return _answer(visit, caller)


def cancel_job(backend: Backend, caller: Caller, job_id: str) -> Reply:
    """A job that has already ended stays as it is."""
    visit = Visit(backend, load_ticket(backend, caller, job_id), deadline=0)
    visit.load()
    if not (visit.outcome or visit.ticket.failure):
        mark_cancelled(backend, visit.ticket)
        backend.board.abandon(visit.ticket.task_id, job_id)
    return _answer(visit, caller)


def finish(backend: Backend, caller: Caller, reply: Reply) -> Reply:
    """For callers who cannot poll: the job's answer, or an error if it fails or stalls."""
    deadline = time.monotonic() + 2 * backend.settings.job_seconds
    while reply.job.status != "done":
        if error := reply.job.error:
            raise Unavailable(error.code, error.message)
        if reply.job.message or time.monotonic() > deadline:
            raise Unavailable("job_stalled", reply.job.message or "The workers are too busy.")
        reply = read_job(backend, caller, reply.job.id, wait=5)
    return reply


def _answer(visit: Visit, caller: Caller) -> Reply:
    backend, ticket = visit.backend, visit.ticket
    if ticket.request is None:
        task = tasks.load_task(backend, ticket.task_id)
        if task is None:
            raise lost_job()
        return _reply(visit, _pursue(visit, task))
    while True:
        question = search_question(backend, caller, ticket.request, ticket.algorithm)
        if _recall(visit, question):
            return _reply(visit, DONE)
        looked = time.monotonic()
        with visit.watch.time("search"):
            current = question.look()
            task = _keep_or_restart(visit, current)
        had_time = visit.seconds_left > 0
        state = _pursue(visit, task)
        age = time.monotonic() - looked
        if state.status == "outdated":
            backend.catalogue.find(ticket.request.collection, max_age=0)
            if visit.seconds_left <= 0:
                return _reply(visit, State("queued"))
        elif age < FRESH_SECONDS:
            if state.status == "done" and task is current:
                _remember(visit, question, FRESH_SECONDS - age)
            return _reply(visit, state)
        elif not (had_time and visit.waited):
            return _reply(visit, state)  # the search itself was slow; another would be no fresher
        # Otherwise a record may have been withdrawn while we waited, so look again.


def _recall(visit: Visit, question: Question) -> bool:
    """Takes the answer without a search, if it was checked within the last second."""
    ticket = visit.ticket
    packed = visit.backend.redis.get(visit.backend.key("fresh", question.key))
    if not isinstance(packed, bytes) or ticket.cancelled or ticket.failure:
        return False
    task_id, total = msgspec.msgpack.decode(packed)
    if ticket.task_id not in ("", task_id):
        return False
    ticket.cached |= not ticket.task_id
    ticket.task_id, ticket.total = task_id, total
    visit.load()
    return visit.page is not None and visit.outcome is not None


def _remember(visit: Visit, question: Question, seconds: float) -> None:
    packed = msgspec.msgpack.encode((visit.ticket.task_id, visit.ticket.total))
    key = visit.backend.key("fresh", question.key)
    visit.backend.redis.set(key, packed, px=max(1, int(seconds * 1000)))


def _keep_or_restart(visit: Visit, current: Task) -> Task:
    """A job follows its hits as they change, but a growing index must not hold it off for ever."""
    backend, ticket = visit.backend, visit.ticket
    if ticket.task_id in ("", current.id):
        return current
    if ticket.restarted and (started := tasks.load_task(backend, ticket.task_id)):
        everyone = list(range(len(started.source)))
        same_rules = started.query_key == current.query_key
        if same_rules and started.source.standing(backend, everyone, unchanged=True) == everyone:
            return started
    ticket.restarted, ticket.cached = True, False
    backend.board.abandon(ticket.task_id, ticket.id)
    return current


def _pursue(visit: Visit, task: Task) -> State:
    """Gets the task's first page, and its outcome if that comes before the deadline."""
    backend, ticket = visit.backend, visit.ticket
    is_first, is_known = not ticket.task_id, ticket.task_id == task.id
    ticket.task_id, ticket.total = task.id, task.total
    visit.load()
    ticket.cached |= is_first and visit.page is not None and visit.outcome is not None
    if not tasks.has_task(backend, task.id):
        tasks.save(backend, task.id, task=task)
    state = _ending(visit, is_known)
    visit.waited = state is None
    if state is None:
        backend.board.want(task.id, ticket.id)
        _queue(visit, task)
    if visit.page is None:  # while the worker clusters
        with visit.watch.time("page"):
            visit.page = task.source.display(
                backend, range(min(ticket.page_size, len(task.source)))
            )
        tasks.save(backend, task.id, page=visit.page)
    if state is None:
        with visit.watch.time("wait"):
            state = _wait(visit, task)
    return state


def _ending(visit: Visit, is_known: bool) -> State | None:
    ticket = visit.ticket
    if ticket.cancelled:
        return State("cancelled")
    if ticket.failure:
        return State("failed", code=ticket.failure[0], message=ticket.failure[1])
    if visit.outcome:
        return DONE
    # A new request tries failed work again. A poll must not, or it would never hear of the failure.
    last = visit.backend.board.state(ticket.task_id) if is_known else None
    return last if last and last.status == "failed" else None


def _queue(visit: Visit, task: Task) -> None:
    def fetch_vectors() -> None:
        seconds = min(visit.seconds_left, FILL_SECONDS)
        if seconds > 0:
            # The worker fetches what is left, and reports hits that have changed.
            with visit.watch.time("vectors"), suppress(TimeoutError, Outdated):
                fill_cache(visit.backend, task.source, seconds)

    visit.backend.board.ensure(task.work(visit.backend.settings.job_seconds), fetch_vectors)


def _wait(visit: Visit, task: Task) -> State:
    backend, board = visit.backend, visit.backend.board
    mark, state = b"0", State("queued")
    while True:
        mark, news = board.wait(task.id, mark, min(visit.seconds_left, 1.0))
        state = news or state
        if state.status == "done":
            visit.outcome = tasks.load_answer(backend, task.id)[1]
            if visit.outcome is None:  # evicted since
                board.forget(task.id)
        if visit.outcome or state.status in ("failed", "outdated"):
            return state
        if news is None and is_cancelled(backend, visit.ticket):
            return State("cancelled")
        if news is None or state.ended:  # its worker may have died, or Redis may have lost it
            if not tasks.has_task(backend, task.id):
                tasks.save(backend, task.id, task=task)
            _queue(visit, task)
            state = State("queued") if state.ended else state
        if visit.seconds_left <= 0:
            if state.status == "queued" and not board.is_staffed(task.work(0).lane):
                visit.message = NO_WORKER
            return state


def _reply(visit: Visit, state: State) -> Reply:
    ticket, status = visit.ticket, "queued" if state.status == "outdated" else state.status
    if status == "failed":
        ticket.failure = (state.code, state.message)
    if status == "done":
        ticket.restarted = False
    save_ticket(visit.backend, ticket)
    error = Failure(*ticket.failure) if ticket.failure else None
    outcome = visit.outcome if status == "done" else None
    return Reply(
        job=Job(ticket.id, status, state.progress, f"/jobs/{ticket.id}", visit.message, error),
        cached=ticket.cached and outcome is not None,
        total=ticket.total,
        clustered=outcome.clustered if outcome else 0,
        hits=visit.page or [],
        clusters=outcome.clusters if outcome else None,
        quality=outcome.quality if outcome else None,
        timings_ms=visit.watch.report(outcome.timings_ms if outcome else {}),
        grid=outcome.grid if outcome else None,
        comparison=outcome.comparison if outcome else None,
    )
