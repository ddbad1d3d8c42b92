"""Antheap's whole request beside each peer's search and clustering, on the same hits."""

import time
from collections import defaultdict
from math import inf
from statistics import median

import numpy as np
import psutil

from benchmarks.rig import print_table, timed, title_and_text
from service.search.questions import typed_query
from service.search.requests import SearchRequest

COLD, SEEN = "Antheap, nothing cached", "Antheap, documents seen before"
PEER_SECONDS = 15  # in one case; a slower peer runs fewer of its queries
QUIET_SECONDS = 0.05
QUIET_PERCENT = 15  # of all cores


def peer_search(rig, body):
    """The search that a peer needs: the same hits, with their text."""
    collection = rig.backend.catalogue.find(body["collection"], max_age=inf)
    reply = rig.backend.engine.search(
        index=collection.index,
        query=typed_query(collection, SearchRequest(**body)),
        size=body["size"],
        sort=["_score", "id"],
        source=["title", "abstract", "content"],
    )
    return [title_and_text(hit) for hit in reply["hits"]["hits"]]


def settle():
    """Waits for idle cores. scikit-learn's threads spin on for a tenth of a second after it."""
    for _ in range(20):
        if psutil.cpu_percent(QUIET_SECONDS) <= QUIET_PERCENT:
            break


def new_query(rig, body, cold, algorithm="isodata"):
    rig.forget(vectors=cold)
    settle()
    milliseconds, reply = timed(rig.call, f"/search?cluster={algorithm}&wait=30", body)
    assert not reply["cached"] and reply["clustered"] == body["size"]
    return milliseconds, reply["timings_ms"]


def warm_up(rig, peers, collection):
    """Until both Java machines have compiled their hot paths."""
    bodies = rig.queries(collection, 200, 40, seed=1)
    for body in bodies * 75:  # code that runs once for each search needs thousands of them
        rig.forget(vectors=False)
        rig.call("/search?cluster=none", body | {"size": 20})
        peer_search(rig, body | {"size": 20})
    for number, body in enumerate(bodies * 4):
        new_query(rig, body, cold=number % 2 == 0)
        documents = peer_search(rig, body)
        for peer in peers.values() if number < 25 else ():
            peer(body["query"], documents)


def run_case(rig, peers, name, bodies):
    times, stages = defaultdict(list), defaultdict(list)
    for body in bodies:
        for label in (COLD, SEEN):
            milliseconds, timings = new_query(rig, body, cold=label == COLD)
            times[label].append(milliseconds)
            stages[label].append(timings)
        for peer, cluster in peers.items():
            if sum(times[peer]) < PEER_SECONDS * 1000:
                settle()
                searching, documents = timed(peer_search, rig, body)
                times[peer].append(searching + cluster(body["query"], documents))

    def ratio(peer, ours):
        return f"{median(times[peer]) / median(times[ours][: len(times[peer])]):.2f}x"

    rows = [
        [
            *(who, len(each), median(each), float(np.percentile(each, 95))),
            *(ratio(who, ours) if who in peers else None for ours in (SEEN, COLD)),
        ]
        for who, each in times.items()
    ]
    heading = ["", "queries", "median ms", "95th ms", "ours, seen before", "ours, nothing cached"]
    print_table(name, heading, rows)
    for label, runs in stages.items():
        medians = (f"{stage} {median(run.get(stage, 0) for run in runs):.1f}" for stage in runs[0])
        print(f"\n{label}, median ms by stage: {', '.join(medians)}")
    return times


def run_repeated(rig, bodies):
    inside, after, engine = [], [], []
    for body in bodies:
        rig.call("/search?wait=30", body)
        inside.append(timed(rig.call, "/search", body)[0])
        engine.append(timed(peer_search, rig, body)[0])
    time.sleep(1)
    for body in bodies:
        milliseconds, reply = timed(rig.call, "/search", body)
        assert reply["cached"]
        after.append(milliseconds)
    cases = {"inside its freshness second": inside, "after it": after}
    rows = [[name, median(t), f"{median(engine) / median(t):.2f}x"] for name, t in cases.items()]
    rows.append(["the engine's search with _source", median(engine), None])
    print_table("A repeated query, 200 hits", ["", "median ms", "ours"], rows)
