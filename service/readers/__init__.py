"""Turns the files that a library holds into records. docs/formats.md describes each format."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path

from service.problems import Invalid
from service.readers.columns import MAPPABLE_FIELDS
from service.readers.entries import Deletion, Entry, Rejected
from service.readers.formats import Format, format_of
from service.readers.source import Source, reporting_damage

__all__ = [
    "MAPPABLE_FIELDS",
    "Deletion",
    "Entry",
    "Format",
    "Rejected",
    "format_of",
    "read",
]


def read(path: Path, mapping: Mapping[str, str] = {}) -> Iterator[Entry]:
    """Stream a file's records. `mapping` names the column that holds a record field.

    Raises Invalid when the file cannot be read, which for a file cut short is after its last
    whole record.
    """
    if unknown := sorted(mapping.keys() - MAPPABLE_FIELDS):
        fields = ", ".join(MAPPABLE_FIELDS)
        raise Invalid("unknown_field", f"cannot map {unknown[0]!r}: the fields are {fields}")
    reader = import_module(f"{__name__}.{format_of(path).module}")
    source = Source(path, mapping)
    with reporting_damage():
        source.refuse_bomb()
        yield from reader.read(source)
