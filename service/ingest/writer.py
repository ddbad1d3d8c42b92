"""Writes the records of any number of origins to one collection, in batches and in order."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from elasticsearch import Elasticsearch

from service.ingest import bulk
from service.ingest.collections import OwnCollection
from service.ingest.documents import ORIGIN_KEY_LENGTH, Document, Prepared, prepare, short_hash
from service.ingest.placing import (
    REPOSITORY_ID,
    Change,
    Held,
    Release,
    Result,
    Step,
    candidate_ids,
    place,
)
from service.ingest.report import Report
from service.problems import Unavailable
from service.readers import Entry, Rejected

SCHEMA = """
    CREATE TABLE keys (origin, key, digest, uses, PRIMARY KEY (origin, key)) WITHOUT ROWID;
    CREATE TABLE kept (origin, id, PRIMARY KEY (origin, id)) WITHOUT ROWID;
"""


class Origin(NamedTuple):
    key: str  # stored with each of its documents
    name: str  # for messages
    is_new: bool = False  # none of its records is stored yet

    @classmethod
    def named(cls, name: str) -> "Origin":
        return cls(short_hash(name, ORIGIN_KEY_LENGTH), name)


class Writer:
    def __init__(
        self, engine: Elasticsearch, collection: OwnCollection, seen: sqlite3.Connection
    ) -> None:
        self.report = Report()
        self._engine = engine
        self._alias = collection.alias
        self._seen = seen
        self._queue: list[tuple[Origin, Change]] = []
        self._queued_bytes = 0

    def add(self, origin: Origin, entry: Prepared | Release) -> None:
        if isinstance(entry, Rejected):
            self.report.fail(origin.name, entry.reason, entry.where)
            return
        if isinstance(entry, Document):
            self._queued_bytes += len(entry.fields)
        self._queue.append((origin, Change(origin.key, entry)))
        if self._queued_bytes >= bulk.BATCH_BYTES or len(self._queue) >= bulk.BATCH_ACTIONS:
            self.flush()

    def add_distinct(self, origin: Origin, entry: Prepared) -> None:
        """Like `add`, but different records that share an id within the origin are all kept."""
        if isinstance(entry, Document) and not REPOSITORY_ID.match(entry.key):
            # With no id to say otherwise, two rows that look alike may be two holdings.
            key = self._claim(origin, entry.key, entry.digest if entry.has_own_id else None)
            if key is None:
                self.report.records[Result.DUPLICATE] += 1
                return
            entry = entry._replace(key=key)
        self.add(origin, entry)

    def rest(self, origin: Origin) -> Iterator[str]:
        """The ids of the origin's documents that this writer has not been given. Flush first."""
        query = "SELECT 1 FROM kept WHERE origin = ? AND id = ?"
        for identifier in [] if origin.is_new else self._stored_ids(origin):
            if not self._seen.execute(query, (origin.key, identifier)).fetchone():
                yield identifier

    def release_rest(self, origin: Origin) -> None:
        for identifier in self.rest(origin):
            self.add(origin, Release(identifier))

    def flush(self) -> None:
        queue, self._queue, self._queued_bytes = self._queue, [], 0
        # A new origin's ids are nearly always free, so try them before asking who holds them.
        queue = self._store(queue, [c for origin, c in queue if not _can_guess(origin, c)])
        while queue:
            queue = self._store(queue, [change for _, change in queue])

    def _store(
        self, queue: list[tuple[Origin, Change]], look_up: list[Change]
    ) -> list[tuple[Origin, Change]]:
        """Returns the changes whose ids turned out to be taken."""
        stored = self._fetch({each for change in look_up for each in candidate_ids(change)})
        steps = []
        for _, change in queue:
            steps.append(step := place(change, stored))
            if step.id in stored:  # what was only guessed is no basis for a later change
                stored[step.id] = step.held
        actions = [(step.id, step.action) for step in steps if step.action]
        replies = iter(bulk.send_parallel(self._engine, self._alias, actions))
        taken = []
        for (origin, change), step in zip(queue, steps, strict=True):
            reply = next(replies) if step.action else bulk.Reply(200)
            if reply.status == 409:
                taken.append((origin, change))
            elif reply.error:
                reason = f"rejected by the engine: {reply.error}"
                self.report.fail(origin.name, reason, f"record {step.id!r}")
            else:
                self._note(origin, change, step)
        return taken

    def _note(self, origin: Origin, change: Change, step: Step) -> None:
        self.report.records[step.result] += 1
        if isinstance(change.entry, Document):
            self.report.supplied[origin.name] += 1
            self.report.renamed += step.result is Result.ADDED and step.id != change.entry.key
            if not origin.is_new:
                query = "INSERT OR IGNORE INTO kept VALUES (?, ?)"
                self._seen.execute(query, (origin.key, step.id))

    def _fetch(self, ids: set[str]) -> dict[str, Held | None]:
        stored: dict[str, Held | None] = dict.fromkeys(ids)
        if not ids:
            return stored
        fields = ["origin", "digest"]
        for doc in self._engine.mget(index=self._alias, ids=[*ids], source_includes=fields)["docs"]:
            if "error" in doc:
                reason = doc["error"]["reason"]
                raise Unavailable("engine_failed", f"The collection cannot be read: {reason}")
            if doc["found"]:
                source = doc["_source"]
                stored[doc["_id"]] = Held(source.get("origin", []), source.get("digest", ""))
        return stored

    def _claim(self, origin: Origin, key: str, digest: str | None) -> str | None:
        """`key`, or `key~2` and so on for its later uses; None for a repeat of its first use."""
        insert = "INSERT OR IGNORE INTO keys VALUES (?, ?, ?, 1)"
        if self._seen.execute(insert, (origin.key, key, digest)).rowcount:
            return key
        update = (
            "UPDATE keys SET uses = uses + 1 WHERE origin = ? AND key = ? "
            "AND (digest = ?) IS NOT TRUE RETURNING uses"
        )
        row = self._seen.execute(update, (origin.key, key, digest)).fetchone()
        return self._claim(origin, f"{key}~{row[0]}", digest) if row else None

    def _stored_ids(self, origin: Origin) -> Iterator[str]:
        after = None
        while hits := self._engine.search(
            index=self._alias,
            query={"term": {"origin": origin.key}},
            sort=["id"],
            search_after=after,
            size=bulk.BATCH_ACTIONS,
            stored_fields="_none_",
            track_total_hits=False,
        )["hits"]["hits"]:
            yield from (hit["sort"][0] for hit in hits)
            after = hits[-1]["sort"]


@contextmanager
def writing(engine: Elasticsearch, collection: OwnCollection) -> Iterator[Writer]:
    """When the block ends, all that was added is searchable."""
    engine = bulk.patient(engine)
    engine.indices.refresh(index=collection.alias)  # `release_rest` must see a killed run's writes
    # A database with no name spills to a temporary file, which keeps memory flat.
    with closing(sqlite3.connect("")) as seen:
        seen.executescript(SCHEMA)
        writer = Writer(engine, collection, seen)
        yield writer
        writer.flush()
    engine.indices.refresh(index=collection.alias)


def index_records(
    engine: Elasticsearch,
    collection: OwnCollection,
    records: Iterable[Entry],
    source: str = "records",
) -> Report:
    """Add or update records. Those given under different `source` names are kept apart."""
    origin = Origin.named(source)
    with writing(engine, collection) as writer:
        for entry in prepare(records):
            writer.add_distinct(origin, entry)
    return writer.report


def _can_guess(origin: Origin, change: Change) -> bool:
    """Repository records cannot: a retry would put them behind their own later deletion."""
    entry = change.entry
    return origin.is_new and isinstance(entry, Document) and not REPOSITORY_ID.match(entry.key)
