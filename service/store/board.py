"""Work shared between the API and the workers: queueing it once, following it, and recovering it.

A piece of work is named by a digest of its input, so equal requests meet on the same name. Its
state is the last entry of a stream, which waiters block on. Whoever is responsible for it holds a
short lease. When a lease has lapsed and the work is in no queue, its worker died, and the next
caller who cares queues it again.
"""

import secrets
from typing import Any, Literal, cast

import msgspec
from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from service.fingerprints import CODE_VERSION
from service.logs import request_id
from service.problems import Unavailable

# Large jobs have workers of their own, so that small ones never wait behind them.
Lane = Literal["quick", "bulk"]
LANES: tuple[Lane, ...] = ("quick", "bulk")

BEAT_SECONDS = 0.5  # how often a worker renews its lease and its presence
LEASE_SECONDS = 6
PRESENCE_SECONDS = 3
STATE_SECONDS = 3600
MAX_ATTEMPTS = 3

# One step, so that a report of progress cannot overwrite a cancellation.
_ADVANCE = """
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
local state = last and cmsgpack.unpack(last[2][2])
if not state or state.rq_job ~= ARGV[1] then return 0 end
state.status, state.progress = 'running', tonumber(ARGV[2])
redis.call('XADD', KEYS[1], 'MAXLEN', 1, '*', '', cmsgpack.pack(state))
redis.call('EXPIRE', KEYS[1], ARGV[3])
redis.call('SET', KEYS[2], 1, 'EX', ARGV[4])
return 1
"""


class State(msgspec.Struct, frozen=True, omit_defaults=True):
    # "outdated": the records changed after the search, so it must be run again.
    status: Literal["queued", "running", "done", "failed", "cancelled", "outdated"]
    progress: float = 0.0
    attempt: int = 1
    rq_job: str = ""
    code: str = ""
    message: str = ""

    @property
    def ended(self) -> bool:
        return self.status not in ("queued", "running")


class Work(msgspec.Struct, frozen=True):
    id: str
    function: str  # dotted path of a job in workers/, which is called with the id
    lane: Lane
    seconds: int  # its time limit


class Board:
    def __init__(self, redis: Redis, namespace: str, max_queued: int) -> None:
        self._redis = redis
        self._namespace = namespace
        self._max_queued = max_queued
        # During an upgrade, a worker never takes a job that other code wrote.
        self.queues = {
            lane: Queue(f"{namespace}-{lane}-{CODE_VERSION[:12]}", redis, serializer=JSONSerializer)
            for lane in LANES
        }

    def ensure(self, work: Work, job_id: str = "") -> bool:
        """Queues the work, unless somebody is on it. True if this call queued it.

        With a `job_id`, nobody else can cancel the work until that job abandons it.
        """
        queue = self.queues[work.lane]
        with self._redis.pipeline(transaction=False) as pipe:
            if job_id:  # before it is queued, so that another caller's cancel spares it
                pipe.sadd(self._key("wanted", work.id), job_id)
                pipe.expire(self._key("wanted", work.id), STATE_SECONDS)
            pipe.set(self._key("lease", work.id), 1, nx=True, ex=LEASE_SECONDS)
            pipe.xrevrange(self._key("state", work.id), count=1)
            pipe.llen(queue.key)
            leased, entries, waiting = pipe.execute()[-3:]
        if not leased:
            return False
        last, attempt = _decode(entries), 1
        if last and not last.ended:
            if self._redis.lpos(queue.key, last.rq_job) is not None:
                return False
            attempt = last.attempt + 1
        if attempt > MAX_ATTEMPTS:
            message = f"A worker died on this job {MAX_ATTEMPTS} times. Ask for fewer hits."
            self.end(work.id, State("failed", code="worker_died", message=message))
            return False
        try:
            if waiting >= self._max_queued:
                raise Unavailable("queue_full", "Too many jobs are waiting. Try again shortly.")
            self._enqueue(work, attempt)
        except BaseException:
            self.forget(work.id)
            raise
        return True

    def state(self, work_id: str) -> State | None:
        return _decode(self._redis.xrevrange(self._key("state", work_id), count=1))

    def wait(self, work_id: str, after: bytes, seconds: float) -> tuple[bytes, State | None]:
        """The state, once it is newer than `after` (at first b"0"), and the mark to pass next."""
        block = max(1, round(seconds * 1000))
        reply: Any = self._redis.xread({self._key("state", work_id): after}, block=block)
        if not reply:
            return after, None
        entries = reply[0][1]
        return entries[-1][0], _decode(entries[-1:])

    def end(self, work_id: str, state: State) -> None:
        with self._redis.pipeline(transaction=False) as pipe:
            self._append(pipe, work_id, state)
            pipe.hincrby(self._key("ended"), state.status)
            pipe.unlink(self._key("wanted", work_id))
            # Finished work keeps its lease, so that a caller who just missed the result does not
            # start it again. Other work gives it up, so that a failure is never cached.
            if state.status != "done":
                pipe.unlink(self._key("lease", work_id))
            pipe.execute()

    def forget(self, work_id: str) -> None:
        self._redis.unlink(self._key("lease", work_id), self._key("state", work_id))

    def abandon(self, work_id: str, job_id: str) -> None:
        """Cancels the work, if no other job is waiting for it."""
        key = self._key("wanted", work_id)
        if self._redis.srem(key, job_id) and not self._redis.exists(key):
            self.end(work_id, State("cancelled"))

    def beat(self, lane: Lane, work_id: str | None) -> None:
        with self._redis.pipeline(transaction=False) as pipe:
            pipe.set(self._key("present", self.queues[lane].name), 1, ex=PRESENCE_SECONDS)
            if work_id:  # only a lease that is still held: the work may have ended just now
                pipe.expire(self._key("lease", work_id), LEASE_SECONDS)
            pipe.execute()

    def advance(self, work_id: str, rq_job: str, progress: float) -> bool:
        """For a worker: reports progress. False if the work was cancelled or given to another."""
        keys = self._key("state", work_id), self._key("lease", work_id)
        arguments = rq_job, progress, STATE_SECONDS, LEASE_SECONDS
        return bool(self._redis.eval(_ADVANCE, len(keys), *keys, *arguments))

    def is_staffed(self, lane: Lane) -> bool:
        return bool(self._redis.exists(self._key("present", self.queues[lane].name)))

    def ended_counts(self) -> dict[str, int]:
        counts = cast(dict[bytes, bytes], self._redis.hgetall(self._key("ended")))
        return {status.decode(): int(count) for status, count in counts.items()}

    def _enqueue(self, work: Work, attempt: int) -> None:
        state = State("queued", attempt=attempt, rq_job=secrets.token_hex(12))
        with self._redis.pipeline() as transaction:
            self.queues[work.lane].enqueue_call(
                work.function,
                args=(work.id, request_id()),
                job_id=state.rq_job,
                description=work.function,
                timeout=work.seconds,
                ttl=STATE_SECONDS,
                failure_ttl=60,
                pipeline=transaction,
            )
            self._append(transaction, work.id, state)
            transaction.execute()

    def _append(self, pipe: Redis, work_id: str, state: State) -> None:
        key = self._key("state", work_id)
        pipe.xadd(key, {"": msgspec.msgpack.encode(state)}, maxlen=1, approximate=False)
        pipe.expire(key, 60 if state.status == "done" else STATE_SECONDS)

    def _key(self, *parts: str) -> str:
        return ":".join((self._namespace, *parts))


def _decode(entries: Any) -> State | None:
    return msgspec.msgpack.decode(entries[0][1][b""], type=State) if entries else None
