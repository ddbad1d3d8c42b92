"""Turns a validated request into a task: checks it, and runs its search."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import ValidationError

from antheap import Plan, check_plan
from service.access import Caller, open_collection
from service.backend import Backend
from service.catalogue.collection import Collection
from service.engine.client import Json
from service.engine.hits import rank
from service.engine.lucene import advanced_query
from service.engine.queries import EVERYTHING, filter_clauses, match_words, within
from service.fingerprints import CODE_VERSION, digest
from service.problems import Invalid, explain
from service.search.found import Found
from service.search.posted import Posted
from service.search.requests import (
    HITS_ALONE,
    Clustering,
    ClusterRequest,
    CompareRequest,
    Options,
    Searching,
    SearchRequest,
)
from service.search.tasks import Run, Task

MAX_COMPARED_DOCUMENTS = 60_000  # over all of a comparison's runs
MODE_FIELDS = {"keywords": ("title", "content", "author", "subject"), "simple": ("title", "author")}


@dataclass(frozen=True)
class Question:
    key: str  # the query key: equal for requests that must get the same answer
    look: Callable[[], Task]  # the task for the hits as they are now


def search_question(
    backend: Backend, caller: Caller, request: SearchRequest | CompareRequest, algorithm: str
) -> Question:
    collection, visible = open_collection(backend, caller, request.collection, request.restrict)
    key = digest(CODE_VERSION, request.model_dump_json(), algorithm, collection, visible)

    def look() -> Task:
        typed = typed_query(collection, request)
        query = within(
            typed or EVERYTHING, [*visible, *filter_clauses(collection, request.filters)]
        )
        # The same replicas each time, or tied hits could change places between polls.
        ranking = rank(backend.engine, collection, query, request.size, preference=key)
        runs = _search_runs(request, algorithm, collection, len(ranking.hits))
        source = Found(collection, visible, ranking, typed)
        compares = isinstance(request, CompareRequest)
        return Task(digest(key, ranking.hits), source, runs, compares, key)

    return Question(key, look)


def posted_task(backend: Backend, request: ClusterRequest, algorithm: str) -> Task:
    runs = []
    if algorithm != HITS_ALONE:
        plan = _plan(request, algorithm, request.options, request.language)
        runs.append(checked_run(plan, len(request.documents)))
    source = Posted.of(backend, request)
    shown = [(item.id, item.url) for item in source.items]
    asked = request.model_dump_json(exclude={"documents"})
    return Task(digest(CODE_VERSION, asked, algorithm, source.keys(), shown), source, runs)


def typed_query(collection: Collection, request: Searching) -> Json | None:
    if not request.query.strip():
        return None
    if request.mode == "advanced":
        return advanced_query(collection, request.query)
    return match_words(collection, request.query, MODE_FIELDS[request.mode])


def _search_runs(
    request: SearchRequest | CompareRequest, algorithm: str, collection: Collection, hits: int
) -> list[Run]:
    if isinstance(request, SearchRequest):
        options = {} if algorithm == HITS_ALONE else {algorithm: request.options}
        sizes = [hits]
    else:
        options = {name: request.options.get(name, {}) for name in request.algorithms}
        sizes = sorted({min(size, hits) for size in request.sizes})
    if len(options) * sum(sizes) > MAX_COMPARED_DOCUMENTS:
        raise Invalid(
            "too_costly",
            f"sizes: their sum times the algorithms may be {MAX_COMPARED_DOCUMENTS:,} at most.",
        )
    words = {"stop_words": collection.stop_words, "banned_labels": collection.banned_labels}
    merged = request.model_copy(update={k: [*v, *getattr(request, k)] for k, v in words.items()})
    plans = [_plan(merged, name, chosen, collection.language) for name, chosen in options.items()]
    return [checked_run(plan, size) for plan in plans for size in sizes]


def _plan(request: Clustering, algorithm: str, options: Options, language: str) -> Plan:
    return Plan(
        algorithm=algorithm,
        preset=request.preset,
        k=request.k,
        options=options,
        language=language,
        query=request.query,
        stop_words=tuple(request.stop_words),
        banned_labels=tuple(request.banned_labels),
    )


def checked_run(plan: Plan, size: int) -> Run:
    try:
        check_plan(plan, size)
    except ValidationError as error:
        raise Invalid("invalid_option", f"options: {explain(error)}") from None
    except ValueError as error:
        raise Invalid("invalid_option", str(error)) from None
    return Run(plan, size)
