"""Paper 3: ant clustering and retrieval on five classes of news, and tag weights on web pages."""

import tarfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from benchmarks.papers import page, retrieval
from benchmarks.papers.lists import Json, agreement, cluster, read_suite
from benchmarks.rig import Rig
from service.readers import read
from service.records import Record

NEWS = {"bbc": "en", "chinese": "zh"}
ANTS = [(name, preset) for name in ("ant-heap", "ant-forage") for preset in ("paper", "tuned")]
TAG_WEIGHTS = [1, 2, 4, 8]
WEB_LISTS = 4


def reproduce(rig: Rig, data: Path) -> Iterator[page.Block]:
    for suite, language in NEWS.items():
        articles = five_classes(read_suite(data, suite))
        body = {"documents": articles, "language": language}
        replies = [cluster(rig, body, name, preset=preset) for name, preset in ANTS]
        yield suite, class_table(replies)
        if suite == "bbc":
            page.save(chart(replies[:2], articles), "paper-3")
        yield f"{suite} retrieval", retrieval.table(rig, suite, language, articles)
    yield "tags", tag_table(rig, web_pages(data, rig.deployment.folder))


def five_classes(lists: list[Json]) -> list[Json]:
    """The distinct articles of the suite's five largest classes."""
    articles = {a["text"]: a for body in lists for a in body["documents"]}.values()
    largest = dict(Counter(article["category"] for article in articles).most_common(5))
    return [article for article in articles if article["category"] in largest]


def class_table(replies: list[Json]) -> str:
    agreements = [reply["quality"]["agreement"] for reply in replies]
    rows = [
        [f"{scores[0]['name']} ({scores[0]['size']})", *map(score_cell, scores)]
        for scores in zip(*(each["classes"] for each in agreements), strict=True)
    ]
    rows.append(["topics", *(sum(not t["other"] for t in reply["clusters"]) for reply in replies)])
    rows.append(["ARI", *(f"{each['ari']:.2f}" for each in agreements)])
    return page.table(["class (articles)", *(f"{name}, `{preset}`" for name, preset in ANTS)], rows)


def score_cell(score: Json) -> str:
    return page.scores(score["precision"], score["recall"], score["f1"])


def chart(replies: list[Json], articles: list[Json]) -> Figure:
    """The ant heap's grid under both presets, coloured by class."""
    names = sorted({article["category"] for article in articles})
    figure = Figure((9, 4.8))
    for axes, reply, (_, preset) in zip(figure.subplots(1, 2), replies, ANTS, strict=False):
        cells = np.array(list(reply["grid"].values()))
        board = np.full((cells.max() + 1,) * 2, np.nan)
        board[*cells.T] = [names.index(articles[int(i)]["category"]) for i in reply["grid"]]
        axes.imshow(board.T, "tab10", vmin=0, vmax=9, interpolation="none")
        axes.set(title=f"Ant heap, {preset} preset", xticks=[], yticks=[])
        axes.spines[:].set(visible=True, color="lightgrey")
    keys = [Patch(color=f"C{i}", label=name) for i, name in enumerate(names)]
    figure.legend(handles=keys, loc="outside upper center", ncols=len(names))
    return figure


def web_pages(data: Path, folder: Path) -> list[Json]:
    """Read as `antheap index` reads them. Each page's class is its folder."""
    with tarfile.open(data / "corpora" / "webkb.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return [
        {"title": r.title, "text": r.content, "markup": r.markup, "category": path.parent.name}
        for path in sorted(folder.glob("webkb/*/*.html"))
        for r in read(path)
        if isinstance(r, Record)
    ]


def tag_table(rig: Rig, pages: list[Json]) -> str:
    def mean_ari(algorithm: str, preset: str, weight: int) -> str:
        asked = {"preset": preset, "options": {"tag_weight": weight}}
        lists = ({"documents": pages[start::WEB_LISTS]} for start in range(WEB_LISTS))
        return f"{mean(agreement(rig, body, algorithm, **asked)['ari'] for body in lists):.2f}"

    rows = [
        [f"{name}, `{preset}`", *(mean_ari(name, preset, weight) for weight in TAG_WEIGHTS)]
        for name, preset in [*ANTS, ("kmeans", "paper"), ("kmeans", "tuned")]
    ]
    return page.table(["`tag_weight`", "1 (off)", *map(str, TAG_WEIGHTS[1:])], rows)
