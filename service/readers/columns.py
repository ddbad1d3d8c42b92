"""Finds which columns of a row hold which field, and makes a record of the row."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from unicodedata import normalize

from service.problems import Invalid
from service.readers import identifiers
from service.readers.column_names import COLUMN_NAMES
from service.readers.entries import Rejected
from service.readers.kinds import kind_of
from service.readers.people import split_names
from service.readers.values import (
    distinct,
    one_line,
    prose,
    split_headings,
    split_keywords,
    tidy,
    year_of,
)
from service.records import Record

# The columns for each role of COLUMN_NAMES, best first. A column is a key or an index of a row.
Layout = Mapping[str, Sequence[Any]]
# A cell is text, which may hold a list, or a list that its format has already split.
Row = Mapping[Any, str | list[str]]

MAPPABLE_FIELDS = (
    "id", "title", "authors", "year", "type", "subjects", "url", "abstract", "content", "category",
)  # fmt: skip
TEXT_ROLES = frozenset({"title", "abstract", "content", "text"})
LONGEST_ABSTRACT = 5_000  # characters

_RANKED_ROLES = {
    name: (rank, role) for role, names in COLUMN_NAMES.items() for rank, name in enumerate(names)
}
# Dublin Core prefixes, DSpace's language suffixes, and punctuation.
_DECORATION = re.compile(r"^dc(?:terms)?[.:_ ]|\[[\w*-]*\]$|\(s\)|[\W_]")


def recognise(columns: Sequence[str]) -> dict[str, list[int]]:
    """The positions of the columns whose names are known, by role."""
    names = [_plain(column) for column in columns]
    if "ti" in names and "pt" in names:  # in Web of Science, ID is not an identifier
        names = ["keywordsplus" if name == "id" else name for name in names]
    known = [(*_RANKED_ROLES[name], at) for at, name in enumerate(names) if name in _RANKED_ROLES]
    layout: dict[str, list[int]] = {}
    for _, role, position in sorted(known):
        layout.setdefault(role, []).append(position)
    return layout


def layout_of(columns: Sequence[str], mapping: Mapping[str, str]) -> dict[str, list[int]]:
    """As `recognise`, but a mapped column holds its field alone."""
    mapped = {
        field: at
        for field, name in mapping.items()
        if (at := position_of(name, columns)) is not None
    }
    layout = recognise(["" if at in mapped.values() else name for at, name in enumerate(columns)])
    if "subjects" in mapped:
        layout.pop("headings", None)
        mapped["keywords"] = mapped.pop("subjects")
    return layout | {role: [position] for role, position in mapped.items()}


def named_layout(columns: Sequence[str], mapping: Mapping[str, str] = {}) -> Layout:
    """As `layout_of`, for rows that are keyed by name."""
    return {role: [columns[at] for at in ats] for role, ats in layout_of(columns, mapping).items()}


def position_of(name: str, columns: Sequence[str]) -> int | None:
    if name in columns:
        return columns.index(name)
    return next((at for at, column in enumerate(columns) if _plain(column) == _plain(name)), None)


def require_columns(columns: Sequence[str], mapping: Mapping[str, str]) -> None:
    """Refuse a file that lacks a mapped column, or has nothing to search."""
    found = ", ".join(repr(column[:40]) for column in columns[:100] if column) or "none"
    for name in mapping.values():
        if position_of(name, columns) is None:
            raise Invalid("missing_column", f"no column is named {name!r}; columns found: {found}")
    if TEXT_ROLES.isdisjoint(layout_of(columns, mapping)):
        raise Invalid(
            "missing_column",
            f"no title or text column: name one with --map title=COLUMN; columns found: {found}",
        )


def _plain(column: str) -> str:
    return _DECORATION.sub("", normalize("NFKC", column[:200]).strip().lower())


def to_entry(row: Row, layout: Layout, where: str) -> Record | Rejected:
    record = to_record(row, layout)
    if record.title or record.abstract or record.content:
        return record
    return Rejected(where, "has no title, abstract or text")


def to_record(row: Row, layout: Layout) -> Record:
    cells: dict[str, list[str | list[str]]] = {}
    for role, columns in layout.items():
        cells[role] = [cell for column in columns if (cell := row.get(column))]

    def first(role: str) -> str:
        for cell in cells.get(role, ()):
            if text := one_line(cell if isinstance(cell, str) else cell[0]):
                return text
        return ""

    doi, pmid = identifiers.doi(first("doi")), identifiers.pmid(first("pmid"))
    abstract, content = _abstract_and_content(cells)
    return Record(
        id=first("id") or pmid or doi,
        title=first("title"),
        authors=next(filter(None, map(_names, cells.get("authors", ()))), []),
        year=next(filter(None, map(year_of, flat(cells.get("year", ())))), None),
        type=kind_of(first("type")),
        subjects=_subjects(cells),
        url=identifiers.web_address(flat(cells.get("url", ())))
        or identifiers.resolver_address(doi or pmid),
        abstract=abstract,
        content=content,
        category=first("category"),
    )


def flat(cells: Iterable[str | list[str]]) -> list[str]:
    return [text for cell in cells for text in ([cell] if isinstance(cell, str) else cell)]


def _paragraphs(cell: str | list[str]) -> str:
    return cell if isinstance(cell, str) else "\n\n".join(dict.fromkeys(cell))


def _abstract_and_content(cells: Mapping[str, list[str | list[str]]]) -> tuple[str, str]:
    abstract = next(filter(None, (prose(_paragraphs(c)) for c in cells.get("abstract", ()))), "")
    bodies = [tidy(_paragraphs(cell)) for cell in cells.get("content", ())]
    for text in map(_paragraphs, cells.get("text", ())):
        if abstract or len(text) > LONGEST_ABSTRACT:
            bodies.append(tidy(text))
        else:
            abstract = prose(text)
    return abstract, "\n\n".join(body for body in bodies if body and body != abstract)


def _names(cell: str | list[str]) -> list[str]:
    return split_names(cell) if isinstance(cell, str) else list(filter(None, map(one_line, cell)))


def _subjects(cells: Mapping[str, list[str | list[str]]]) -> list[str]:
    terms: list[str] = []
    for role, split in ("keywords", split_keywords), ("headings", split_headings):
        for cell in cells.get(role, ()):
            terms += split(cell) if isinstance(cell, str) else split_headings(";".join(cell))
    return distinct(terms)
