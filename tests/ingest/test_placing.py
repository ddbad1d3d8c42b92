import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import antheap
from service.ingest import documents
from service.ingest.documents import Document, prepare
from service.ingest.placing import Change, Held, Release, Result, place
from service.readers import Deletion, Rejected
from service.records import Record


def load(stored, origin, records):
    """What reading a whole file does: place its records, then release the rest of its own."""
    steps = {}
    for key, digest in records.items():
        steps[key] = step = place(Change(origin, Document(key, digest, b"{}")), stored)
        stored[step.id] = step.held
    for id in stored.keys() - {step.id for step in steps.values()}:
        stored[id] = place(Change(origin, Release(id)), stored).held
    return steps


FILES = st.dictionaries(st.sampled_from("123"), st.sampled_from("xyz"))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from("abc"), FILES), max_size=12))
def test_the_collection_holds_each_files_latest_records_and_nothing_else(history):
    stored, latest = {}, {}
    for origin, records in history:
        first = load(stored, origin, records)
        latest[origin] = records
        again = load(stored, origin, records)
        assert [step.id for step in again.values()] == [step.id for step in first.values()]
        assert not any(step.action for step in again.values())
    supplied = [
        (o, key, digest) for o, records in latest.items() for key, digest in records.items()
    ]
    held = [(o, id[0], each.digest) for id, each in stored.items() if each for o in each.origins]
    assert sorted(held) == sorted(supplied)


@pytest.mark.parametrize(
    ("key", "is_shared"),
    [("oai:zenodo.org:7", True), ("hdl:1765/9", True), ("oai:localhost:1/7", False), ("7", False)],
)
def test_only_repository_ids_reach_across_origins(key, is_shared):
    stored = {key: Held(["a"], "old")}
    written = place(Change("b", Document(key, "new", b"{}")), stored)
    assert written.id == (key if is_shared else f"{key}~b")
    deleted = place(Change("b", Deletion(key)), stored)
    assert deleted.result == (Result.REMOVED if is_shared else Result.IGNORED)


def test_the_lead_is_as_long_as_clustering_expects():
    assert documents.LEAD_CHARS == antheap.LEAD_CHARS


def test_records_that_no_engine_could_take_are_rejected(monkeypatch):
    monkeypatch.setattr(documents, "MAX_RECORD_MB", 1)
    broken, huge = prepare([Record(title="\ud800"), Record(id="big", content="x" * 1_000_000)])
    assert broken.reason == "its text is not valid Unicode"
    assert huge == Rejected("record 'big'", "its text is past the limit of 1 MB for one record")
