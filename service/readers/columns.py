"""Recognises the columns of an export."""

from collections.abc import Mapping
from typing import Any

from service.records import Record

MAPPABLE_FIELDS = (
    "id", "title", "authors", "year", "type", "subjects", "url", "abstract", "content", "category",
)  # fmt: skip
LONGEST_ABSTRACT = 5_000  # characters


def to_record(row: Mapping[str, Any], mapping: Mapping[str, str]) -> Record:
    row = {**row, **{field: row.get(column) for field, column in mapping.items()}}
    abstract, content, text = (row.get(name) or "" for name in ("abstract", "content", "text"))
    if not abstract and len(text) <= LONGEST_ABSTRACT:
        abstract, text = text, ""
    authors = row.get("authors") or []
    subjects = row.get("subjects") or row.get("subject") or []
    return Record(
        id=str(row.get("id", "")),
        title=row.get("title") or "",
        authors=[authors] if isinstance(authors, str) else authors,
        year=int(row["year"]) if row.get("year") else None,
        type=row.get("type") or "",
        subjects=[subjects] if isinstance(subjects, str) else subjects,
        url=row.get("url") or "",
        abstract=abstract,
        content="\n\n".join(filter(None, (content, text))),
        category=row.get("label") or row.get("class") or row.get("category") or "",
    )
