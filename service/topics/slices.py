"""Reading a whole collection in slices, which need no cursor and can go to any worker.

A slice is a range of sequence numbers in one shard. A write gives its record a higher number than
any before, so every addition, change and removal alters the count or the sum of some slice.
"""

from collections.abc import Iterator
from typing import NamedTuple

from service.backend import Backend
from service.catalogue.collection import Collection
from service.engine.client import Json
from service.engine.hits import Hit, Ranking, checked_search, rank
from service.engine.queries import EVERYTHING, within
from service.problems import Unavailable
from service.search.entries import BATCH, THREADS, Entry, Outdated, load_entries
from service.search.found import Found
from service.topics.scope import Scope

WIDTH = 1000  # sequence numbers in a slice
MAX_SLICES = 65_000  # just under the engine's limit on buckets


class Tally(NamedTuple):
    records: int = 0
    checksum: float = 0  # the sum of their sequence numbers

    @classmethod
    def of(cls, bucket: Json) -> "Tally":
        return cls(bucket["doc_count"], bucket["checksum"]["value"])


def checksum_of(field: str) -> Json:
    """The aggregation that `Tally.of` reads."""
    return {"checksum": {"sum": {"field": field}}}


def survey(backend: Backend, scope: Scope) -> dict[str, Tally]:
    """The records that everyone may see, by slice. The engine caches this until they change."""
    collection = scope.collection
    ranges = {"field": "_seq_no", "interval": WIDTH, "min_doc_count": 1}
    by_index = {
        "terms": {"field": "_index", "size": MAX_SLICES},
        "aggs": {"slices": {"histogram": ranges, "aggs": checksum_of("_seq_no")}},
    }
    body = {"size": 0, "query": within(EVERYTHING, collection.filter), "aggs": {"of": by_index}}
    tallies = {}
    for shard in range(scope.shards):
        reply = checked_search(backend.engine, collection, body, f"_shards:{shard}")
        # An alias with routing of its own reaches only some of the shards.
        for index in reply.get("aggregations", {}).get("of", {}).get("buckets", []):
            if (uuid := collection.uuids.get(index["key"])) is None:
                raise Unavailable("partial_results", "The collection has just moved. Try again.")
            for bucket in index["slices"]["buckets"]:
                tallies[f"{uuid}.{shard}.{int(bucket['key'])}"] = Tally.of(bucket)
    return tallies


def hits_in(backend: Backend, collection: Collection, key: str) -> list[Hit]:
    uuid, shard, start = key.split(".")
    indices = [name for name, each in collection.uuids.items() if each == uuid]
    if not indices:
        return []
    bounds = {"gte": int(start), "lt": int(start) + WIDTH}
    filters = [*collection.filter, {"terms": {"_index": indices}}, {"range": {"_seq_no": bounds}}]
    query = within(EVERYTHING, filters)
    return rank(backend.engine, collection, query, WIDTH, f"_shards:{shard}").hits


def as_source(collection: Collection, hits: list[Hit]) -> Found:
    return Found(collection, collection.filter, Ranking(len(hits), hits, []))


def read_batches(
    backend: Backend, collection: Collection, hits: list[Hit]
) -> Iterator[list[tuple[Hit, Entry]]]:
    """Through the vector cache, leaving out the records that have changed since they were found."""
    for start in range(0, len(hits), BATCH * THREADS):
        if batch := _read(backend, collection, hits[start : start + BATCH * THREADS]):
            yield batch


def _read(backend: Backend, collection: Collection, hits: list[Hit]) -> list[tuple[Hit, Entry]]:
    found = as_source(collection, hits)
    try:
        return list(zip(hits, load_entries(backend, found), strict=True))
    except Outdated:
        kept = [hits[p] for p in found.standing(backend, range(len(hits)), unchanged=True)]
        if len(kept) == len(hits):
            raise
        return _read(backend, collection, kept)
