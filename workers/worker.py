"""One worker process. It does not fork for each job: that would cost more than most jobs do."""

import gc
import multiprocessing
import os
import threading
import time
from contextlib import suppress
from datetime import timedelta

import psutil
from redis import RedisError
from redis.client import Pipeline
from rq import Queue, SimpleWorker
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.timeouts import JobTimeoutException
from rq.utils import now
from rq.worker import WorkerStatus
from threadpoolctl import threadpool_limits

import workers.clustering  # noqa: F401 (loaded now, and not during the first job)
from service.backend import Backend, load_backend
from service.logs import configure_logging, log
from service.store.board import BEAT_SECONDS, Lane, State
from service.store.client import connect_redis
from workers.topics import oversee

BULK_NICENESS = 10
JOBS_BETWEEN_FULL_COLLECTIONS = 100
HEARTBEAT_PAUSE = timedelta(seconds=20)


class Worker(SimpleWorker):
    max_connection_wait_time = 1.0  # between tries, while Redis is down
    work_id: str | None = None
    _jobs = 0

    def execute_job(self, job: Job, queue: Queue) -> None:
        """Without RQ's registries, which take twelve round trips to repeat what the board knows."""
        self.work_id = job.args[0]
        try:
            with self.connection.pipeline(transaction=False) as pipe:
                self.set_state(WorkerStatus.BUSY, pipe)  # so that SIGTERM lets the job finish
                self.heartbeat(self.get_heartbeat_ttl(job), pipe)
                pipe.lrem(queue.intermediate_queue_key, 1, job.id)
                pipe.unlink(job.key)
                pipe.execute()
            with self.death_penalty_class(job.timeout, JobTimeoutException):
                job.perform()
        except RedisError as error:  # its lease lapses, and a caller queues it again
            log.warning("job lost Redis", work=self.work_id, error=type(error).__name__)
        finally:
            self.work_id = None
            # Cycles hold the job's arrays, whose memory the next job can use.
            self._jobs += 1
            gc.collect(1 if self._jobs % JOBS_BETWEEN_FULL_COLLECTIONS else 2)

    def heartbeat(self, timeout: int | None = None, pipeline: Pipeline | None = None) -> None:
        """RQ sends three between jobs, in nine round trips, though one lasts two minutes."""
        is_recent = self.last_heartbeat and now() - self.last_heartbeat < HEARTBEAT_PAUSE
        if pipeline is not None or not is_recent:
            super().heartbeat(timeout, pipeline)

    def subscribe(self) -> None:
        """RQ's commands go unused, and the thread that listens for them slows every stop."""


def work(lane: Lane) -> None:
    configure_logging()
    backend = load_backend()
    threadpool_limits(1)  # the workers already fill the cores
    if lane == "bulk":
        os.nice(BULK_NICENESS)
        threading.Thread(target=oversee, args=(backend,), daemon=True).start()
    gc.freeze()  # so that collections during a job need not walk SciPy's modules
    gc.set_threshold(50_000)  # and few are needed, since one follows each job
    # A connection of its own, because RQ lengthens its timeout.
    connection = connect_redis(backend.settings)
    try:
        worker = Worker(
            [backend.board.queues[lane].name],
            connection=connection,
            serializer=JSONSerializer,
            maintenance_interval=60,
            worker_ttl=60,
        )
        threading.Thread(target=_watch, args=(backend, worker, lane), daemon=True).start()
        worker.work(logging_level="WARNING")
    except RedisError as error:  # the pool starts another
        log.warning("worker lost Redis", error=type(error).__name__)


def _watch(backend: Backend, worker: Worker, lane: Lane) -> None:
    """Shows that this worker lives, and ends it when it outgrows its memory or loses its pool."""
    process, pool = psutil.Process(), multiprocessing.parent_process()
    limit = backend.settings.job_memory_mb
    while pool is None or pool.is_alive():
        work_id = worker.work_id
        with suppress(RedisError):
            backend.board.beat(lane, work_id)
        if work_id and process.memory_info().rss > limit * 2**20:
            log.warning("job out of memory", work=work_id)
            message = f"The job was stopped at {limit} MB. Ask for fewer hits."
            with suppress(RedisError):
                backend.board.end(work_id, State("failed", code="job_memory", message=message))
            break
        time.sleep(BEAT_SECONDS)
    os._exit(1)
