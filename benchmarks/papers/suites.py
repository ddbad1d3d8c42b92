"""Every tuned algorithm's mean adjusted Rand index on labelled result lists."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from antheap import ALGORITHMS
from benchmarks.papers import page
from benchmarks.papers.lists import agreement, read_suite
from benchmarks.rig import Rig

SUITES = ["ambient", "arxiv", "bbc", "newsgroups", "papers", "chinese", "indonesian"]


def reproduce(rig: Rig, data: Path) -> Iterator[page.Block]:
    suites = [read_suite(data, name) for name in SUITES]
    rows = []
    for name in ALGORITHMS:
        means = [mean(agreement(rig, body, name)["ari"] for body in suite) for suite in suites]
        rows.append([f"`{name}`", *(f"{ari:.2f}" for ari in means), f"**{mean(means):.2f}**"])
    yield "suites", page.table(["algorithm", *SUITES, "mean"], rows)
