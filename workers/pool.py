"""Keeps a number of workers alive on each queue, and drains them on SIGTERM.

RQ's own pool serves one set of queues, and hands its workers none of our settings.
"""

import multiprocessing
import os
import signal
import threading
from multiprocessing.process import BaseProcess
from pkgutil import resolve_name

from service.logs import configure_logging, log
from service.store.board import Lane

CHECK_SECONDS = 0.5
# Else glibc hands a job's arrays back to the system, and the next job faults them in again.
KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 * 2**20), "MALLOC_TRIM_THRESHOLD_": str(96 * 2**20)}


def run_pool(lanes: list[Lane]) -> None:
    """One process for each item of `lanes`."""
    configure_logging()
    os.environ.update(KEEP_MEMORY | dict(os.environ))
    stopping = threading.Event()
    for stop_signal in (signal.SIGTERM, signal.SIGINT):
        signal.signal(stop_signal, lambda *_: stopping.set())
    processes = [_start(lane) for lane in lanes]
    log.info("workers started", lanes=lanes)
    while not stopping.wait(CHECK_SECONDS):
        for slot, process in enumerate(processes):
            if not process.is_alive():
                log.warning("worker ended; starting another", exit_code=process.exitcode)
                processes[slot] = _start(lanes[slot])
    for process in processes:
        process.terminate()  # RQ finishes the job in hand first
    for process in processes:
        process.join()


def _start(lane: Lane) -> BaseProcess:
    # Workers fork from a server that has loaded the code, so they share it and restart at once.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["workers.worker"])
    process = context.Process(target=_work, args=(lane,))
    process.start()
    return process


def _work(lane: Lane) -> None:
    resolve_name("workers.worker:work")(lane)  # the pool itself has no use for NumPy
