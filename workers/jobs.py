"""What every job has in common: its progress, its cancellation and its end, told on the board."""

import time
from collections.abc import Callable
from functools import wraps

import structlog
from rq import get_current_job
from rq.timeouts import JobTimeoutException

from service.backend import Backend, load_backend
from service.logs import log
from service.problems import Problem
from service.search.entries import Outdated
from service.store.board import State

Progress = Callable[[float], None]

REPORT_SECONDS = 0.2  # between reports of progress, so that a short job makes none


class Dropped(Exception):
    """The work was cancelled, or given to another worker."""


def job(do: Callable[[Backend, str, Progress], None]) -> Callable[[str, str], None]:
    """Makes `do(backend, work_id, progress)` a function that the board can name."""

    @wraps(do)
    def run(work_id: str, request_id: str) -> None:
        backend, rq_job = load_backend(), get_current_job()
        assert rq_job is not None
        started = reported = time.monotonic()

        def progress(fraction: float) -> None:
            nonlocal reported
            if time.monotonic() - reported >= REPORT_SECONDS:
                reported = time.monotonic()
                if not backend.board.advance(work_id, rq_job.id, round(fraction, 3)):
                    raise Dropped

        if not backend.board.advance(work_id, rq_job.id, 0.0):
            return
        with structlog.contextvars.bound_contextvars(request_id=request_id, work=work_id):
            state = _attempt(backend, lambda: do(backend, work_id, progress), rq_job.timeout)
            if state:
                backend.board.end(work_id, state)
            log.info(
                "job",
                job=do.__name__,
                status=state.status if state else "dropped",
                code=state.code if state else "",
                ms=round((time.monotonic() - started) * 1000, 1),
            )

    return run


def _attempt(backend: Backend, do: Callable[[], None], seconds: float | None) -> State | None:
    try:
        with backend.failures():
            do()
    except Dropped:
        return None
    except Outdated:
        return State("outdated")
    except Problem as problem:
        return State("failed", code=problem.code, message=problem.message)
    except JobTimeoutException:
        message = f"The job was stopped after {seconds} s. Ask for fewer hits or iterations."
        return State("failed", code="job_timeout", message=message)
    except Exception:
        log.exception("job crashed")
        message = "The job failed unexpectedly. The worker's log has the cause."
        return State("failed", code="job_crashed", message=message)
    return State("done", 1.0)
