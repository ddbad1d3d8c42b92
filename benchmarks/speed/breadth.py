"""The other interfaces, small and large."""

import subprocess
from statistics import median

from benchmarks.rig import print_table, timed
from benchmarks.speed.ratios import new_query, peer_search
from service.stack.running import ANTHEAP

RUNS = 5
KEY = "benchmark".ljust(32, "0")


def configuration(namespace):
    """Declares the abstracts again, as a portal would. Their term vectors then go unused."""
    return f"""
        [collections.portal]
        index = "{namespace}-default"
        title = "title"
        text = ["abstract", "content"]
        authors = "authors"
        year = "year"
        [keys.benchmark]
        secret = "{KEY}"
        collections = ["*"]
        trusted = true
    """


def run_interfaces(rig, collection, sizes=(100, 1000)):
    rows = {}
    for size in sizes:
        for body in rig.queries(collection, size, RUNS, seed=3):
            for name, milliseconds in _interfaces(rig, body):
                rows.setdefault(name, {}).setdefault(size, []).append(milliseconds)
    table = [[name, *(median(times) for times in row.values())] for name, row in rows.items()]
    print_table("Other interfaces, median ms", ["", *(f"{size:,} hits" for size in sizes)], table)


def _interfaces(rig, body):
    documents = [{"title": title, "text": text} for title, text in peer_search(rig, body)]
    plugin = {
        "search_request": {
            "size": body["size"],
            "query": {"query_string": {"query": body["query"]}},
        },
        "query_hint": body["query"],
        "field_mapping": {"title": ["_source.title"], "content": ["_source.abstract"]},
    }
    posts = {
        "POST /cluster": ("/cluster?wait=30", {"documents": documents, "query": body["query"]}),
        "Carrot2's server route": ("/service/cluster", {"documents": documents}),
        "Carrot2's plugin route": ("/portal/_search_with_clusters", plugin),
        "a portal's index": ("/search?wait=30", body | {"collection": "portal"}),
    }
    for name, post in posts.items():
        for cold in (True, False):
            rig.forget(vectors=cold)
            yield (
                f"{name}, {'nothing cached' if cold else 'seen before'}",
                timed(rig.call, *post)[0],
            )
    reply = rig.call("/search?wait=30", body)
    job, topic = reply["job"]["url"], reply["clusters"][0]
    gets = {
        "a page of members": f"/documents?topic={topic['id']}",
        "a term's weights": f"/weights?term={topic['terms'][0]['stem']}",
        "CSV export": "/export",
    }
    for name, path in gets.items():
        milliseconds, response = timed(rig.request, job + path)
        assert response.status == 200
        yield name, milliseconds


def run_language(rig, collection):
    """Matches everything, since the queries that we make up are English."""
    total = rig.call("/search?cluster=none", {"collection": collection})["total"]
    rows = []
    for size in (size for size in (100, 1000) if size <= total):
        body = {"collection": collection, "size": size}
        times = [[new_query(rig, body, cold)[0] for cold in (True, False)] for _ in range(RUNS)]
        rows.append([f"{size:,}", *map(median, zip(*times, strict=True))])
    print_table(collection.title(), ["hits", "nothing cached, ms", "seen before, ms"], rows)


def run_collection_topics(rig, collection):
    rig.forget(vectors=True)
    path = f"/collections/{collection}/topics"
    building, built = timed(rig.call, f"{path}?wait=30", {})
    topics = built["clusters"][:RUNS]
    calls = {
        "list them": [(path,)] * RUNS,
        "a page of members": [(f"{path}/documents?topic={topic['id']}",) for topic in topics],
        "search by them": [(f"{path}/search", {"query": topic["label"]}) for topic in topics],
    }
    rows = [[name, median(timed(rig.call, *c)[0] for c in each)] for name, each in calls.items()]
    title = f"Topics of a whole collection, {built['total']:,} records"
    print_table(title, ["", "ms"], [["build, nothing cached", building], *rows])


def run_help():
    command = [*ANTHEAP, "--help"]
    times = [timed(subprocess.check_output, command)[0] for _ in range(RUNS)]
    print(f"\n`antheap --help`: {median(times):.0f} ms")
