"""Paper 3, section IV: retrieval by cluster."""

from collections import defaultdict
from functools import partial
from statistics import mean

from benchmarks.papers import page
from benchmarks.papers.lists import Json
from benchmarks.rig import Rig

QUERIES = 8  # articles of each class that are held out, and whose openings are the queries
QUERY_CHARS = 200
PAGE = 100
BUILDS = [("ant-heap", "paper"), ("ant-heap", "tuned")]


def table(rig: Rig, name: str, language: str, articles: list[Json]) -> str:
    classes = defaultdict(list)
    for number, article in enumerate(articles):
        classes[article["category"]].append(article | {"id": str(number)})
    kept = [article for members in classes.values() for article in members[QUERIES:]]
    records = [{"id": a["id"], "title": a["title"], "content": a["text"]} for a in kept]
    rig.deployment.index(name, records, language)
    rows = {category: [category] for category in sorted(classes)}
    for algorithm, preset in BUILDS:
        rig.call(f"/collections/{name}/topics?cluster={algorithm}&wait=30", {"preset": preset})
        seen: dict[str, set[str]] = {}
        for category, members in classes.items():
            relevant = {article["id"] for article in members[QUERIES:]}
            scores = [score(retrieve(rig, name, a, seen), relevant) for a in members[:QUERIES]]
            rows[category].append(page.scores(*map(mean, zip(*scores, strict=True))))
    return page.table(["class", *(f"{a}, `{preset}`" for a, preset in BUILDS)], rows.values())


def retrieve(rig: Rig, name: str, article: Json, seen: dict[str, set[str]]) -> set[str]:
    """The whole of the nearest topic, as R is 0. Each topic is paged through once."""
    query = f"{article['title']} {article['text']}"[:QUERY_CHARS]
    asked = {"query": query, "threshold": 0, "nearest": 1}
    search = partial(rig.call, f"/collections/{name}/topics/search")
    first = search(asked | {"limit": 1})
    topic = first["topics"][0]["id"]
    if topic not in seen:
        offsets = range(0, first["total"], PAGE)
        pages = (search(asked | {"offset": offset, "limit": PAGE}) for offset in offsets)
        seen[topic] = {hit["id"] for reply in pages for hit in reply["hits"]}
    return seen[topic]


def score(found: set[str], relevant: set[str]) -> tuple[float, float, float]:
    hits = len(found & relevant)
    return hits / max(len(found), 1), hits / len(relevant), 2 * hits / (len(found) + len(relevant))
