"""JSON Lines: one object a line."""

import json
from collections.abc import Iterator
from typing import Any

from service.readers import json_objects
from service.readers.entries import Entry, Rejected
from service.readers.source import Source

# Not msgspec, which refuses the NaN that Python and pandas write for a missing value.
_DECODER = json.JSONDecoder(parse_constant=lambda _: None, strict=False)


def read(source: Source) -> Iterator[Entry]:
    lines = source.lines(json.detect_encoding(source.head(4)), errors="surrogateescape")
    values = (_parse(line, f"line {n}") for n, line in enumerate(lines, 1) if not line.isspace())
    return json_objects.entries(values, source.mapping)


def _parse(line: str, where: str) -> tuple[str, Any]:
    try:
        line.encode()
        return where, _DECODER.decode(line.rstrip(", \t\n"))
    except UnicodeEncodeError:
        return where, Rejected(where, "is not UTF-8, as JSON must be")
    except json.JSONDecodeError as error:
        return where, Rejected(where, f"is not JSON: {error.msg}, column {error.pos + 1}")
    except (ValueError, RecursionError):
        return where, Rejected(where, "holds too long a number or too deep a nesting")
