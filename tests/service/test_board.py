"""The board's own rules, on a real Redis."""

import secrets

import pytest
from redis import Redis

from service.store.board import Board, Work

WORK = Work("work", "workers.clustering.cluster_hits", "quick", seconds=5)


@pytest.fixture
def board(redis_url, settings):
    with Redis.from_url(redis_url) as redis:
        board = Board(redis, f"{settings.namespace}{secrets.token_hex(4)}", max_queued=5)
        yield board
        board.queues["quick"].delete()


def test_only_the_job_that_was_queued_reports_progress(board):
    assert not board.advance(WORK.id, "another", 0.5)
    assert board.ensure(WORK) and not board.ensure(WORK)
    (queued,) = board.queues["quick"].job_ids
    assert not board.advance(WORK.id, "another", 0.5)
    for progress in (0.0, 0.123, 1.0):
        assert board.advance(WORK.id, queued, progress)
        state = board.state(WORK.id)
        assert (state.status, state.progress, state.rq_job) == ("running", progress, queued)


def test_work_is_cancelled_by_its_last_caller_and_stays_so(board):
    board.ensure(WORK, "first")
    board.ensure(WORK, "second")
    queued = board.state(WORK.id).rq_job
    board.abandon(WORK.id, "first")
    assert board.advance(WORK.id, queued, 0.1)
    board.abandon(WORK.id, "second")
    assert not board.advance(WORK.id, queued, 0.2)
    assert board.state(WORK.id).status == "cancelled"
