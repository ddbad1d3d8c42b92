"""What has been loaded into each collection, kept in the engine so that any host can carry on."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

import msgspec
from elasticsearch import BadRequestError, Elasticsearch
from elasticsearch.helpers import scan

import es_mappings
from service.ingest import bulk
from service.ingest.collections import OwnCollection, own_meta
from service.ingest.documents import short_hash


class Tally(NamedTuple):
    good: int
    bad: int


class FileState(msgspec.Struct, frozen=True, tag="file"):
    key: str  # its documents' origin, which stays when the file moves
    uri: str
    stamp: str  # size and times; while these stay, the file is not hashed again
    digest: str
    read_with: str = ""  # empty until every record of this `digest` is stored
    tally: Tally | None = None  # when the collection was last in line with the file


class HarvestState(msgspec.Struct, frozen=True, tag="harvest"):
    url: str
    set_spec: str
    prefix: str
    since: str = ""  # when the last complete harvest began, by the repository's clock
    began: str = ""  # the same for a harvest under way
    token: str = ""  # where that one resumes

    @property
    def key(self) -> str:
        return f"{self.url} {self.set_spec} {self.prefix}"


State = TypeVar("State", FileState, HarvestState)


class Ledger:
    def __init__(self, engine: Elasticsearch, collection: OwnCollection) -> None:
        self._engine = bulk.patient(engine)
        self._index = f"{collection.namespace}_ledger"
        self._key = collection.meta.get("ledger", collection.index)
        self._query = {"term": {"ledger": self._key}}
        try:
            self._engine.indices.create(index=self._index, **es_mappings.definition("ledger"))
        except BadRequestError as error:
            if error.error != "resource_already_exists_exception":
                raise
            own_meta(self._index, engine.indices.get(index=self._index)[self._index], "ledger")

    def load(self, kind: type[State]) -> list[State]:
        self._engine.indices.refresh(index=self._index)
        hits = scan(self._engine, index=self._index, query={"query": self._query})
        states = (msgspec.convert(h["_source"]["state"], FileState | HarvestState) for h in hits)
        return [state for state in states if isinstance(state, kind)]

    def save(self, states: Iterable[State]) -> None:
        def saving(state: State) -> bytes:
            body = msgspec.json.encode({"ledger": self._key, "state": state})
            return bulk.action("index", self._id(state), body)

        bulk.send_all(self._engine, self._index, map(saving, states))

    def forget(self, states: Iterable[State]) -> None:
        actions = (bulk.action("delete", self._id(state)) for state in states)
        bulk.send_all(self._engine, self._index, actions)

    def clear(self) -> None:
        self.forget(self.load(FileState))
        self.forget(self.load(HarvestState))

    def _id(self, state: State) -> str:
        return short_hash(f"{self._key} {state.key}", 32)
