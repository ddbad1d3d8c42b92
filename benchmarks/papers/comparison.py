"""Paper 1: time, variance and SSE of ACO, Forgy and ISODATA on full papers."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median

from matplotlib.figure import Figure

from benchmarks.papers import page
from benchmarks.papers.lists import Json, read_lines
from benchmarks.rig import Rig

SIZES = [50, 100, 200, 500, 750]
SEEDS = range(3)
NAMES = {"aco": "ACO", "forgy": "Forgy", "isodata": "ISODATA"}
MEASURES = {"time_ms": "Time (ms)", "variance": "Variance", "sse": "SSE"}
# Tables I to III: seconds, variance and SSE by size. The third has no row for 750.
PUBLISHED = {
    "aco": {
        50: (102, 7.62e-5, 200),
        100: (358, 5.02e-5, 323),
        200: (556, 1.48e-4, 675),
        500: (1342, 1.33e-4, 1147),
        750: (2071, 4.95e-4, 530),
    },
    "forgy": {
        50: (10, 6.07e-5, 156),
        100: (35, 4.60e-5, 206),
        200: (68, 1.27e-4, 406),
        500: (164, 1.18e-4, 972),
        750: (249, 4.92e-4, 528),
    },
    "isodata": {
        50: (10, 6.18e-5, 131),
        100: (41, 1.19e-4, 203),
        200: (75, 1.28e-4, 406),
        500: (212, 1.20e-4, 960),
    },
}

Rows = dict[tuple[str, int], Json]  # by algorithm and size


def reproduce(rig: Rig, data: Path) -> Iterator[page.Block]:
    papers = read_lines(data / "corpora" / "krapivin.jsonl.xz")[: max(SIZES)]
    records = [{"id": p["id"], "title": p["title"], "content": p["text"]} for p in papers]
    rig.deployment.index("papers", records)
    paper, tuned = compare(rig, "paper"), compare(rig, "tuned")
    heading = ["algorithm", "papers", "published time (s)", "variance", "SSE"]
    for preset in ("paper", "tuned"):
        heading += [f"`{preset}` time (ms)", "topics", "variance", "SSE / 1,000"]
    rows = [
        [NAMES[key[0]], key[1], *published(*key), *cells(paper[key]), *cells(tuned[key])]
        for key in product(NAMES, SIZES)
    ]
    yield "comparison", page.table(heading, rows)
    page.save(chart(paper), "paper-1")


def compare(rig: Rig, preset: str) -> Rows:
    """Each measure's median over the seeds."""
    runs = defaultdict(list)
    asked = {"collection": "papers", "algorithms": list(NAMES), "sizes": SIZES, "k": 5}
    for seed in SEEDS:
        body = asked | {"preset": preset, "options": {name: {"seed": seed} for name in NAMES}}
        for row in rig.call("/compare?wait=30", body)["comparison"]:
            runs[row["algorithm"], row["documents"]].append(row)
    return {
        key: {m: median(row[m] for row in rows) for m in [*MEASURES, "topics"]}
        for key, rows in runs.items()
    }


def cells(row: Json) -> list[str]:
    time, sse = f"{row['time_ms']:.0f}", f"{row['sse'] / 1000:,.0f}"
    return [time, str(row["topics"]), f"{row['variance']:.2f}", sse]


def published(name: str, size: int) -> list[str]:
    if size not in PUBLISHED[name]:
        return [""] * 3
    seconds, variance, sse = PUBLISHED[name][size]
    return [f"{seconds:,}", f"{variance:.2e}", f"{sse:,}"]


def chart(measured: Rows) -> Figure:
    """Figures 4 to 6, with the published ones above."""
    figure = Figure((9, 4.8))
    above, below = figure.subplots(2, 3, sharex=True)
    for column, (measure, title) in enumerate(MEASURES.items()):
        for (name, label), style in zip(NAMES.items(), ["o-", "s-", "^--"], strict=True):
            theirs = PUBLISHED[name]
            ours = [measured[name, size][measure] for size in SIZES]
            above[column].plot(list(theirs), [row[column] for row in theirs.values()], style)
            below[column].plot(SIZES, ours, style, label=label)
        above[column].set(title=f"{title.replace('ms', 's')}, published", ylim=0)
        below[column].set(title=f"{title}, paper preset", ylim=0, xlabel="documents")
    figure.legend(*below[0].get_legend_handles_labels(), loc="outside upper center", ncols=3)
    return figure
