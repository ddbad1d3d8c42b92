"""Query DSL for what a caller typed and ticked. It only ever names declared fields."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from service.catalogue.collection import Collection, Fields
from service.catalogue.mapping import MappedField
from service.engine.client import Json
from service.problems import Invalid

Value = str | int | bool
Condition = Value | list[Value] | dict[Any, int]  # one value, any of several, or a range
Filters = Mapping[str, Condition]

EVERYTHING: Json = {"match_all": {}}
NOTHING: Json = {"match_none": {}}
TITLE_BOOST = 2
MAX_SEPARATE_WORDS = 10


def any_of(queries: Sequence[Json]) -> Json:
    if len(queries) <= 1:
        return queries[0] if queries else NOTHING
    return {"bool": {"should": queries, "minimum_should_match": 1}}


def within(query: Json, filters: Sequence[Json]) -> Json:
    return {"bool": {"must": query, "filter": filters}} if filters else query


def across(fields: Fields, build: Callable[[Fields], Json]) -> Json:
    """A query over several fields; those in nested objects need a query of their own."""
    nesting = attrgetter("nested")
    groups = groupby(sorted(fields, key=nesting), nesting)
    return any_of([_inside(path, build(list(group))) for path, group in groups])


def in_each(fields: Fields, build: Callable[[MappedField], Json]) -> Json:
    return across(fields, lambda group: any_of([build(field) for field in group]))


def match(fields: Fields, text: str, boosted: Sequence[MappedField] = (), **how: object) -> Json:
    """All the words of `text`, each in any of the fields, unless `how` says otherwise."""

    def build(group: Fields) -> Json:
        names = [f"{f.name}^{TITLE_BOOST}" if f in boosted else f.name for f in group]
        settings = {"query": text, "fields": names, "type": "cross_fields", "operator": "and"}
        return {"multi_match": settings | how}

    return across(fields, build)


def match_words(collection: Collection, text: str, roles: Sequence[str]) -> Json:
    fields = [field for role in roles for field in collection.searched[role]]
    together = match(fields, text, boosted=collection.searched["title"])
    words = text.split()
    if collection.own or not 1 < len(words) <= MAX_SEPARATE_WORDS:
        return together
    # The engine matches across fields only where they share an analyzer, and a portal's may not.
    return any_of([together, {"bool": {"filter": [match(fields, word) for word in words]}}])


def filter_clauses(collection: Collection, filters: Filters) -> list[Json]:
    # An empty list of choices is a filter that nobody ticked.
    chosen = {name: condition for name, condition in filters.items() if condition != []}
    _check_names(collection.filters, chosen, "filters")
    return [meets(collection.filters[name], name, chosen[name]) for name in sorted(chosen)]


def restriction(collection: Collection, alternatives: Sequence[Filters]) -> Json:
    """What one user may see: the records that meet every condition of some alternative."""
    return any_of([_all_of(collection.access, filters) for filters in alternatives])


def meets(fields: Fields, name: str, condition: Condition) -> Json:
    if isinstance(condition, dict):
        if name != "year":
            raise Invalid("invalid_filter", f"{name!r} takes values; only year takes a range.")
        return in_each(fields, lambda field: _years(field, condition))
    values = condition if isinstance(condition, list) else [condition]
    if name == "year":
        years = map(_as_year, values)
        return any_of([meets(fields, name, {"gte": year, "lte": year}) for year in years])
    return in_each(fields, lambda field: _one_of(field, values))


def _check_names(known: dict[str, Fields], filters: Filters, place: str) -> None:
    for name in filters:
        if name not in known:
            valid = ", ".join(known) or "nothing"
            raise Invalid("unknown_filter", f"{place}: {name!r} is unknown; use {valid}.")


def _all_of(known: dict[str, Fields], filters: Filters) -> Json:
    """Conditions on one nested object hold in the same one: a user and a right are one grant."""
    _check_names(known, filters, "restrict")
    by_object: dict[str, list[Json]] = {}
    for name, condition in sorted(filters.items()):
        fields, path = known[name], ""
        if len({field.nested for field in fields}) == 1:
            fields, path = [replace(field, nested="") for field in fields], fields[0].nested
        by_object.setdefault(path, []).append(meets(fields, name, condition))
    groups = (_inside(path, {"bool": {"filter": each}}) for path, each in by_object.items())
    return {"bool": {"filter": list(groups)}}


def _inside(path: str, query: Json) -> Json:
    return {"nested": {"path": path, "query": query, "ignore_unmapped": True}} if path else query


def _one_of(field: MappedField, values: list[Value]) -> Json:
    if field.is_text:
        return any_of([{"match_phrase": {field.name: str(value)}} for value in values])
    return {"terms": {field.name: values}}


def _as_year(value: Value) -> int:
    if not (str(value).isascii() and str(value).isdigit() and len(str(value)) <= 4):
        raise Invalid("invalid_filter", f"year: {value!r} is not a year such as 2019.")
    return int(value)


def _years(field: MappedField, bounds: Mapping[str, int]) -> Json:
    """Four-digit bounds order numbers, dates, and strings that start with a year alike."""
    first = max(bounds.get("gte", 0), bounds.get("gt", -1) + 1)
    end = min(bounds.get("lte", 9998) + 1, bounds.get("lt", 9999))
    span = {"gte": f"{min(first, 9999):04}"} if first else {}
    if end < 9999:
        span["lt"] = f"{end:04}"
    if field.type.startswith("date"):
        span["format"] = "uuuu"
    return {"range": {field.name: span}}
