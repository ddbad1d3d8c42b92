"""Comparisons and topics as plain text and CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from msgspec.structs import astuple

from service.search.replies import Cluster, Comparison
from service.topics.replies import CollectionTopic

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A document's text cannot steer a terminal."""
    return _CONTROL.sub(" ", text)


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """A document's text cannot become a spreadsheet's formula."""

    def inert(cell: object) -> object:
        is_formula = isinstance(cell, str) and cell.lstrip()[:1] in tuple("=+-@")
        return f"'{cell}" if is_formula else cell

    output = io.StringIO()
    csv.writer(output).writerows([inert(cell) for cell in row] for row in rows)
    return output.getvalue()


def comparison_csv(rows: list[Comparison]) -> str:
    return as_csv([Comparison.__struct_fields__, *map(astuple, rows)])


def comparison_text(rows: list[Comparison]) -> str:
    scored = any(row.ari is not None for row in rows)
    heading = f"{'Algorithm':<12}{'Documents':>10}{'Topics':>8}{'Time (ms)':>11}"
    lines = [heading + f"{'Variance':>12}{'SSE':>14}" + f"{'Accuracy':>10}{'ARI':>7}" * scored]
    for row in rows:
        line = f"{row.algorithm:<12}{row.documents:>10}{row.topics:>8}{row.time_ms:>11.1f}"
        line += f"{row.variance:>12.4g}{row.sse:>14.2f}"
        lines.append(line if row.ari is None else f"{line}{row.accuracy:>10.3f}{row.ari:>7.3f}")
    return "\n".join(lines) + "\n"


def topics_text(clusters: Sequence[Cluster | CollectionTopic], depth: int, indent: str = "") -> str:
    return "".join(
        f"{indent}{cluster.size:>5}  {printable(cluster.label)}\n"
        + (topics_text(cluster.clusters, depth - 1, indent + "    ") if depth > 1 else "")
        for cluster in clusters
    )
