"""What a collection consists of just now, and whether topics built earlier still describe it."""

from dataclasses import dataclass

from elasticsearch import NotFoundError

from service.backend import Backend
from service.catalogue.collection import Collection
from service.catalogue.lookup import unknown_collection
from service.engine.client import Json
from service.fingerprints import digest
from service.problems import Conflict
from service.topics.indices import FORMAT, TopicIndex

_READING = {"index", "title", "text", "filter", "language"}  # of a declaration


@dataclass(frozen=True)
class Scope:
    collection: Collection
    shards: int  # of the index that has most
    rules: str  # a digest of which records are read, and how
    origins: frozenset[str]  # a digest for each index

    @property
    def meta(self) -> Json:
        return {"rules": self.rules, "origins": sorted(self.origins)}

    def admits(self, index: TopicIndex) -> bool:
        """An index may have joined since the build. One that has left may live on in labels."""
        meta = index.meta
        alike = meta["format"] == FORMAT and meta["rules"] == self.rules
        return alike and self.origins.issuperset(meta["origins"])


def collection_changed() -> Conflict:
    return Conflict(
        "collection_changed",
        "The collection has been replaced, or a worker has another configuration. Build again.",
    )


def find_scope(backend: Backend, name: str) -> Scope:
    collection = backend.catalogue.find(name)
    wanted = ["*.aliases", "*.mappings._meta", "*.settings.index"]
    try:
        indices = backend.engine.indices.get(index=collection.index, filter_path=wanted).body or {}
    except NotFoundError:
        raise unknown_collection(name) from None
    settings = {index: body["settings"]["index"] for index, body in indices.items()}
    if {index: each["uuid"] for index, each in settings.items()} != collection.uuids:
        backend.catalogue.find(name, max_age=0)
        return find_scope(backend, name)
    return Scope(
        collection,
        max(int(each["number_of_shards"]) for each in settings.values()),
        _rules(backend, collection),
        frozenset(_origin(collection, body) for body in indices.values()),
    )


def _rules(backend: Backend, collection: Collection) -> str:
    if collection.own:
        return digest(collection.language)
    # As declared, and not as resolved: a wildcard may come to match one more field.
    declared = backend.config.collections[collection.name]
    return digest(declared.model_dump_json(include=_READING), declared.facets.get("subject"))


def _origin(collection: Collection, index: Json) -> str:
    if collection.own:  # this key outlives a rebuild of the collection, but not its deletion
        return digest(index["mappings"]["_meta"].get("ledger"))
    alias = index.get("aliases", {}).get(collection.index, {})
    return digest(index["settings"]["index"]["uuid"], alias.get("filter"))
