"""Mixed queries for ten minutes, on a stack of its own, while workers are killed at random.

It fails if a job is lost or wrong, or if the service's memory grows.
"""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from statistics import median

import click
import psutil

from antheap import ALGORITHMS
from benchmarks.rig import print_table, resident_mb, running_rig
from service.stack.demo import add_demo

CLIENTS = 4
KILL_SECONDS = 10  # on average
CACHE_MB = 32  # small, so that eviction is part of the test
GROWTH_ALLOWED = 1.15


@click.command(help=__doc__)
@click.option("--seconds", type=click.IntRange(30, 3600), default=600, show_default=True)
def main(seconds):
    with running_rig(vector_cache_mb=CACHE_MB // 8, result_cache_mb=CACHE_MB) as rig:
        add_demo(rig.backend)
        bodies = [body for size in (50, 200, 1000) for body in rig.queries("default", size, 30)]
        posted = [{"title": title, "text": text} for title, text in rig.records("default", 500)]
        deadline = time.monotonic() + seconds
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(_ask, rig, bodies, posted, n, deadline) for n in range(CLIENTS)]
            kills, samples = _harass(rig, deadline)
        outcomes = sum((client.result() for client in clients), Counter())
    quarter = len(samples) // 4
    early, late = samples[quarter : 2 * quarter], samples[-quarter:]
    rows = [
        [name, *(median(s[name] for s in part) for part in (early, late))] for name in samples[0]
    ]
    print_table("Memory, MB", ["", "second quarter", "last quarter"], rows)
    print(f"\n{kills} workers killed. Requests: {dict(outcomes)}")
    if set(outcomes) != {"answered"} or any(b > a * GROWTH_ALLOWED for _, a, b in rows):
        raise SystemExit("The soak failed.")


def _ask(rig, bodies, posted, seed, deadline):
    chance, outcomes = random.Random(seed), Counter()
    while time.monotonic() < deadline:
        path = f"?wait={chance.choice([0, 2])}&cluster={chance.choice(list(ALGORITHMS))}"
        if chance.random() < 0.2:
            size = chance.randint(1, 200)
            path, body = f"/cluster{path}", {"documents": chance.sample(posted, size)}
        else:
            body = chance.choice(bodies)
            size = chance.randint(body["size"] - 20, body["size"])
            path, body = f"/search{path}", body | {"size": size}
        try:
            topics = rig.call(path, body)["clusters"]
            members = {name for topic in topics for name in topic["documents"]}
            outcomes["answered" if len(members) == size else "incomplete"] += 1
        except RuntimeError as error:
            outcomes[str(error)[:300]] += 1
    return outcomes


def _harass(rig, deadline):
    """Kills workers, and samples memory each second."""
    chance, kills, samples = random.Random(0), 0, []
    while time.monotonic() < deadline:
        time.sleep(1)
        with suppress(psutil.NoSuchProcess):  # one that was killed a moment ago
            workers = rig.processes("worker")
            samples.append(
                {
                    "API": sum(resident_mb(rig.processes("serve"))),
                    "largest worker": max(resident_mb(workers)),
                    "Redis": rig.backend.redis.info("memory")["used_memory_peak"] / 2**20,
                }
            )
            if chance.random() < 1 / KILL_SECONDS:
                chance.choice(workers).kill()
                kills += 1
    return kills, samples


main()
