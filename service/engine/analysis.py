"""Stem counts from `_mtermvectors`, for stored records and for any text."""

from functools import lru_cache
from operator import itemgetter

import msgspec
from elasticsearch import Elasticsearch

from es_mappings import record_index
from service.engine.client import Json
from service.problems import Unavailable

Counts = dict[str, int]

_frequency = itemgetter("term_freq")


class Analyzer(msgspec.Struct, frozen=True, array_like=True):
    """A text field of some index, through which the engine analyses text without storing it."""

    index: str
    field: str = "abstract"
    path: str = "abstract"
    builtin: str = ""  # used in place of the field's own analyzer
    creates: str = ""  # the language of the empty index to create, if it is missing


def stored_counts(
    engine: Elasticsearch, index: str, ids: list[str], fields: list[str]
) -> dict[str, tuple[int, dict[str, Counts]]]:
    """The version and the counts by field, of each record that still exists."""
    documents = _term_vectors(engine, index, {"ids": ids}, fields)
    _refuse_errors([d for d in documents if not _index_is_missing(d)])
    return {d["_id"]: (d["_version"], _counts(d)) for d in documents if d.get("found")}


def analyse(engine: Elasticsearch, analyzer: Analyzer, texts: list[str]) -> list[Counts]:
    if not texts:
        return []
    # An index with custom routing refuses a document without any, even an artificial one.
    options: Json = {"routing": "0"}
    if analyzer.builtin:
        options["per_field_analyzer"] = {analyzer.field: analyzer.builtin}
    body = {"docs": [{"doc": {analyzer.path: text}, **options} for text in texts]}
    documents = _term_vectors(engine, analyzer.index, body, [analyzer.field])
    if analyzer.creates and any("error" in document for document in documents):
        _create_empty_index(engine, analyzer)
        documents = _term_vectors(engine, analyzer.index, body, [analyzer.field])
    _refuse_errors(documents)
    return [_counts(document).get(analyzer.field, {}) for document in documents]


@lru_cache(maxsize=256)
def stems_of(engine: Elasticsearch, analyzer: Analyzer, text: str) -> tuple[str, ...]:
    return tuple(analyse(engine, analyzer, [text])[0]) if text.strip() else ()


def _term_vectors(engine: Elasticsearch, index: str, body: Json, fields: list[str]) -> list[Json]:
    reply = engine.mtermvectors(
        index=index,
        **body,
        fields=fields,
        realtime=False,  # the default can force a refresh, and return a newer version than the hit
        positions=False,
        offsets=False,
        payloads=False,
        field_statistics=False,
    )
    documents: list[Json] = reply["docs"]
    return documents


def _counts(document: Json) -> dict[str, Counts]:
    return {
        field: dict(zip(vector["terms"], map(_frequency, vector["terms"].values()), strict=True))
        for field, vector in document.get("term_vectors", {}).items()
    }


def _create_empty_index(engine: Elasticsearch, analyzer: Analyzer) -> None:
    body = record_index(analyzer.creates)
    body["settings"]["auto_expand_replicas"] = "0-1"
    # 400 means that another request made it first; its shard may still be starting.
    engine.options(ignore_status=400).indices.create(index=analyzer.index, **body)
    engine.cluster.health(index=analyzer.index, wait_for_active_shards=1)


def _index_is_missing(document: Json) -> bool:
    return bool(document.get("error", {}).get("type") == "index_not_found_exception")


def _refuse_errors(documents: list[Json]) -> None:
    for document in documents:
        if "error" in document:
            raise Unavailable(
                "engine_failed",
                f"The search engine gave no term vectors ({document['error'].get('type')}). "
                "Try again shortly.",
            )
