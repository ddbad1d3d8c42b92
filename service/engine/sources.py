"""Declared fields read out of a hit's _source."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from selectolax.lexbor import LexborHTMLParser

from service.catalogue.collection import Collection
from service.engine.client import Json

_YEAR = re.compile(r"-?\d{4}(?!\d{5})|\d{1,3}$")
_LESS_THAN = re.compile(r"<(?!/?[a-zA-Z][\w:-]*(?:\s+[\w:-]+\s*=[^<>]*|\s*/?)>|!--)")  # "n<m"
_BLOCK_TAG = re.compile(r"<(?=/?(?:p|div|br|li|h\d|t[dhr]|blockquote)\b)", re.IGNORECASE)


def values_at(node: object, path: str) -> Iterator[object]:
    """The values at a dotted path, through arrays, and through keys that hold dots themselves."""
    if isinstance(node, list):
        for item in node:
            yield from values_at(item, path)
    elif isinstance(node, dict):
        for key, child in node.items():
            if path == key or path.startswith(f"{key}."):
                yield from values_at(child, path[len(key) + 1 :])
    elif not path and node is not None:
        yield node


def strip_html(text: str) -> str:
    if "<" not in text and "&" not in text:
        return text
    text = _LESS_THAN.sub("&lt;", text)
    page = LexborHTMLParser(_BLOCK_TAG.sub("\n<", text))  # keeps paragraphs' words apart
    page.strip_tags(["script", "style"])
    return page.text().strip()


def read(collection: Collection, source: Json, paths: list[str], html: bool = True) -> list[str]:
    """`html` is false for a value that a caller may send back, such as an id."""
    if collection.own:  # flat, and never HTML
        found: list[str] = []
        for path in paths:
            if value := source.get(path):
                found += map(str, value) if isinstance(value, list) else [str(value)]
        return found
    values = (value for path in paths for value in values_at(source, path))
    texts = (str(value).lower() if isinstance(value, bool) else str(value) for value in values)
    return list(filter(None, map(strip_html, texts) if html else texts))


def first(collection: Collection, source: Json, role: str) -> str:
    return next(iter(read(collection, source, collection.paths[role], role == "title")), "")


def public_id(collection: Collection, hit: Json) -> str:
    return first(collection, hit.get("_source", {}), "id") or hit["_id"]


def link(collection: Collection, source: Json) -> str:
    value = first(collection, source, "link")
    if not value or collection.link_template == "{}":
        return value
    return collection.link_template.replace("{}", quote(value))


def facets(collection: Collection, source: Json) -> dict[str, list[str]]:
    found = {
        name: read(collection, source, paths, html=name == "author")
        for name, paths in collection.facet_paths.items()
    }
    years = (_YEAR.match(value) for value in found.pop("year", []))
    found["year"] = [str(int(year[0])) for year in years if year][:1]
    return {name: list(dict.fromkeys(values)) for name, values in found.items() if values}


def includes(collection: Collection, *roles: str) -> list[str]:
    """The paths to ask the engine for: those of `roles`, and of every facet."""
    groups = [*(collection.paths[role] for role in roles), *collection.facet_paths.values()]
    return [path for paths in groups for path in paths]


def lead_paths(collection: Collection) -> list[str]:
    """Where the text starts. Our own records keep that apart, so that no book is sent."""
    return ["abstract", "lead"] if collection.own else collection.paths["text"]
