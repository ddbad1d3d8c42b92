"""Writes tables into docs/papers.md, each between two comments that name it, and saves charts."""

import re
from collections.abc import Iterable, Sequence
from io import StringIO
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

DOCS = Path(__file__).parents[2] / "docs"

Block = tuple[str, str]  # a name and its Markdown

matplotlib.rcParams.update(
    {
        "svg.fonttype": "none",
        "svg.hashsalt": "",  # so that an unchanged chart is an unchanged file
        "font.size": 9,
        "axes.titlesize": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "legend.frameon": False,
        "figure.constrained_layout.use": True,
    }
)


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (heading, *rows)]
    return "\n".join([lines[0], "|---" * len(heading) + "|", *lines[1:]])


def scores(precision: float, recall: float, f1: float) -> str:
    return f"{precision:.2f} / {recall:.2f} / **{f1:.2f}**"


def replace_block(name: str, text: str) -> None:
    path = DOCS / "papers.md"
    before, _, after = re.split(f"(?s)<!-- {name} -->(.*)<!-- /{name} -->", path.read_text())
    path.write_text(f"{before}<!-- {name} -->\n{text}\n<!-- /{name} -->{after}")


def save(figure: Figure, name: str) -> None:
    """Without the list of fallback fonts that Matplotlib repeats for every label."""
    drawn = StringIO()
    figure.savefig(
        drawn, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"])
    )
    small = re.sub(r"'DejaVu Sans'[^;\"]*", "sans-serif", drawn.getvalue())
    (DOCS / "images" / f"{name}.svg").write_text(re.sub(r"\s+", " ", small))
