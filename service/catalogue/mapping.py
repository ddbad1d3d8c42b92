"""An index mapping, flattened into the fields that a query can name."""

from collections.abc import Iterator

import msgspec

from service.engine.client import Json

TEXT_TYPES = ("text", "match_only_text", "search_as_you_type")


class MappedField(msgspec.Struct, frozen=True, array_like=True):
    name: str  # as a query names it
    path: str  # where its value lies in _source; a multi-field shares its parent's
    type: str
    nested: str  # the path of the nested object that holds it, if any
    indexed: bool

    @property
    def is_text(self) -> bool:
        return self.indexed and self.type in TEXT_TYPES


def flatten(mapping: Json, prefix: str = "", nested: str = "") -> Iterator[MappedField]:
    for key, spec in mapping.get("properties", {}).items():
        path = prefix + key
        kind = spec.get("type", "object")
        if kind in ("object", "nested"):
            yield from flatten(spec, f"{path}.", path if kind == "nested" else nested)
        elif kind != "alias":  # an alias may point at a field that nobody declared
            variants = {f"{path}.{name}": sub for name, sub in spec.get("fields", {}).items()}
            for name, variant in {path: spec, **variants}.items():
                yield MappedField(name, path, variant["type"], nested, variant.get("index", True))
