"""A job's hits with their topics, for a spreadsheet or a reference manager."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from service.access import Caller
from service.backend import Backend
from service.search.members import find_topic, finished_task
from service.search.replies import Cluster, Hit
from service.search.tables import as_csv, printable

RIS_TYPES = {
    "article": "JOUR",
    "book": "BOOK",
    "ebook": "EBOOK",
    "thesis": "THES",
    "thesis proposal": "UNPB",
}


class Row(NamedTuple):
    hit: Hit
    topics: list[str]  # the labels from its top-level topic down


class Format(NamedTuple):
    media_type: str
    write: Callable[[list[Row]], str]


def export_job(
    backend: Backend, caller: Caller, job_id: str, form: str, topic: str | None, wait: float
) -> str:
    task, outcome = finished_task(backend, caller, job_id, wait)
    everyone = range(len(task.source))
    positions = everyone if topic is None else outcome.positions[find_topic(outcome, topic).id]
    paths = dict(_label_paths(outcome.clusters, []))
    hits = task.source.display(backend, positions)
    return FORMATS[form].write([Row(hit, paths.get(hit.id, [])) for hit in hits])


def _label_paths(clusters: Sequence[Cluster], above: list[str]) -> Iterator[tuple[str, list[str]]]:
    for cluster in clusters:
        path = [*above, cluster.label]
        if cluster.clusters:
            yield from _label_paths(cluster.clusters, path)
        else:
            yield from ((document, path) for document in cluster.documents)


def _csv(rows: list[Row]) -> str:
    heading = ["id", "title", "authors", "year", "type", "subjects", "url", "topic", "subtopic"]
    cells = (
        [
            *(h.id, h.title, "; ".join(h.authors), h.year, h.type, "; ".join(h.subjects), h.url),
            *("".join(topics[:1]), " > ".join(topics[1:])),
        ]
        for h, topics in rows
    )
    return "\ufeff" + as_csv([heading, *cells])  # without the mark, Excel misreads UTF-8


def _ris(rows: list[Row]) -> str:
    lines = []
    for hit, topics in rows:
        fields = [
            ("TY", RIS_TYPES.get((hit.type or "").lower(), "GEN")),
            ("ID", hit.id),
            ("TI", hit.title),
            *(("AU", author) for author in hit.authors),
            ("PY", hit.year),
            ("UR", hit.url),
            *(("KW", keyword) for keyword in dict.fromkeys([*topics, *hit.subjects])),
            ("N1", topics and f"Topic: {' > '.join(topics)}"),
        ]
        # On one line each, so that a record's text cannot start a tag of its own.
        lines += [f"{tag}  - {' '.join(printable(str(v)).split())}" for tag, v in fields if v]
        lines += ["ER  - ", ""]
    return "\r\n".join(lines)


FORMATS = {
    "csv": Format("text/csv", _csv),
    "ris": Format("application/x-research-info-systems", _ris),
}
