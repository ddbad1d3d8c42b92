"""Paper 2: the accuracy of cosine k-means on lists of 83 papers, and its term weights."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from matplotlib.figure import Figure

from benchmarks.papers import page
from benchmarks.papers.lists import Json, agreement, class_count, cluster, read_suite
from benchmarks.rig import Rig

SEEDS = range(10)


def reproduce(rig: Rig, data: Path) -> Iterator[page.Block]:
    lists = read_suite(data, "papers")
    paper, tuned = (
        [[accuracy(rig, papers, preset, seed) for seed in SEEDS] for papers in lists]
        for preset in ("paper", "tuned")
    )
    rows = [
        [i + 1, class_count(papers), spread(paper[i]), spread(tuned[i])]
        for i, papers in enumerate(lists)
    ]
    rows.append(["mean", "", *(f"**{mean(map(mean, runs)):.1%}**" for runs in (paper, tuned))])
    rows.append(["published", 3, "84.3%", ""])
    heading = ["list", "classes", "`paper`", "`tuned`"]
    yield "accuracy", page.table(heading, rows)

    reply = cluster(rig, lists[0], "kmeans")
    topics = [topic for topic in reply["clusters"] if not topic["other"]]
    yield "centroids", centroid_table(topics, lists[0]["documents"])
    page.save(chart(rig, reply["job"]["url"], topics), "paper-2")


def spread(runs: list[float]) -> str:
    return f"{mean(runs):.1%} ({min(runs):.1%} to {max(runs):.1%})"


def accuracy(rig: Rig, papers: Json, preset: str, seed: int) -> float:
    return agreement(rig, papers, "kmeans", preset=preset, options={"seed": seed})["accuracy"]


def centroid_table(topics: list[Json], papers: list[Json]) -> str:
    rows = []
    for topic in topics:
        [(name, count)] = Counter(
            papers[int(i)]["category"] for i in topic["documents"]
        ).most_common(1)
        terms = ", ".join(f"{term['stem']} {term['weight']:.4f}" for term in topic["terms"][:4])
        rows.append([topic["label"], topic["size"], f"{name} ({count})", terms])
    return page.table(["topic", "papers", "majority class", "heaviest centroid weights"], rows)


def chart(rig: Rig, job: str, topics: list[Json]) -> Figure:
    """Figures 5 to 7: the weight of each topic's first term in every document."""
    figure = Figure((9, 2.6))
    for axes, subject in zip(figure.subplots(1, len(topics)), topics, strict=True):
        word = subject["terms"][0]["word"]
        found = rig.call(f"{job}/weights?term={word}")["documents"]
        weights = {document["id"]: document["weight"] for document in found}
        start = 0
        for topic in topics:
            heights = [weights[i] for i in topic["documents"]]
            axes.stairs(
                heights, range(start, start + len(heights) + 1), fill=True, label=topic["label"]
            )
            start += len(heights)
        axes.set(title=f'Weight of "{word}"', xlabel="papers, by topic")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper center", ncols=len(topics))
    return figure
