"""JSON Lines: one object a line."""

from collections.abc import Iterator

import msgspec

from service.readers.columns import to_record
from service.readers.entries import Entry, Rejected
from service.readers.source import Source


def read(source: Source) -> Iterator[Entry]:
    with source.text() as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                try:
                    yield to_record(msgspec.json.decode(line, type=dict), source.mapping)
                except ValueError as error:
                    yield Rejected(f"line {number}", str(error))
