"""A caller's own search body, rebuilt from the parts that cannot leave its collection.

Anything not listed here is refused by name: aggregations, suggesters, scripts and terms lookups
can all read past the mandatory filter or the declared fields.
"""

from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from service.catalogue.collection import Collection
from service.engine.client import Json
from service.engine.lucene import advanced_query
from service.engine.queries import EVERYTHING
from service.problems import Invalid

MAX_CLAUSES = 200
MAX_QUERY_CHARS = 1000


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# Queries of the form {type: {field: value or options}}, and the options that they may have.
FIELD_QUERIES = _names(
    "match match_phrase match_phrase_prefix term terms range prefix wildcard fuzzy"
)
OPTIONS = _names(
    "query value values operator default_operator type boost slop fuzziness minimum_should_match "
    "tie_breaker zero_terms_query case_insensitive prefix_length gt gte lt lte format lenient "
    "negative_boost score_mode path"
)
# Queries that hold others, and the keys under which they do.
COMPOUND_QUERIES = {
    "bool": _names("must should filter must_not"),
    "boosting": _names("positive negative"),
    "constant_score": _names("filter"),
    "dis_max": _names("queries"),
    "nested": _names("query"),
    "ids": _names(""),
    "match_all": _names(""),
    "match_none": _names(""),
}
TEXT_QUERIES = _names("multi_match simple_query_string query_string")
HIGHLIGHT_OPTIONS = _names(
    "pre_tags post_tags fragment_size number_of_fragments no_match_size order encoder "
    "require_field_match"
)


class Guard:
    """Checks the parts of one search body against one collection."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._searched = list(dict.fromkeys(chain(*collection.searched.values())))
        self._fields = {f.name: f for f in chain(self._searched, *collection.filters.values())}
        self._clauses = count(1)
        shown = chain(*collection.paths.values(), *collection.facet_paths.values())
        self._paths = list(dict.fromkeys(shown))

    def query(self, query: object) -> Json:
        if not (isinstance(query, dict) and len(query) == 1):
            raise _refusal("a query is an object with one key, its type")
        if next(self._clauses) > MAX_CLAUSES:
            raise _refusal(f"a query may have {MAX_CLAUSES} clauses at most")
        ((kind, body),) = query.items()
        body = _object(body, kind)
        if kind in COMPOUND_QUERIES:
            objects = [field.nested for field in self._fields.values() if field.nested]
            if kind == "nested" and body.get("path") not in objects:
                raise _refusal(f"the path {body.get('path')!r} holds no declared field")
            inner = COMPOUND_QUERIES[kind]
            parts = {k: _each(self.query, v) for k, v in body.items() if k in inner}
            return {kind: parts | _options(body, OPTIONS, beside=inner)}
        if kind in FIELD_QUERIES:
            return {kind: dict(self._on_field(kind, body))}
        if kind == "exists":
            return {kind: {"field": self._field(body.get("field"))}}
        if kind in TEXT_QUERIES:
            return self._on_text(kind, body)
        valid = ", ".join(sorted({*COMPOUND_QUERIES, *FIELD_QUERIES, *TEXT_QUERIES, "exists"}))
        raise _refusal(f"the query type {kind!r} is not supported; use {valid}")

    def source(self, wanted: bool | str | list[str] | dict[Any, list[str]]) -> list[str]:
        """The declared paths that a `_source` setting selects."""
        if isinstance(wanted, bool):
            return self._paths if wanted else []
        listed = [wanted] if isinstance(wanted, str) else wanted
        rules = listed if isinstance(listed, dict) else {"includes": listed}
        includes, excludes = rules.get("includes") or ["*"], rules.get("excludes", [])
        return [p for p in self._paths if _selects(includes, p) and not _selects(excludes, p)]

    def fields(self, patterns: object, words_alone: bool = False) -> list[str]:
        """The declared fields that some names or patterns select, each with its boost."""
        pool = [field.name for field in self._searched] if words_alone else self._fields
        names = []
        for pattern in patterns if isinstance(patterns, list) else [patterns]:
            name, caret, boost = str(pattern).partition("^")
            found = [n for n in pool if fnmatchcase(n, name)] or [self._field(name)]
            names += [each + caret + boost for each in found]
        if not names:  # the engine would take that for every field
            raise _refusal("name at least one field")
        return names

    def highlight(self, highlight: Json) -> Json:
        fields = {
            name: _options(_object(options, "highlight"), HIGHLIGHT_OPTIONS)
            for pattern, options in _object(highlight.get("fields"), "highlight.fields").items()
            for name in self.fields(pattern, words_alone=True)
        }
        return {"fields": fields} | _options(highlight, HIGHLIGHT_OPTIONS, _names("fields"))

    def sort(self, order: object) -> Json:
        name, how = order.popitem() if isinstance(order, dict) and len(order) == 1 else (order, {})
        how = _options(how, _names("order missing mode")) if isinstance(how, dict) else str(how)
        return {name if name == "_score" else self._field(name): how}

    def _field(self, name: object) -> str:
        if not isinstance(name, str) or name not in self._fields:
            raise _refusal(f"{name!r} is not a declared field; use {', '.join(self._fields)}")
        return name

    def _on_field(self, kind: str, body: Json) -> Iterator[tuple[str, object]]:
        for name, value in body.items():
            if kind == "terms" and isinstance(value, dict):
                raise _refusal("a terms lookup is not supported; list the values")
            checked = _options(value, OPTIONS) if isinstance(value, dict) else value
            yield name if (kind, name) == ("terms", "boost") else self._field(name), checked

    def _on_text(self, kind: str, body: Json) -> Json:
        fields = self.fields(body.get("fields", body.get("default_field", "*")), words_alone=True)
        targets = _names("fields default_field")
        text = str(body.get("query", ""))
        if len(text) > MAX_QUERY_CHARS:
            raise _refusal(f"a query may have {MAX_QUERY_CHARS} characters at most")
        if kind != "query_string":
            return {kind: {"fields": fields} | _options(body, OPTIONS, beside=targets)}
        # Its syntax can name any field, so our own translator reads it.
        _options(body, _names("query default_operator"), beside=targets)
        default = [self._fields[name.partition("^")[0]] for name in fields]
        named = {f.name: [f] for f in self._searched if f.name != "content"} | {"content": default}
        filters = {name: [field] for name, field in self._fields.items()} | self._collection.filters
        scope = replace(
            self._collection, searched=self._collection.searched | named, filters=filters
        )
        any_word = str(body.get("default_operator", "or")).lower() == "or"
        return advanced_query(scope, text, any_word) if text.strip() else EVERYTHING


def _each(check: Callable[[Any], Any], value: object) -> Any:
    return list(map(check, value)) if isinstance(value, list) else check(value)


def _object(value: object, place: str) -> Json:
    if not isinstance(value, dict):
        raise _refusal(f"{place} must be an object")
    return value


def _options(body: Json, allowed: frozenset[str], beside: frozenset[str] = frozenset()) -> Json:
    options = {key: value for key, value in body.items() if key not in beside}
    for key, value in options.items():
        if key not in allowed or isinstance(value, dict):
            raise _refusal(f"the option {key!r} is not supported")
    return options


def _selects(patterns: list[str], path: str) -> bool:
    return any(fnmatchcase(path, p) or fnmatchcase(path, f"{p}.*") for p in patterns)


def _refusal(reason: str) -> Invalid:
    return Invalid("unsupported_search", f"search_request: {reason}.")
