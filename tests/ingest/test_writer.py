from types import SimpleNamespace

import pytest
from elasticsearch import ApiError

from service.ingest import bulk
from service.ingest.writer import index_records
from service.problems import Conflict, Unavailable
from service.records import Record
from tests.ingest.support import stored


def test_awkward_records_are_kept_and_a_refused_one_stops_nothing(engine, collection):
    book = "word " * 500_000 + "colophon"
    records = [
        Record(id="1", title="First"),
        Record(id="1", title="Second"),
        Record(id="1", title="First"),
        Record(id="1~2", title="Literal"),
        Record(id="bad", title="Far future", year=10**12),
        Record(id="x" * 600, title="Long id"),
        Record(title="Editorial", abstract="On ants"),
        Record(title="Editorial", abstract="On bees"),
        Record(title="Editorial", abstract="On ants"),
        Record(id="book", content=book),
    ]
    report = index_records(engine, collection, records)
    assert report.records == {"added": 8, "duplicate": 1}
    [failure] = report.failures
    assert failure.where == "record 'bad'" and "year" in failure.reason
    documents = {id: hit["_source"] for id, hit in stored(engine, collection).items()}
    assert all(id == document["id"] for id, document in documents.items())
    assert [documents[id]["title"] for id in ("1", "1~2")] == ["First", "Second"]
    assert documents["book"]["lead"] == book[:2000] and "lead" not in documents["1"]
    assert engine.count(index=collection.alias, q="content:colophon")["count"] == 1

    assert index_records(engine, collection, records).records == {"unchanged": 8, "duplicate": 1}


def test_writing_does_not_bring_a_deleted_collection_back(engine, collection):
    engine.indices.delete(index=collection.index)
    with pytest.raises(Conflict, match="was deleted"):
        bulk.send(engine, collection.alias, [bulk.action("index", "1", b"{}")], alias=True)
    assert not engine.indices.exists(index=collection.alias)


class StrainedEngine:
    """Takes `room` actions a request, and is too busy for each of `busy` once."""

    def __init__(self, room, busy):
        self.room, self.busy, self.done = room, list(busy), []

    def bulk(self, operations, **_):
        lines = operations.split()
        if len(lines) > self.room:
            raise ApiError("too large", SimpleNamespace(status=413), None)
        return {"items": [{"index": self.run(line)} for line in lines]}

    def run(self, line):
        if line in self.busy:
            self.busy.remove(line)
            return {"status": 429, "error": {"type": "rejected", "reason": "queue is full"}}
        self.done.append(line)
        return {"status": 200}


def test_a_strained_engine_gets_every_action_in_the_end_and_in_order(monkeypatch):
    monkeypatch.setattr(bulk, "BUSY_PAUSES", (0, 0, 0))
    actions = [b"a\n", b"b\n", b"c\n", b"d\n"]
    engine = StrainedEngine(room=2, busy=[b"a"])
    assert bulk.send(engine, "x", actions, alias=True) == [bulk.Reply(200)] * 4
    assert engine.done[-4:] == [b"a", b"b", b"c", b"d"]

    [reply] = bulk.send(StrainedEngine(room=0, busy=[]), "x", actions[:1], alias=True)
    assert "larger than" in reply.error
    with pytest.raises(Unavailable, match="too busy"):
        bulk.send(StrainedEngine(room=4, busy=[b"c"] * 3), "x", actions, alias=True)
