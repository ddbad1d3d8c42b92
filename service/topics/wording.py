"""Keeps the words of records that have gone since the build out of the topics' names and terms."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from service.backend import Backend
from service.catalogue.collection import Collection
from service.engine.client import Json
from service.engine.queries import any_of, in_each, match, within
from service.fingerprints import CODE_VERSION, digest
from service.problems import Unavailable
from service.topics.replies import CollectionTopic

UNNAMED = "Unnamed topic"
BATCH = 250  # searches in one request


def screened(
    backend: Backend, collection: Collection, topics: list[CollectionTopic], version: str
) -> list[CollectionTopic]:
    """Without what no visible record says. `version` changes whenever the records do."""
    texts = sorted(set(_texts(topics)))
    key = f"unsaid:{digest(CODE_VERSION, collection, version, texts)}"
    (packed,) = backend.results.get([key])
    if packed is None:
        packed = msgspec.msgpack.encode(list(_unsaid(backend, collection, texts)))
        backend.results.put({key: packed})
    return _without(topics, msgspec.msgpack.decode(packed, type=set[str]))


def _texts(topics: Iterable[CollectionTopic]) -> Iterator[str]:
    for topic in topics:
        yield from (topic.label, *topic.phrases, *(term.word for term in topic.terms))
        yield from _texts(topic.clusters)


def _without(topics: list[CollectionTopic], unsaid: set[str]) -> list[CollectionTopic]:
    def reworded(topic: CollectionTopic) -> CollectionTopic:
        terms = [term for term in topic.terms if term.word not in unsaid]
        names = [n for n in (topic.label, *topic.phrases) if topic.other or n not in unsaid]
        label, *phrases = names or [terms[0].word if terms else UNNAMED]
        clusters = _without(topic.clusters, unsaid)
        return replace(topic, label=label, phrases=phrases, terms=terms, clusters=clusters)

    return list(map(reworded, topics))


def _unsaid(backend: Backend, collection: Collection, texts: list[str]) -> Iterator[str]:
    for start in range(0, len(texts), BATCH):
        batch = texts[start : start + BATCH]
        searches = [part for text in batch for part in ({}, _one_saying(collection, text))]
        replies = backend.engine.msearch(index=collection.index, searches=searches)["responses"]
        for text, reply in zip(batch, replies, strict=True):
            if "error" in reply or reply["timed_out"] or reply["_shards"]["failed"]:
                raise Unavailable("engine_failed", "The topics' names could not be checked.")
            if not reply["hits"]["total"]["value"]:
                yield text


def _one_saying(collection: Collection, text: str) -> Json:
    fields = [f for role in ("title", "content", "subject") for f in collection.searched[role]]
    as_words = match(fields, text, zero_terms_query="all")
    # A term that no record's opening spells is given as its stem, which must not be cut again.
    as_stem = in_each(fields, lambda field: {"term": {field.name: text}})
    query = within(any_of([as_words, as_stem]), collection.filter)
    return {"size": 0, "terminate_after": 1, "query": {"constant_score": {"filter": query}}}
