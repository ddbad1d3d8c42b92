"""Stem counts from `_mtermvectors`, for stored records and for any text."""

from functools import lru_cache
from operator import attrgetter

import msgspec
from elasticsearch import Elasticsearch

from es_mappings import record_index
from service.engine.client import Json, replies_as
from service.problems import Unavailable

Counts = dict[str, int]

_frequency = attrgetter("term_freq")


class Analyzer(msgspec.Struct, frozen=True, array_like=True):
    """A text field of some index, through which the engine analyses text without storing it."""

    index: str
    field: str = "abstract"
    path: str = "abstract"
    builtin: str = ""  # used in place of the field's own analyzer
    creates: str = ""  # the language of the empty index to create, if it is missing


class _Term(msgspec.Struct, gc=False):
    term_freq: int


class _Vector(msgspec.Struct, gc=False):
    terms: dict[str, _Term]


class _Document(msgspec.Struct, gc=False, rename={"id": "_id", "version": "_version"}):
    id: str | None = None
    version: int = 0
    found: bool = False
    term_vectors: dict[str, _Vector] = {}
    error: Json | None = None

    def counts(self) -> dict[str, Counts]:
        return {
            field: dict(zip(vector.terms, map(_frequency, vector.terms.values()), strict=True))
            for field, vector in self.term_vectors.items()
        }


class _Reply(msgspec.Struct):
    docs: list[_Document]


def stored_counts(
    engine: Elasticsearch, index: str, ids: list[str]
) -> dict[str | None, tuple[int, dict[str, Counts]]]:
    """The version and the counts by field, of each record that still exists."""
    documents = _term_vectors(engine, index, {"ids": ids})  # naming the fields slows the engine
    _refuse_errors(documents, but="index_not_found_exception")
    return {d.id: (d.version, d.counts()) for d in documents if d.found}


def analyse(engine: Elasticsearch, analyzer: Analyzer, texts: list[str]) -> list[Counts]:
    if not texts:
        return []
    # An index with custom routing refuses a document without any, even an artificial one.
    options: Json = {"routing": "0"}
    if analyzer.builtin:
        options["per_field_analyzer"] = {analyzer.field: analyzer.builtin}
    docs = [{"doc": {analyzer.path: text}, **options} for text in texts]
    body = {"docs": docs, "fields": [analyzer.field]}
    documents = _term_vectors(engine, analyzer.index, body)
    if analyzer.creates and any(document.error for document in documents):
        _create_empty_index(engine, analyzer)
        documents = _term_vectors(engine, analyzer.index, body)
    _refuse_errors(documents)
    return [document.counts().get(analyzer.field, {}) for document in documents]


@lru_cache(maxsize=256)
def stems_of(engine: Elasticsearch, analyzer: Analyzer, text: str) -> tuple[str, ...]:
    return tuple(analyse(engine, analyzer, [text])[0]) if text.strip() else ()


def _term_vectors(engine: Elasticsearch, index: str, body: Json) -> list[_Document]:
    with replies_as(_Reply):
        response = engine.mtermvectors(
            index=index,
            **body,
            realtime=False,  # the default can force a refresh, and give a version after the hit's
            positions=False,
            offsets=False,
            payloads=False,
            field_statistics=False,
        )
    reply: _Reply = response.body
    return reply.docs


def _create_empty_index(engine: Elasticsearch, analyzer: Analyzer) -> None:
    body = record_index(analyzer.creates)
    body["settings"]["auto_expand_replicas"] = "0-1"
    # 400 means that another request made it first; its shard may still be starting.
    engine.options(ignore_status=400).indices.create(index=analyzer.index, **body)
    engine.cluster.health(index=analyzer.index, wait_for_active_shards=1)


def _refuse_errors(documents: list[_Document], but: str = "") -> None:
    for document in documents:
        if document.error and (kind := document.error.get("type")) != but:
            raise Unavailable(
                "engine_failed",
                f"The search engine gave no term vectors ({kind}). Try again shortly.",
            )
