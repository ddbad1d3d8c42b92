"""The jobs behind a collection's topics, and the thread that keeps them coming."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from service.backend import Backend
from service.logs import log
from service.problems import Problem
from service.topics import builds
from service.topics.model import has_model, save_model, train
from service.topics.rows import update_rows
from service.topics.steps import open_step
from workers.jobs import Progress, job

TURN_SECONDS = 0.2  # between looks at an unfinished build, by whichever worker comes first
FAULT_SECONDS = 1.0


@job
def find_topics(backend: Backend, work_id: str, progress: Progress) -> None:
    scope, index, _ = open_step(backend, work_id)
    if not has_model(backend.engine, index):
        model = train(backend, scope.collection, builds.plan_of(index), progress)
        save_model(backend.engine, index, model)


@job
def place_records(backend: Backend, work_id: str, progress: Progress) -> None:
    scope, index, key = open_step(backend, work_id)
    update_rows(backend, scope.collection, index, key, progress)


def oversee(backend: Backend) -> None:
    """Runs in every bulk worker, so that a build needs no poller, and outlives any one worker."""
    turn = backend.key("topics", "turn")
    while True:
        time.sleep(TURN_SECONDS)
        with _surviving(backend):
            if backend.redis.set(turn, 1, nx=True, px=int(TURN_SECONDS * 1000)):
                for name in builds.watched(backend):
                    with _surviving(backend):
                        builds.advance(backend, name)


@contextmanager
def _surviving(backend: Backend) -> Iterator[None]:
    try:
        with backend.failures():
            yield
    except Problem as problem:
        log.warning("topics must wait", code=problem.code)
        time.sleep(FAULT_SECONDS)
    except Exception:
        log.exception("overseeing topics failed")
        time.sleep(FAULT_SECONDS)
