"""CSV and TSV, parted by commas, semicolons, tabs or bars."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from service.readers import tables
from service.readers.entries import Entry, Rejected
from service.readers.source import ITEMS_SURVEYED, LARGEST_TEXT, Source

SEPARATORS = ",\t;|"

csv.field_size_limit(LARGEST_TEXT)


def read(source: Source) -> Iterator[Entry]:
    lines = source.lines()
    top = list(islice(lines, ITEMS_SURVEYED))

    def fitness(separator: str) -> tuple[int, int]:
        rows = [row for _, row in _rows(top, separator) if isinstance(row, list)] or [[]]
        fields, position = tables.find_header(rows, source.mapping)
        return fields, min(len(row) for row in rows[position : position + 2])

    return tables.entries(_rows(chain(top, lines), max(SEPARATORS, key=fitness)), source.mapping)


def _rows(lines: Iterable[str], separator: str) -> Iterator[tables.NumberedRow]:
    """A row with a stray quote is read as one line, and the lines that it swallowed again."""
    lines = iter(lines)
    taken: list[str] = []
    returned: deque[str] = deque()

    def take() -> str:
        taken.append(returned.popleft() if returned else next(lines, ""))
        return taken[-1]

    number = 1
    while True:
        reader = csv.reader(iter(take, ""), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                yield f"line {number}", row
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield f"line {number}", _loosely(taken[0], separator, f"line {number}")
            number += 1
            returned.extendleft(filter(None, reversed(taken[1:])))
            taken.clear()


def _loosely(line: str, separator: str, where: str) -> list[str] | Rejected:
    if separator == "\t":  # most tab-separated exports quote nothing
        return line.rstrip("\n").split(separator)
    if line.count('"') % 2:
        return Rejected(where, "has a quote that is never closed")
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
