"""Searches that give which records match, and searches that fetch known records."""

from collections.abc import Sequence
from typing import TypedDict

import msgspec
from elasticsearch import ApiError, Elasticsearch, NotFoundError

from service.catalogue.collection import Collection
from service.catalogue.lookup import unknown_collection
from service.engine.client import Json, replies_as
from service.engine.queries import within
from service.problems import Invalid, Unavailable

MAX_HITS = 10_000  # the engine's result window

RecordKey = tuple[str, str, str]


class Hit(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """One version of one record."""

    id: str
    index: str
    routing: str
    primary_term: int
    seq_no: int
    version: int  # stands in where an index has no sequence numbers; 0 in our own

    @property
    def record(self) -> RecordKey:
        """Its identity, whatever its version. Our own records keep theirs through a rebuild."""
        return self.id, self.routing, self.index if self.version else ""


class Ranking(msgspec.Struct, frozen=True):
    total: int
    hits: list[Hit]
    scores: list[float]


class _SortedHit(msgspec.Struct, gc=False):
    sort: tuple[float, str | None]
    index: str = msgspec.field(name="_index")
    term: int = msgspec.field(name="_primary_term")
    seq_no: int = msgspec.field(name="_seq_no")


class _SortedHits(msgspec.Struct):
    total: Json
    hits: list[_SortedHit]


class _SortedReply(TypedDict):
    timed_out: bool
    _shards: Json
    hits: _SortedHits


def checked_search(
    engine: Elasticsearch, collection: Collection, body: Json, preference: str | None = None
) -> Json:
    """The engine's whole reply, never a partial one."""
    try:
        reply: Json = engine.search(index=collection.index, body=body, preference=preference).body
    except NotFoundError:
        raise unknown_collection(collection.name) from None
    except ApiError as error:  # its message may name indices and fields
        if "too_many_" in str(error.body) and "clauses" in str(error.body):
            raise Invalid("query_too_complex", "query: it has too many words.") from error
        if error.status_code != 400:
            raise
        raise Invalid(
            "query_rejected",
            "The search engine could not run this. Check the query, and the filters' values.",
        ) from error
    if reply["timed_out"] or reply["_shards"]["failed"] or _shards_missing(reply["_shards"]):
        raise Unavailable(
            "partial_results", "Part of the collection did not answer. Try again shortly."
        )
    return reply


def rank(
    engine: Elasticsearch,
    collection: Collection,
    query: Json,
    size: int,
    preference: str | None = None,
    **more: object,
) -> Ranking:
    """The top hits' identities, with none of their text."""
    body = {"query": query, "size": size, "track_total_hits": True, **_versions(collection), **more}
    if collection.own:
        # Reading even _id from stored fields costs several times the search itself.
        by_id = {"stored_fields": "_none_", "sort": ["_score", "id"]}
        with replies_as(_SortedReply):
            top: _SortedHits = checked_search(engine, collection, body | by_id, preference)["hits"]
        hits = [Hit(h.sort[1], h.index, "", h.term, h.seq_no, 0) for h in top.hits if h.sort[1]]
        if len(hits) == len(top.hits):  # else another program wrote a record, with no id field
            return Ranking(top.total["value"], hits, [hit.sort[0] for hit in top.hits])
    found = checked_search(engine, collection, body | {"_source": False}, preference)["hits"]
    hits = [identify(collection, hit) for hit in found["hits"]]
    return Ranking(found["total"]["value"], hits, [hit["_score"] for hit in found["hits"]])


def standing(
    engine: Elasticsearch, collection: Collection, visible: list[Json], hits: Sequence[Hit]
) -> set[Hit]:
    """The present versions of those records that the caller may still see."""
    return set(rank(engine, collection, _among(hits, visible), _room(hits)).hits)


def fetch(
    engine: Elasticsearch,
    collection: Collection,
    visible: list[Json],
    hits: Sequence[Hit],
    body: Json,
) -> dict[Hit, Json]:
    """The engine's hit for the present version of each record that is still visible."""
    body = {"query": _among(hits, visible), "size": _room(hits), "version": True, **body}
    found = checked_search(engine, collection, body | _versions(collection))["hits"]["hits"]
    return {identify(collection, hit): hit for hit in found}


def identify(collection: Collection, hit: Json) -> Hit:
    routing, version = hit.get("_routing", ""), 0 if collection.own else hit["_version"]
    return Hit(hit["_id"], hit["_index"], routing, hit["_primary_term"], hit["_seq_no"], version)


def _versions(collection: Collection) -> Json:
    return {"seq_no_primary_term": True} | ({} if collection.own else {"version": True})


def _among(hits: Sequence[Hit], visible: list[Json]) -> Json:
    return within({"ids": {"values": [hit.id for hit in hits]}}, visible)


def _room(hits: Sequence[Hit]) -> int:
    """One id may stand in several indices, or under several routing values."""
    return min(MAX_HITS, 100 + 8 * len(hits))


def _shards_missing(shards: Json) -> bool:
    # An unassigned shard is counted in the total, but not always among the failures.
    return bool(shards["successful"] < shards["total"])
