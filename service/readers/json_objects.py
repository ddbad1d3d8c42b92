"""Makes records of JSON objects, flat or nested as OpenAlex, Crossref and CSL write them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

from service.readers.columns import flat, named_layout, require_columns, to_entry
from service.readers.entries import Entry, Rejected
from service.readers.source import survey

ENVELOPES = frozenset({"_source", "metadata", "data", "fields", "attributes"})
NAME_KEYS = (
    "display_name", "name", "literal", "author", "value", "term", "tag", "title", "text",
    "date-parts",
)  # fmt: skip


def entries(values: Iterable[tuple[str, Any]], mapping: Mapping[str, str]) -> Iterator[Entry]:
    """`values` are (where, JSON value or Rejected)."""
    values = ((where, _opened(value, mapping)) for where, value in values)
    first, values = survey(values)
    # An object may leave out the keys that it has no value for.
    if keys := {key: None for _, value in first if isinstance(value, dict) for key in value}:
        require_columns(list(keys), mapping)
    layout_for = lru_cache(maxsize=256)(partial(named_layout, mapping=mapping))
    for where, value in values:
        if isinstance(value, dict):
            layout = layout_for(tuple(value))
            row = {key: cell(value[key]) for keys in layout.values() for key in keys}
            yield to_entry(row, layout, where)
        else:
            yield value if isinstance(value, Rejected) else Rejected(where, "is not a JSON object")


def _opened(value: Any, mapping: Mapping[str, str]) -> Any:
    """The object, with the keys of its envelopes and the mapped dotted paths at the top."""
    if not isinstance(value, dict):
        return value
    for path in mapping.values():
        if "." in path and path not in value and (found := _follow(value, path.split("."))):
            value[path] = found
    for key in sorted(ENVELOPES.intersection(value)):
        if isinstance(value[key], dict):
            value = value[key] | value
    return value


def _follow(value: Any, keys: list[str]) -> Any:
    if isinstance(value, list) and keys:
        return [_follow(item, keys) for item in value]
    if isinstance(value, dict) and keys:
        return _follow(value.get(keys[0]), keys[1:])
    return None if keys else value


def cell(value: Any) -> str | list[str]:
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return [text for text in flat(map(cell, value)) if text]
    if isinstance(value, dict):
        return _nested(value)
    return "" if value is None else str(value).removesuffix(".0")


def _nested(value: dict[str, Any]) -> str | list[str]:
    if all(isinstance(at, list) and at and isinstance(at[0], int) for at in value.values()):
        words = sorted(
            (at, word) for word, ats in value.items() for at in ats if isinstance(at, int)
        )
        return " ".join(word for _, word in words)  # OpenAlex's inverted abstract
    for family, given in (
        ("family", "given"),
        ("lastName", "firstName"),
        ("last_name", "first_name"),
    ):
        if value.get(family):
            return [", ".join(str(value[key]) for key in (family, given) if value.get(key))]
    return cell([next((value[key] for key in NAME_KEYS if value.get(key)), list(value.values()))])
