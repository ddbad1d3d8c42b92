"""Describes what a caller can choose from."""

from contextlib import suppress
from typing import Any

from msgspec import Struct

from antheap import ALGORITHMS
from es_mappings import languages
from service.access import Caller, open_collection
from service.backend import Backend
from service.engine.hits import rank
from service.engine.queries import EVERYTHING, within
from service.problems import Invalid, NotFound


class CollectionSummary(Struct):
    name: str
    language: str
    documents: int  # that this caller may see
    filters: list[str]


class Collections(Struct):
    collections: list[CollectionSummary]


class AlgorithmSummary(Struct):
    name: str
    summary: str
    max_size: int
    options: dict[str, Any]  # each one's JSON Schema, with the tuned preset's value as its default
    paper: dict[str, Any]  # where the paper preset differs


class Algorithms(Struct):
    algorithms: list[AlgorithmSummary]
    languages: dict[str, str]


def list_collections(backend: Backend, caller: Caller) -> Collections:
    summaries = []
    for name in backend.catalogue.names():
        # Not this caller's, deleted just now, or without a field that the caller's token names.
        with suppress(NotFound, Invalid):
            collection, visible = open_collection(backend, caller, name)
            total = rank(backend.engine, collection, within(EVERYTHING, visible), size=0).total
            filters = list(collection.filters)
            summaries.append(CollectionSummary(name, collection.language, total, filters))
    return Collections(summaries)


def list_algorithms() -> Algorithms:
    summaries = [
        AlgorithmSummary(
            name, a.summary, a.max_size, a.options.model_json_schema()["properties"], dict(a.paper)
        )
        for name, a in ALGORITHMS.items()
    ]
    return Algorithms(summaries, {code: each.name for code, each in languages().items()})
