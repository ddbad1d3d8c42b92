"""How time and memory grow with the hits, and what each algorithm costs."""

import threading
from statistics import median

from antheap import ALGORITHMS
from benchmarks.rig import print_table, resident_mb
from benchmarks.speed.ratios import new_query

SIZES = (100, 200, 500, 1000, 2000, 5000, 10_000)


def run_sizes(rig, collection):
    rows = []
    for size in SIZES:
        if bodies := rig.queries(collection, size, 5, seed=2):
            cold, seen = [], []
            for body in bodies:
                cold.append(new_query(rig, body, cold=True)[0])
                seen.append(new_query(rig, body, cold=False)[0])
            cached = sum(map(rig.backend.redis.memory_usage, _vector_keys(rig), [0, 0]))
            peak = _peak_mb(rig, bodies[0])
            rows.append([f"{size:,}", median(seen), median(cold), peak, cached / size / 1000])
    heading = [
        "hits",
        "seen before, ms",
        "nothing cached, ms",
        "worker's peak MB",
        "Redis kB a hit",
    ]
    print_table("Growth", heading, rows)


def run_algorithms(rig, bodies):
    times = {name: [] for name in ALGORITHMS}
    for body in bodies:
        rig.call("/search?wait=30", body)
        for name, each in times.items():
            each.append(new_query(rig, body, cold=False, algorithm=name)[0])
    rows = [[name, median(each)] for name, each in times.items()]
    print_table(f"Each algorithm, {bodies[0]['size']:,} hits seen before", ["", "median ms"], rows)


def _vector_keys(rig):
    return rig.backend.redis.keys(rig.backend.key("vectors", "*"))


def _peak_mb(rig, body):
    """In a run of its own, because watching takes time from the run."""
    workers, samples = rig.processes("worker"), []
    request = threading.Thread(target=new_query, args=(rig, body, True))
    request.start()
    while request.is_alive():
        samples += resident_mb(workers)
        request.join(0.005)
    return max(samples)
