"""Finds the header of a table, under whatever stands above it, and reads the rows below."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice

from service.readers.columns import TEXT_ROLES, layout_of, require_columns, to_entry
from service.readers.entries import Entry, Rejected
from service.readers.source import ITEMS_SURVEYED

NumberedRow = tuple[str, list[str] | Rejected]


def entries(rows: Iterator[NumberedRow], mapping: Mapping[str, str]) -> Iterator[Entry]:
    rows = (row for row in rows if not _is_blank(row[1]))
    top = list(islice(rows, ITEMS_SURVEYED))
    cells = [row if isinstance(row, list) else [] for _, row in top] or [[]]
    _, start = find_header(cells, mapping)
    header = cells[start]
    require_columns(header, mapping)
    layout = layout_of(header, mapping)
    used = {position for positions in layout.values() for position in positions}
    for where, row in chain(top[start + 1 :], rows):
        if isinstance(row, Rejected):
            yield row
        elif any(map(str.strip, row[len(header) :])):
            yield Rejected(where, f"has {len(row)} cells, but the header has {len(header)}")
        elif row != header:  # joined exports repeat it
            yield to_entry({at: _cell(row[at]) for at in used if at < len(row)}, layout, where)


def find_header(rows: Sequence[list[str]], mapping: Mapping[str, str]) -> tuple[int, int]:
    """How many fields the likeliest header names, and its position.

    With no such row, that is the first of the widest, whose cells an error message can list.
    """
    widths = [sum(1 for cell in row if cell.strip()) for row in rows]
    best = (0, -widths.index(max(widths)))
    for position, row in enumerate(rows):
        layout = layout_of(row, mapping)
        # Under a row as wide, a known name or two may be values, such as the type "Text".
        width = widths[position]
        is_value = len(layout) < min(3, width) and width <= max(widths[:position], default=0)
        if not is_value and not TEXT_ROLES.isdisjoint(layout):
            best = max(best, (len(layout), -position))
    return best[0], -best[1]


def _is_blank(row: list[str] | Rejected) -> bool:
    return isinstance(row, list) and not any(cell.strip("-=_ \t\xa0") for cell in row)


def _cell(text: str) -> str | list[str]:
    """pandas writes a list as ['a', 'b']."""
    if text.startswith(("['", '["', "[]")) and text.endswith("]"):
        try:
            return [str(item) for item in ast.literal_eval(text)]
        except (SyntaxError, ValueError, TypeError):
            return text
    return text
