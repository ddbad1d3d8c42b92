"""JSON: one object, an array of them, or an API's reply with such an array inside."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

import ijson

from service.readers import json_objects
from service.readers.columns import TEXT_ROLES, layout_of
from service.readers.entries import Entry
from service.readers.source import MB, Source, damaged

LIST_KEYS = {"", "results", "items", "records", "data", "docs", "documents", "hits", "entries"}
EVENTS_SURVEYED = 100_000


def read(source: Source) -> Iterator[Entry]:
    try:
        values = ijson.items(_utf8(source), _path_of_records(source), multiple_values=True)
        numbered = ((f"record {number}", value) for number, value in enumerate(values, 1))
        yield from json_objects.entries(numbered, source.mapping)
    except ijson.JSONError as error:
        raise damaged(f"not JSON: {str(error).splitlines()[0]}") from error


def _utf8(source: Source) -> Any:
    def chunks() -> Iterator[bytes]:
        with source.text(json.detect_encoding(source.head(4)), "strict") as text:
            while chunk := text.read(MB // 16):
                yield chunk.encode()

    return ijson.from_iter(chunks())


def _path_of_records(source: Source) -> str:
    """An ijson prefix: "item" for an array, "results.item" for one inside, "" for the top."""
    top_keys, arrays = [], []
    events = ijson.parse(_utf8(source), multiple_values=True)
    for path, event, value in islice(events, EVENTS_SURVEYED):
        last = path.rpartition(".")[2]
        if event == "start_array" and last in LIST_KEYS and ".item." not in path:
            return f"{path}.item".lstrip(".")
        if event == "start_map" and last == "item":
            arrays.append(path)
        elif event == "map_key" and not path:
            top_keys.append(value)
        elif event == "end_map" and not path:
            break
    is_record = not TEXT_ROLES.isdisjoint(layout_of(top_keys, source.mapping))
    return "" if is_record or not arrays else arrays[0]
