"""One call on a job, the first or a later poll: getting its task done, and replying."""

import time
from collections.abc import Callable
from contextlib import suppress

from service.backend import Backend
from service.search import tasks
from service.search.entries import Outdated, help_worker
from service.search.replies import Failure, Hit, Job, Reply
from service.search.requests import HITS_ALONE
from service.search.tasks import Outcome, Task
from service.search.tickets import Ticket, is_cancelled, save_ticket
from service.store.board import State
from service.timing import Stopwatch

CHECK_SECONDS = 1.0  # a waiter who hears nothing for this long checks that the work is alive
NO_WORKER = "No worker is running. Start one with `antheap worker`, or restart it after an upgrade."
DONE = State("done", 1.0)


class Visit:
    def __init__(self, backend: Backend, ticket: Ticket, wait: float) -> None:
        self.backend = backend
        self.ticket = ticket
        self.watch = Stopwatch()
        self.waited = False  # whether the last `pursue` spent time on unfinished work
        self._deadline = time.monotonic() + wait
        self._page: list[Hit] | None = None
        self._outcome: Outcome | None = None
        self._message: str | None = None
        self._saved: Ticket | None = None

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def load(self, task_id: str) -> bool:
        """Reads what is cached of a task's answer. True if that is all of it."""
        self._page, self._outcome = tasks.load_answer(self.backend, task_id)
        if self.ticket.algorithm == HITS_ALONE:
            self._outcome = Outcome()
        return self._page is not None and self._outcome is not None

    def follow(self, task_id: str, total: int, is_cached: bool) -> None:
        ticket = self.ticket
        if ticket.task_id != task_id:
            ticket.cached = is_cached
        ticket.task_id, ticket.total = task_id, total

    def pursue(self, task: Task, meanwhile: Callable[[], None] | None = None) -> State:
        """Gets the task's first page, and its outcome if that comes before the deadline."""
        is_cached = self.load(task.id)
        ending = self._ending(task)
        self.follow(task.id, task.total, is_cached)
        self.waited = ending is None and self.seconds_left > 0
        if self._page is None:  # nearly always a new task, so no time is spent on asking
            tasks.save(self.backend, task.id, task=task)
        else:
            tasks.keep_task(self.backend, task)
        is_queued_here = ending is None and self._queue(task)
        # All that follows is done while the worker is busy.
        if meanwhile:
            meanwhile()
        if ending is None:
            self._save_ticket()
        if is_queued_here:
            with self.watch.time("wait"):
                self._fetch_vectors(task)
        if self._page is None:
            with self.watch.time("page"):
                shown = range(min(self.ticket.page_size, len(task.source)))
                self._page = task.source.display(self.backend, shown)
            tasks.save(self.backend, task.id, page=self._page)
        if ending:
            return ending
        with self.watch.time("wait"):
            return self._wait(task)

    def reply(self, state: State) -> Reply:
        ticket, status = self.ticket, "queued" if state.status == "outdated" else state.status
        if status == "failed":
            ticket.failure = (state.code, state.message)
        if status == "done":
            ticket.restarted = False
        self._save_ticket()
        error = Failure(*ticket.failure) if ticket.failure else None
        outcome = self._outcome if status == "done" else None
        return Reply(
            job=Job(ticket.id, status, state.progress, f"/jobs/{ticket.id}", self._message, error),
            cached=ticket.cached and outcome is not None,
            total=ticket.total,
            clustered=outcome.clustered if outcome else 0,
            hits=self._page or [],
            clusters=outcome.clusters if outcome else None,
            quality=outcome.quality if outcome else None,
            timings_ms=self.watch.report(outcome.timings_ms if outcome else {}),
            grid=outcome.grid if outcome else None,
            comparison=outcome.comparison if outcome else None,
        )

    def _ending(self, task: Task) -> State | None:
        ticket = self.ticket
        if ticket.cancelled:
            return State("cancelled")
        if ticket.failure:
            return State("failed", code=ticket.failure[0], message=ticket.failure[1])
        if self._outcome:
            return DONE
        # A new request tries failed work again. A poll must not, or it would never hear of it.
        last = self.backend.board.state(task.id) if ticket.task_id == task.id else None
        return last if last and last.status == "failed" else None

    def _save_ticket(self) -> None:
        if self.ticket != self._saved:
            save_ticket(self.backend, self.ticket)
            self._saved = self.ticket.model_copy()

    def _queue(self, task: Task) -> bool:
        work = task.work(self.backend.settings.job_seconds)
        return self.backend.board.ensure(work, self.ticket.id)

    def _fetch_vectors(self, task: Task) -> None:
        """The worker fetches whatever this leaves, and reports hits that have changed."""
        if self.seconds_left > 0:
            with suppress(TimeoutError, Outdated):
                help_worker(self.backend, task.source, self.seconds_left)

    def _wait(self, task: Task) -> State:
        backend, board = self.backend, self.backend.board
        mark, state = b"0", State("queued")
        while True:
            mark, news = board.wait(task.id, mark, min(self.seconds_left, CHECK_SECONDS))
            state = news or state
            if state.status == "done":
                self._outcome = tasks.load_outcome(backend, task.id)
                if self._outcome is None:  # evicted since
                    board.forget(task.id)
            if self._outcome or state.status in ("failed", "outdated"):
                return state
            if is_cancelled(backend, self.ticket):
                return State("cancelled")
            if news is None or state.ended:  # its worker may have died, or Redis may have lost it
                tasks.keep_task(backend, task)
                self._queue(task)
                self._saved = None
                state = State("queued") if state.ended else state
            if self.seconds_left <= 0:
                if state.status == "queued" and not board.is_staffed(task.lane):
                    self._message = NO_WORKER
                return state
