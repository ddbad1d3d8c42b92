"""JSON: one object, an array of them, or an API's reply with such an array inside."""

import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import ijson

from service.problems import Invalid
from service.readers import json_objects
from service.readers.columns import TEXT_ROLES, layout_of
from service.readers.entries import Entry
from service.readers.source import Source

LIST_KEYS = {"results", "items", "records", "data", "docs", "documents", "hits", "entries"}
EVENTS_SURVEYED = 100_000
# ijson spells out the path of every value in a chunk, which is quadratic in the nesting.
CHUNK = 4096
LONGEST_PATH = 5_000


def read(source: Source) -> Iterator[Entry]:
    try:
        values = ijson.items(_events(source), _path_of_records(source))
        rows = chain.from_iterable(map(_rows, values))
        numbered = ((f"record {number}", row) for number, row in enumerate(rows, 1))
        yield from json_objects.entries(numbered, source.mapping)
    except ijson.JSONError as error:
        reason = str(error).partition("\n")[0]
        raise Invalid("damaged_file", f"is not valid JSON: {reason}") from error


def _rows(value: Any) -> list[Any]:
    """The value, unless it is a whole table as pandas writes one: {"title": {"0": ...}}."""
    columns = value.values() if isinstance(value, dict) else ()
    if not columns or not all(isinstance(c, dict) and "".join(c).isdecimal() for c in columns):
        return [value]
    return [{name: cells.get(row) for name, cells in value.items()} for row in next(iter(columns))]


def _events(source: Source) -> Iterator[tuple[str, str, Any]]:
    with source.text(json.detect_encoding(source.head(4)), "strict") as text:
        chunks = ijson.from_iter(iter(lambda: text.read(CHUNK).encode(), b""))
        for event in ijson.parse(chunks, multiple_values=True):
            if len(event[0]) > LONGEST_PATH:
                raise Invalid("damaged_file", "is nested too deeply")
            yield event


def _path_of_records(source: Source) -> str:
    """An ijson prefix: "item" for an array, "results.item" for one inside, "" for the top."""
    top_keys, arrays = [], []
    for path, event, value in islice(_events(source), EVENTS_SURVEYED):
        array, _, last = path.rpartition(".")
        if event == "start_map" and last == "item" and "item" not in array.split("."):
            if array.rpartition(".")[2] in LIST_KEYS:
                return str(path)
            arrays.append(path)
        elif event == "start_array" and not path:
            return "item"
        elif event == "map_key" and not path:
            top_keys.append(value)
        elif event == "end_map" and not path:
            break
    is_record = not TEXT_ROLES.isdisjoint(layout_of(top_keys, source.mapping))
    return "" if is_record or not arrays else arrays[0]
