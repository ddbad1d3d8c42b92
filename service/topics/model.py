"""The named topics and their centroids: found in a sample, and kept as one document."""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TypeVar

import msgspec
import numpy as np
from elasticsearch import Elasticsearch
from scipy.sparse import csr_array

import antheap
from antheap import Document, Plan, Topic
from antheap.retrieval import Centroids, fit_centroids
from service.backend import Backend
from service.catalogue.collection import Collection
from service.engine.analysis import stems_of
from service.engine.hits import MAX_HITS, rank
from service.engine.queries import within
from service.fingerprints import digest
from service.ingest import bulk
from service.problems import Conflict
from service.topics.indices import TopicIndex
from service.topics.replies import CollectionTopic
from service.topics.slices import read_batches

Progress = Callable[[float], None]
Node = TypeVar("Node")

MODEL_ID = "model"
SAMPLE_TERMS = 3_000_000  # over all its documents, so that a sample of books is a smaller one
READING = 0.8  # the share of the progress that goes to the sample's vectors
UNPLACED = Topic("Other topics", [], [], True, [], [], 0.0, (0.5, 0.5), [])


@dataclass(frozen=True)
class Model:
    topics: list[CollectionTopic]  # the last is the leftover group; sizes are the sample's
    centroids: Centroids  # for each topic, followed by its subtopics

    @cached_property
    def by_id(self) -> dict[str, CollectionTopic]:
        return {topic.id: topic for topic in _walk(self.topics, lambda topic: topic.clusters)}

    @cached_property
    def columns(self) -> dict[str, int]:
        return {topic_id: column for column, topic_id in enumerate(self.by_id)}

    def place(self, cosines: Sequence[float]) -> dict[str, float]:
        """A document's nearest topic, that one's nearest subtopic and so on, with its cosines."""
        path, choices = {}, self.topics
        while choices:
            # Backwards, so that a document like none of them goes to the leftover group.
            topic = max(reversed(choices), key=lambda each: cosines[self.columns[each.id]])
            path[topic.id], choices = cosines[self.columns[topic.id]], topic.clusters
        return path


class _Stored(msgspec.Struct):
    tree: list[CollectionTopic]
    threshold: float
    arrays: bytes  # in NumPy's .npz format


def empty_collection() -> Conflict:
    return Conflict("empty_collection", "The collection has no records to find topics in.")


def sample_size(algorithm: str) -> int:
    return min(MAX_HITS, antheap.ALGORITHMS[algorithm].max_size)


def train(backend: Backend, collection: Collection, plan: Plan, progress: Progress) -> Model:
    sample = _sample(backend, collection, sample_size(plan.algorithm), progress)
    ignored = stems_of(backend.engine, collection.analyzer, " ".join(plan.stop_words))
    topics = antheap.cluster(
        sample,
        replace(plan, ignored_stems=ignored),
        progress=lambda done: progress(READING + (1 - READING) * done),
    ).topics
    # Deeper ones rest on too few of the sample's documents to speak for the collection.
    topics = [
        replace(topic, subtopics=[replace(each, subtopics=[]) for each in topic.subtopics])
        for topic in topics
    ]
    if not topics[-1].other:
        topics.append(UNPLACED)
    groups = [topic.members for topic in _walk(topics, lambda topic: topic.subtopics)]
    return Model(_identified(topics, ""), fit_centroids(sample, groups, ignored))


def save_model(engine: Elasticsearch, index: TopicIndex, model: Model) -> None:
    centroids, weights, arrays = model.centroids, model.centroids.weights, io.BytesIO()
    np.savez(arrays, centroids.terms, centroids.idf, weights.data, weights.indices, weights.indptr)
    # 409: a worker that was given up for dead got there first, and rows may rest on its model.
    bulk.patient(engine).options(ignore_status=409).index(
        index=index.writer,
        id=MODEL_ID,
        document=msgspec.to_builtins(_Stored(model.topics, centroids.threshold, arrays.getvalue())),
        op_type="create",
        require_alias=True,
    )


def has_model(engine: Elasticsearch, index: TopicIndex) -> bool:
    reply = engine.options(ignore_status=404).get(index=index.name, id=MODEL_ID, source=False)
    return bool(reply.get("found"))


@lru_cache(maxsize=16)
def load_model(engine: Elasticsearch, index_name: str) -> Model:
    stored = msgspec.convert(engine.get(index=index_name, id=MODEL_ID)["_source"], _Stored)
    terms, idf, *weights = np.load(io.BytesIO(stored.arrays)).values()
    shape = len(idf), len(list(_walk(stored.tree, lambda topic: topic.clusters)))
    centroids = Centroids(terms, idf, csr_array(tuple(weights), shape), stored.threshold)
    return Model(stored.tree, centroids)


def _sample(
    backend: Backend, collection: Collection, size: int, progress: Progress
) -> list[Document]:
    shuffled = {"function_score": {"random_score": {"seed": 0, "field": "_seq_no"}}}
    hits = rank(backend.engine, collection, within(shuffled, collection.filter), size).hits
    sample: list[Document] = []
    terms = 0
    for batch in read_batches(backend, collection, hits):
        sample += (entry.document for _, entry in batch)
        terms += sum(len(entry.document.zones) for _, entry in batch)
        if terms >= SAMPLE_TERMS:
            break
        progress(READING * max(len(sample) / len(hits), terms / SAMPLE_TERMS))
    if not sample:
        raise empty_collection()
    return sample


def _identified(topics: list[Topic], parent_id: str) -> list[CollectionTopic]:
    """Ids are made from labels, so that a link outlives a rebuild that keeps the topic's name."""
    identified: dict[str, CollectionTopic] = {}
    for topic in topics:
        topic_id = digest(parent_id, topic.label)[:10]
        while topic_id in identified:
            topic_id = digest(topic_id)[:10]
        identified[topic_id] = CollectionTopic(
            id=topic_id,
            label=topic.label,
            phrases=topic.phrases,
            size=len(topic.members),
            other=topic.other,
            clusters=_identified(topic.subtopics, topic_id),
            cohesion=topic.cohesion,
            place=topic.place,
            terms=topic.terms,
        )
    return list(identified.values())


def _walk(nodes: list[Node], children: Callable[[Node], list[Node]]) -> Iterator[Node]:
    for node in nodes:
        yield node
        yield from _walk(children(node), children)
