"""Many clients at once, from a bounded generator on loopback."""

import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import numpy as np
import psutil

from benchmarks.rig import print_table, timed

CLIENTS = 32
REQUESTS = 640


def run_load(rig, collection):
    bodies = rig.queries(collection, 200, 160, seed=4)
    rig.cli("warm", "--collection", collection)
    # Each key differs, so that no request finds a cached result.
    distinct = [bodies[n % len(bodies)] | {"size": 200 - n // len(bodies)} for n in range(REQUESTS)]

    def ask(body):
        milliseconds, reply = timed(rig.call, "/search?wait=30", body)
        assert not reply["cached"]
        return milliseconds

    rig.forget(vectors=False)
    before = _busy_seconds()
    for body in bodies:
        ask(body)
    cpu_ms = (_busy_seconds() - before) / len(bodies) * 1000
    rig.forget(vectors=False)
    health = []
    with ThreadPoolExecutor(CLIENTS) as clients:
        started = time.perf_counter()
        asked = [clients.submit(ask, body) for body in distinct]
        while not asked[-1].done():
            health.append(timed(rig.call, "/health")[0])
            time.sleep(0.25)
    rate, allowed = REQUESTS / (time.perf_counter() - started), psutil.cpu_count() * 1000 / cpu_ms
    times = [future.result() for future in asked if not future.exception()]
    rows = [
        ["errors", REQUESTS - len(times)],
        ["one request's CPU time, every process included, ms", cpu_ms],
        ["queries a second that it allows", allowed],
        ["queries a second reached", rate],
        ["share", f"{rate / allowed:.0%}"],
        ["median and 95th percentile, ms", f"{median(times):.0f}, {np.percentile(times, 95):.0f}"],
        ["slowest /health, ms", max(health)],
    ]
    print_table(f"{CLIENTS} clients, distinct 200-hit queries", ["", ""], rows)


def _busy_seconds():
    times = psutil.cpu_times()
    return sum(times) - times.idle - getattr(times, "iowait", 0)
