"""Collections of our own: each is an alias over one index that carries our `_meta`."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from elasticsearch import BadRequestError, Elasticsearch

import es_mappings
from service.catalogue.config import COLLECTION_NAME
from service.engine.client import Json
from service.problems import Conflict, Invalid, NotFound

DEFAULT_LANGUAGE = "en"


@dataclass(frozen=True)
class OwnCollection:
    namespace: str
    name: str
    index: str
    shards: int
    meta: Json

    @property
    def alias(self) -> str:
        return alias_of(self.namespace, self.name)

    @property
    def language(self) -> str:
        return str(self.meta["language"])


def alias_of(namespace: str, name: str) -> str:
    if not re.fullmatch(COLLECTION_NAME, name):
        raise Invalid(
            "invalid_collection",
            f"{name!r} cannot name a collection: use up to 64 of a-z, 0-9, '-' and '_', "
            "starting with a letter or a digit.",
        )
    return f"{namespace}-{name}"


def find_collection(engine: Elasticsearch, namespace: str, name: str) -> OwnCollection:
    alias = alias_of(namespace, name)
    indices = engine.indices.get(index=alias, ignore_unavailable=True).body
    if not indices:
        raise NotFound("unknown_collection", f"There is no collection named {name!r}.")
    (index, body), *others = indices.items()
    if others or not index.startswith(f"{alias}."):
        raise _foreign(alias)
    meta = own_meta(index, body, "record")
    return OwnCollection(
        namespace, name, index, int(body["settings"]["index"]["number_of_shards"]), meta
    )


def open_collection(
    engine: Elasticsearch,
    namespace: str,
    name: str,
    language: str | None = None,
    shards: int | None = None,
) -> OwnCollection:
    """Find a collection or create it. An existing one must agree with the options given."""
    try:
        collection = find_collection(engine, namespace, name)
    except NotFound:
        collection = _create_collection(engine, namespace, name, language, shards)
    options = [("language", language, collection.language), ("shards", shards, collection.shards)]
    for option, wanted, actual in options:
        if wanted not in (None, actual):
            raise Conflict(
                "collection_differs",
                f"Collection {name!r} was made with --{option} {actual}. To change that, run "
                f"`antheap collections rebuild {name} --{option} {wanted}`.",
            )
    return collection


def list_collections(engine: Elasticsearch, namespace: str) -> list[OwnCollection]:
    """Those that this version may alter."""
    collections = []
    for row in engine.cat.aliases(name=f"{namespace}-*", format="json", s="alias").body:
        assert isinstance(row, dict)
        try:
            name = row["alias"].removeprefix(f"{namespace}-")
            collections.append(find_collection(engine, namespace, name))
        except (Conflict, Invalid, NotFound):
            continue
    return collections


def set_words(engine: Elasticsearch, collection: OwnCollection, **lists: Sequence[str]) -> None:
    """Replace the collection's `stop_words`, `banned_labels` or both."""
    engine.indices.put_mapping(index=collection.index, meta=collection.meta | lists)


def create_index(
    engine: Elasticsearch, alias: str, language: str, shards: int, meta: Json, *, serving: bool
) -> str:
    """Create an index for the collection at `alias`, and return the index's name."""
    if language not in es_mappings.languages():
        known = ", ".join(es_mappings.languages())
        raise Invalid("unknown_language", f"Unknown language {language!r}. Choose from: {known}.")
    body = es_mappings.record_index(language)
    body["settings"] |= {"number_of_shards": shards, "auto_expand_replicas": "0-1"}
    body["mappings"]["_meta"] = meta | body["mappings"]["_meta"]
    if serving:
        # An alias has one write index, so of two commands that race to create it, one fails.
        body["aliases"] = {alias: {"is_write_index": True}}
    index = f"{alias}.{secrets.token_hex(6)}"
    try:
        engine.indices.create(index=index, **body)
    except BadRequestError as error:
        raise Conflict("index_refused", f"The engine would not create an index: {error}") from error
    return index


def own_meta(index: str, body: Json, definition: str) -> Json:
    """An index's `_meta`, provided that we created it and understand its format."""
    meta: Json = body["mappings"].get("_meta", {})
    if not isinstance(meta.get("format"), int):
        raise _foreign(index)
    if meta["format"] > es_mappings.definition(definition)["mappings"]["_meta"]["format"]:
        raise Conflict(
            "newer_format",
            f"Index {index!r} has format {meta['format']}, written by a newer Antheap. "
            "Upgrade Antheap to change it.",
        )
    return meta


def _create_collection(
    engine: Elasticsearch, namespace: str, name: str, language: str | None, shards: int | None
) -> OwnCollection:
    alias = alias_of(namespace, name)
    # The key outlives rebuilds, and a later collection of the same name gets another.
    meta = {"ledger": secrets.token_hex(8)}
    try:
        create_index(engine, alias, language or DEFAULT_LANGUAGE, shards or 1, meta, serving=True)
    except Exception:
        if not engine.indices.exists_alias(name=alias):
            raise
    return find_collection(engine, namespace, name)


def _foreign(index: str) -> Conflict:
    return Conflict(
        "foreign_index",
        f"Antheap did not create {index!r} and will not alter it. "
        "Choose another collection name or ANTHEAP_NAMESPACE.",
    )
