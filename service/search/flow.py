"""What callers do with jobs, and how a job's hits are kept current. See docs/architecture.md."""

import time
from functools import partial

import msgspec

from service.access import Caller
from service.backend import Backend
from service.catalogue.lookup import FRESH_SECONDS
from service.problems import Unavailable
from service.search import tasks
from service.search.questions import posted_task, search_question
from service.search.replies import Reply
from service.search.requests import ClusterRequest, CompareRequest, SearchRequest
from service.search.tasks import Task
from service.search.tickets import Ticket, load_ticket, lost_job, mark_cancelled
from service.search.visit import DONE, Visit


def search(
    backend: Backend, caller: Caller, request: SearchRequest, algorithm: str, wait: float
) -> Reply:
    ticket = Ticket(
        owner=caller.identity, algorithm=algorithm, page_size=request.page_size, search=request
    )
    return _answer(Visit(backend, ticket, wait), caller)


def compare(backend: Backend, caller: Caller, request: CompareRequest, wait: float) -> Reply:
    ticket = Ticket(owner=caller.identity, page_size=request.page_size, compare=request)
    return _answer(Visit(backend, ticket, wait), caller)


def cluster(
    backend: Backend, caller: Caller, request: ClusterRequest, algorithm: str, wait: float
) -> Reply:
    ticket = Ticket(owner=caller.identity, algorithm=algorithm, page_size=request.page_size)
    visit = Visit(backend, ticket, wait)
    return visit.reply(visit.pursue(posted_task(backend, request, algorithm)))


def read_job(backend: Backend, caller: Caller, job_id: str, wait: float) -> Reply:
    return _answer(Visit(backend, load_ticket(backend, caller, job_id), wait), caller)


def cancel_job(backend: Backend, caller: Caller, job_id: str) -> Reply:
    """A job that has already ended stays as it is."""
    ticket = load_ticket(backend, caller, job_id)
    visit = Visit(backend, ticket, wait=0)
    if not (ticket.failure or visit.load(ticket.task_id)):
        mark_cancelled(backend, ticket)
        backend.board.abandon(ticket.task_id, job_id)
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
    if ticket.request is None:  # posted documents, which cannot have changed
        task = tasks.load_task(backend, ticket.task_id)
        if task is None:
            raise lost_job()
        return visit.reply(visit.pursue(task))
    while True:
        question = search_question(backend, caller, ticket.request, ticket.algorithm)
        if _recall(visit, question.key):
            return visit.reply(DONE)
        stale_at = time.monotonic() + FRESH_SECONDS
        with visit.watch.time("search"):
            current = question.look()
            task = _keep_or_restart(visit, current)
        checked = partial(_remember, visit, question.key, stale_at) if task is current else None
        state = visit.pursue(task, meanwhile=checked)
        if state.status == "outdated":  # perhaps because the whole index was replaced
            backend.catalogue.find(ticket.request.collection, max_age=0)
        # After a long wait, a record may have been withdrawn, so the search runs again.
        if not (visit.waited and (time.monotonic() >= stale_at or state.status == "outdated")):
            return visit.reply(state)


def _recall(visit: Visit, query_key: str) -> bool:
    """Takes the answer without a search, if it was checked within the last second."""
    ticket = visit.ticket
    packed = visit.backend.redis.get(visit.backend.key("fresh", query_key))
    if not isinstance(packed, bytes) or ticket.cancelled or ticket.failure:
        return False
    task_id, total = msgspec.msgpack.decode(packed)
    if not visit.load(task_id):
        return False
    visit.follow(task_id, total, is_cached=True)
    return True


def _remember(visit: Visit, query_key: str, stale_at: float) -> None:
    """Notes which task answers the query. `_recall` makes sure that it has been done."""
    if (milliseconds := int((stale_at - time.monotonic()) * 1000)) > 0:
        packed = msgspec.msgpack.encode((visit.ticket.task_id, visit.ticket.total))
        visit.backend.redis.set(visit.backend.key("fresh", query_key), packed, px=milliseconds)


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
    ticket.restarted = True
    backend.board.abandon(ticket.task_id, ticket.id)
    return current
