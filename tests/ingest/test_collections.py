from concurrent.futures import ThreadPoolExecutor

import pytest

from service.ingest import upkeep
from service.ingest.collections import (
    create_index,
    find_collection,
    list_collections,
    open_collection,
    set_words,
)
from service.ingest.files import index_files
from service.ingest.ledger import Ledger
from service.ingest.writer import index_records
from service.problems import Conflict, Invalid, NotFound
from service.records import Record
from tests.ingest.support import write


@pytest.fixture(autouse=True)
def no_grace(monkeypatch):
    monkeypatch.setattr(upkeep, "GRACE_SECONDS", 0)


def indices_of(engine, collection):
    return list(engine.indices.get_alias(index=f"{collection.alias}.*"))


@pytest.mark.parametrize("bad", ["", "*", "a,b", "Books", "_all", "a.b", "a\n", "x" * 65])
def test_a_name_cannot_reach_other_indices(engine, namespace, bad):
    with pytest.raises(Invalid, match="cannot name a collection"):
        find_collection(engine, namespace, bad)


def test_racing_commands_create_one_green_collection(engine, namespace, name):
    with ThreadPoolExecutor(3) as pool:
        [collection, *others] = pool.map(open_collection, [engine] * 3, [namespace] * 3, [name] * 3)
    assert others == [collection] * 2 and indices_of(engine, collection) == [collection.index]
    assert engine.cluster.health(index=collection.index)["status"] == "green"
    with pytest.raises(Conflict, match=f"rebuild {name} --language id"):
        open_collection(engine, namespace, name, "id")
    with pytest.raises(Invalid, match="Choose from"):
        open_collection(engine, namespace, "klingon", "tlh")


def test_other_peoples_indices_and_newer_formats_are_left_alone(engine, namespace, collection):
    engine.indices.create(index=f"{namespace}-theirs.1", aliases={f"{namespace}-theirs": {}})
    engine.indices.create(index=f"{namespace}-plain")
    for name in ("theirs", "plain"):
        with pytest.raises(Conflict, match="did not create"):
            open_collection(engine, namespace, name)
    names = {each.name for each in list_collections(engine, namespace)}
    assert collection.name in names and "theirs" not in names

    elsewhere = open_collection(engine, f"{namespace}2", "books")
    engine.indices.create(index=f"{namespace}2_ledger")
    with pytest.raises(Conflict, match="did not create"):
        Ledger(engine, elsewhere)

    engine.indices.put_mapping(index=collection.index, meta=collection.meta | {"format": 999})
    with pytest.raises(Conflict, match="newer Antheap"):
        open_collection(engine, namespace, collection.name)


def test_a_rebuild_serves_throughout_and_keeps_everything(
    tmp_path, engine, namespace, name, collection, index, titles
):
    path = write(tmp_path / "a.jsonl", (1, "Penelitian"), (2, "Semut"))
    index(path)
    set_words(engine, collection, stop_words=["skripsi"])
    create_index(
        engine, collection.alias, "en", 1, collection.meta, serving=False
    )  # a killed one's
    seen = []

    def meanwhile(*_):
        seen.append(titles())
        with pytest.raises(Conflict, match="read-only"):
            index_records(engine, collection, [Record(title="Would be lost")])

    upkeep.rebuild_collection(engine, find_collection(engine, namespace, name), "id", 2, meanwhile)
    rebuilt = find_collection(engine, namespace, name)
    assert seen == [titles()] * 2 == [{"1": "Penelitian", "2": "Semut"}] * 2
    assert (rebuilt.language, rebuilt.shards, rebuilt.meta["stop_words"]) == ("id", 2, ["skripsi"])
    assert engine.count(index=rebuilt.alias, q="title:peneliti")["count"] == 1
    assert indices_of(engine, rebuilt) == [rebuilt.index]
    assert index_files(engine, rebuilt, [path]).files_skipped == 1

    upkeep.delete_collection(engine, rebuilt)
    with pytest.raises(NotFound):
        find_collection(engine, namespace, name)
    assert (
        index_files(engine, open_collection(engine, namespace, name), [path]).records["added"] == 2
    )


def test_an_interrupted_rebuild_leaves_the_collection_as_it_was(engine, collection):
    def interrupt(*_):
        raise KeyboardInterrupt

    index_records(engine, collection, [Record(title="Ants")])
    with pytest.raises(KeyboardInterrupt):
        upkeep.rebuild_collection(engine, collection, progress=interrupt)
    assert indices_of(engine, collection) == [collection.index]
    assert index_records(engine, collection, [Record(title="Bees")]).records == {"added": 1}
