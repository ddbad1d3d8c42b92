"""Rebuilding a collection, removing documents from it, and deleting it."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from elasticsearch import Elasticsearch
from elasticsearch.helpers import scan

from service.ingest import bulk
from service.ingest.collections import OwnCollection, create_index
from service.ingest.files import drop_files
from service.ingest.finding import states_under
from service.ingest.ledger import FileState, HarvestState, Ledger
from service.ingest.placing import Result
from service.ingest.report import Progress, Report
from service.ingest.writer import Origin, Writer, writing
from service.problems import Conflict
from service.topics.indices import delete_topics

COPY_BATCH = 200  # documents, which may be books
GRACE_SECONDS = 2.0  # for requests that found their hits in the old index and still read from it


def rebuild_collection(
    engine: Elasticsearch,
    collection: OwnCollection,
    language: str | None = None,
    shards: int | None = None,
    progress: Progress = lambda *_: None,
) -> int:
    """Copy every document to an index with today's mapping, and switch to it in one step.

    Searches go on throughout. Writes are refused meanwhile, since the copy would miss them.
    """
    engine, old, alias = bulk.patient(engine), collection.index, collection.alias
    language, shards = language or collection.language, shards or collection.shards
    new = create_index(engine, alias, language, shards, collection.meta, serving=False)
    try:
        engine.indices.add_block(index=old, block="write")
        count = _copy(engine, old, new, progress)
        engine.indices.update_aliases(
            actions=[
                {"remove": {"index": old, "alias": alias}},
                {"add": {"index": new, "alias": alias, "is_write_index": True}},
            ]
        )
    except BaseException:
        engine.indices.put_settings(
            index=old, settings={"index.blocks.write": False}, ignore_unavailable=True
        )
        if not engine.indices.exists_alias(index=new, name=alias):  # the reply alone may be lost
            engine.indices.delete(index=new)
        raise
    time.sleep(GRACE_SECONDS)
    _delete_indices(engine, collection, keep_serving=True)
    return count


def remove_documents(
    engine: Elasticsearch,
    collection: OwnCollection,
    ids: Sequence[str],
    sources: Sequence[str] = (),
) -> Report:
    """Remove documents by id, and all that came from some files, folders or repositories."""
    ledger = Ledger(engine, collection)
    with writing(engine, collection) as writer:
        actions = [bulk.action("delete", identifier) for identifier in ids]
        replies = bulk.send(engine, collection.alias, actions, alias=True)
        for identifier, reply in zip(ids, replies, strict=True):
            if reply.status == 200:
                writer.report.records[Result.REMOVED] += 1
            else:
                writer.report.fail(identifier, reply.error or "no document has this id")
        for source in sources:
            if harvests := [state for state in ledger.load(HarvestState) if state.url == source]:
                _drop_harvests(harvests, writer, ledger)
            elif files := states_under(ledger.load(FileState), [Path(source)]):
                drop_files(files, writer, ledger)
            else:
                writer.report.fail(source, "nothing was loaded from here")
    return writer.report


def delete_collection(engine: Elasticsearch, collection: OwnCollection) -> None:
    ledger = Ledger(engine, collection)
    _delete_indices(engine, collection, keep_serving=False)
    ledger.clear()
    delete_topics(engine, collection.namespace, collection.name)


def _drop_harvests(states: Sequence[HarvestState], writer: Writer, ledger: Ledger) -> None:
    """If this is killed midway, it can be run again, and a harvest would start over."""
    ledger.save(HarvestState(state.url, state.set_spec, state.prefix) for state in states)
    writer.release_rest(Origin.named(states[0].url))
    writer.flush()
    ledger.forget(states)


def _copy(engine: Elasticsearch, old: str, new: str, progress: Progress) -> int:
    """Not by `_reindex`, which would run on in the engine after this command was stopped."""
    engine.indices.refresh(index=old)
    total: int = engine.count(index=old)["count"]

    def actions() -> Iterator[bytes]:
        for done, hit in enumerate(scan(engine, index=old, size=COPY_BATCH), 1):
            yield bulk.action("index", hit["_id"], msgspec.json.encode(hit["_source"]))
            progress(done, total, "")

    bulk.send_all(engine, new, actions())
    engine.indices.refresh(index=new)
    if (copied := engine.count(index=new)["count"]) != total:
        raise Conflict(
            "rebuild_incomplete",
            f"Only {copied:,} of {total:,} documents were copied. The collection is as it was.",
        )
    return total


def _delete_indices(
    engine: Elasticsearch, collection: OwnCollection, *, keep_serving: bool
) -> None:
    """Those that killed rebuilds left behind go too."""
    for index, body in engine.indices.get(index=f"{collection.alias}.*").items():
        meta = body["mappings"].get("_meta", {})
        is_ours = "format" in meta and meta.get("ledger") == collection.meta.get("ledger")
        if is_ours and not (keep_serving and collection.alias in body["aliases"]):
            engine.indices.delete(index=index)
