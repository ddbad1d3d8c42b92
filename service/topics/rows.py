"""A row for each record: its topics and its vector, by which the engine counts and ranks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from heapq import nlargest
from operator import itemgetter

import msgspec
from elasticsearch import Elasticsearch

from antheap.retrieval import cosines, vectorise
from service.backend import Backend
from service.catalogue.collection import Collection
from service.engine.client import Json
from service.engine.hits import Hit, Ranking
from service.ingest import bulk
from service.problems import Unavailable
from service.search.entries import Entry
from service.topics.indices import TopicIndex
from service.topics.model import Model, Progress, load_model
from service.topics.slices import MAX_SLICES, WIDTH, Tally, checksum_of, hits_in, read_batches

LEAST_WEIGHT = 1e-6  # the engine takes only positive ones
MAX_TERMS = 1000  # of a query, under the engine's limit on clauses

_COUNTS: Json = {"aggs": {"topics": {"terms": {"field": "topics", "size": MAX_SLICES}}}}


@dataclass(frozen=True)
class Rows:
    """An index's rows, less those of slices that may hold a withdrawn record."""

    engine: Elasticsearch
    index: TopicIndex
    stale: list[str]

    def sizes(self) -> dict[str, int]:
        """By topic id."""
        return _sizes(self._search({}, {"size": 0} | _COUNTS))

    def members(self, topic_id: str, offset: int, limit: int) -> Ranking:
        query = {"must": _feature("closeness", topic_id, 1)}
        return _ranking(self._search(query, _page(offset, limit)))

    def similar(
        self,
        topic_ids: list[str],
        vector: Mapping[int, float],
        threshold: float,
        offset: int,
        limit: int,
    ) -> tuple[Ranking, dict[str, int]]:
        """Members at cosine `threshold` or more to a unit vector, and how many each topic has."""
        query = _like(topic_ids, vector) | {"minimum_should_match": int(threshold > 0)}
        reply = self._search(query, _page(offset, limit) | {"min_score": threshold} | _COUNTS)
        return _ranking(reply), _sizes(reply)

    def best_cosine(self, topic_ids: list[str], vector: Mapping[int, float]) -> float:
        query = _like(topic_ids, vector) | {"minimum_should_match": 1}
        return self._search(query, {"size": 1})["hits"]["max_score"] or 0.0

    def _search(self, clauses: Json, body: Json) -> Json:
        query = {"bool": clauses | {"must_not": {"terms": {"slice": self.stale}}}}
        return _search(self.engine, self.index, body | {"query": query})


def tally_rows(engine: Elasticsearch, index: TopicIndex) -> dict[str, Tally]:
    """As `survey` gave it when the rows were written."""
    slices = {"terms": {"field": "slice", "size": MAX_SLICES}, "aggs": checksum_of("seq_no")}
    reply = _search(engine, index, {"size": 0, "aggs": {"slices": slices}})
    return {b["key"]: Tally.of(b) for b in reply["aggregations"]["slices"]["buckets"]}


def update_rows(
    backend: Backend, collection: Collection, index: TopicIndex, key: str, progress: Progress
) -> None:
    """Makes one slice's rows match its records. It can be repeated, and stopped at any point."""
    engine, model = bulk.patient(backend.engine), load_model(backend.engine, index.name)
    held = _held(engine, index, key)
    hits = hits_in(backend, collection, key)
    gone = held.difference(hit.seq_no for hit in hits)
    _write(engine, index, (bulk.action("delete", f"{key}.{seq_no}") for seq_no in gone))
    new = [hit for hit in hits if hit.seq_no not in held]
    done = 0
    for batch in read_batches(backend, collection, new):
        _write(engine, index, _rows(model, key, batch))
        done += len(batch)
        progress(done / len(new))
    engine.indices.refresh(index=index.name)


def _held(engine: Elasticsearch, index: TopicIndex, key: str) -> set[int]:
    numbers = {"numbers": {"terms": {"field": "seq_no", "size": WIDTH}}}
    reply = _search(engine, index, {"size": 0, "query": {"term": {"slice": key}}, "aggs": numbers})
    return {bucket["key"] for bucket in reply["aggregations"]["numbers"]["buckets"]}


def _rows(model: Model, key: str, batch: list[tuple[Hit, Entry]]) -> Iterator[bytes]:
    vectors = vectorise(model.centroids, [entry.document for _, entry in batch])
    similarities = cosines(model.centroids, vectors)
    for position, (hit, _) in enumerate(batch):
        path = model.place(similarities[position].tolist())
        row = {
            "slice": key,
            "seq_no": hit.seq_no,
            "hit": hit,
            "topics": list(path),
            "closeness": {topic: max(cosine, LEAST_WEIGHT) for topic, cosine in path.items()},
            "terms": vectors.row(position),
        }
        yield bulk.action("index", f"{key}.{hit.seq_no}", msgspec.json.encode(row))


def _write(engine: Elasticsearch, index: TopicIndex, actions: Iterable[bytes]) -> None:
    for batch in bulk.batches(actions):
        if any(reply.error for reply in bulk.send(engine, index.writer, batch, alias=True)):
            raise Unavailable("engine_failed", "The search engine refused to store the topics.")


def _search(engine: Elasticsearch, index: TopicIndex, body: Json) -> Json:
    reply: Json = engine.search(
        index=index.name, body=body, allow_partial_search_results=False
    ).body
    return reply


def _like(topic_ids: list[str], vector: Mapping[int, float]) -> Json:
    """Scores the topics' members by their dot product with `vector`."""
    heaviest = nlargest(MAX_TERMS, vector.items(), key=itemgetter(1))
    return {
        "filter": {"terms": {"topics": topic_ids}},
        "should": [_feature("terms", term, weight) for term, weight in heaviest],
    }


def _feature(field: str, name: object, factor: float) -> Json:
    """Scores a row by its weight for `name`, times `factor`."""
    return {"rank_feature": {"field": f"{field}.{name}", "linear": {}, "boost": factor}}


def _page(offset: int, limit: int) -> Json:
    order = ["_score", "slice", "seq_no"]  # ties must not move between pages
    return {"from": offset, "size": limit, "sort": order, "track_total_hits": True}


def _ranking(reply: Json) -> Ranking:
    rows = reply["hits"]["hits"]
    hits = [Hit(*row["_source"]["hit"]) for row in rows]
    return Ranking(reply["hits"]["total"]["value"], hits, [round(r["sort"][0], 4) for r in rows])


def _sizes(reply: Json) -> dict[str, int]:
    return {b["key"]: b["doc_count"] for b in reply["aggregations"]["topics"]["buckets"]}
