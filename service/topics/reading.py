"""Browsing a collection's topics, and searching by them."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from elasticsearch import ApiError
from msgspec.structs import replace

from antheap import make_document
from antheap.retrieval import cosines, default_threshold, nearest_groups, vectorise
from service.access import Caller, open_collection
from service.backend import Backend
from service.catalogue.collection import Collection
from service.engine.hits import Ranking
from service.problems import Conflict, Forbidden, NotFound
from service.search.entries import analysed_zones
from service.search.found import Found
from service.search.replies import Failure, Hit, Job
from service.search.visit import DONE, NO_WORKER
from service.store.board import State
from service.topics import builds, steps
from service.topics.indices import Indices, TopicIndex, find_indices
from service.topics.model import Model, load_model
from service.topics.replies import CollectionTopic, CollectionTopics, Members, NearTopic, Retrieval
from service.topics.requests import MembersRequest, RetrievalRequest
from service.topics.rows import Rows
from service.topics.scope import Scope, find_scope
from service.topics.slices import WIDTH
from service.topics.wording import screened

Answer = TypeVar("Answer")

CATCH_UP_SECONDS = 2  # that a reader waits for the workers to place what has changed
CATCH_UP_RECORDS = 2 * WIDTH  # it does not wait for more
POLL_SECONDS = 0.1
MARKED_CHARS = 200  # of a query, whose words are marked in snippets


@dataclass(frozen=True)
class View:
    """The serving topics, checked against the collection just now."""

    collection: Collection
    model: Model
    rows: Rows
    pending: int
    state: State  # of catching up
    version: str  # of the visible records


def list_topics(backend: Backend, caller: Caller, name: str, wait: float) -> CollectionTopics:
    _check_access(backend, caller, name)
    deadline = time.monotonic() + wait
    while time.monotonic() < deadline and _indices(backend, name).building:
        time.sleep(POLL_SECONDS)
    return _despite_swap(lambda: _overview(backend, name))


def list_members(backend: Backend, caller: Caller, name: str, request: MembersRequest) -> Members:
    _check_access(backend, caller, name)
    return _despite_swap(lambda: _members(backend, _open(backend, name), request))


def search_by_topics(
    backend: Backend, caller: Caller, name: str, request: RetrievalRequest
) -> Retrieval:
    _check_access(backend, caller, name)
    return _despite_swap(lambda: _retrieve(backend, _open(backend, name), request))


def _check_access(backend: Backend, caller: Caller, name: str) -> None:
    open_collection(backend, caller, name)
    # Labels and terms come from every record, so no part of them is safe to show.
    if caller.restrict is not None and {} not in caller.restrict:
        raise Forbidden(
            "topics_restricted",
            "These topics describe the whole collection, and your token opens only a part of it.",
        )


def _despite_swap(answer: Callable[[], Answer]) -> Answer:
    try:
        return answer()
    except ApiError:  # an index that a rebuild has replaced gives 404, or 503 while it is deleted
        return answer()


def _overview(backend: Backend, name: str) -> CollectionTopics:
    scope, indices = find_scope(backend, name), _indices(backend, name)
    state = builds.last_state(backend, name)
    if indices.building:
        builds.watch(backend, name)
        state = state if state and not state.ended else State("queued")
    elif state and state.status != "failed":
        state = None
    index = indices.serving
    if index and scope.admits(index):
        view = _catch_up(backend, scope, index)
        topics = screened(backend, view.collection, view.model.topics, view.version)
        topics = _sized(topics, view.rows.sizes())
        job = _job(backend, name, indices.building or index, state or view.state)
        total = sum(topic.size for topic in topics)
        return CollectionTopics(job, index.meta["started"], total, view.pending, topics)
    if state is None:
        raise _no_topics(name)
    return CollectionTopics(_job(backend, name, indices.building, state), None, 0, 0, None)


def _members(backend: Backend, view: View, request: MembersRequest) -> Members:
    topic = view.model.by_id.get(request.topic)
    if topic is None:
        raise NotFound("unknown_topic", "topic: there is no such topic. List them again.")
    ranking = view.rows.members(topic.id, request.offset, request.limit)
    hits = _display(backend, view, ranking, "" if topic.other else topic.label)
    return Members(ranking.total, request.offset, view.pending, hits)


def _retrieve(backend: Backend, view: View, request: RetrievalRequest) -> Retrieval:
    """Paper 3, section IV."""
    model, analyzer, language = view.model, view.collection.analyzer, view.collection.language
    (zones,) = analysed_zones(backend, analyzer, language, [{"body": request.query}])
    vector = vectorise(model.centroids, [make_document("", "", zones, language)])
    sizes = view.rows.sizes()  # a topic whose records have all been withdrawn must not show
    topics = [replace(topic, clusters=[]) for topic in model.topics if topic.id in sizes]
    topics = screened(backend, view.collection, topics, view.version)
    closeness = cosines(model.centroids, vector)[0, [model.columns[t.id] for t in topics]]
    nearest = [(topics[i], closeness[i].item()) for i in nearest_groups(closeness, request.nearest)]
    ids, weights, threshold = [topic.id for topic, _ in nearest], vector.row(0), request.threshold
    if threshold is None:
        threshold = default_threshold(model.centroids, view.rows.best_cosine(ids, weights))
    ranking, counts = view.rows.similar(ids, weights, threshold, request.offset, request.limit)
    hits = _display(backend, view, ranking, request.query.strip()[:MARKED_CHARS])
    near = [
        NearTopic(t.id, t.label, round(cosine, 4), counts.get(t.id, 0)) for t, cosine in nearest
    ]
    return Retrieval(ranking.total, request.offset, view.pending, hits, threshold, near)


def _open(backend: Backend, name: str) -> View:
    scope, index = find_scope(backend, name), _indices(backend, name).serving
    if not (index and scope.admits(index)):
        raise _no_topics(name)
    return _catch_up(backend, scope, index)


def _catch_up(backend: Backend, scope: Scope, index: TopicIndex) -> View:
    name, state = scope.collection.name, DONE
    gaps, records, version = steps.find_gaps(backend, scope, index)
    if gaps:
        builds.watch(backend, name)
        try:
            queued = steps.queue_gaps(backend, name, index, gaps, is_serving=True)
        except Conflict as problem:
            queued, state = {}, State("failed", code=problem.code, message=problem.message)
        is_little = sum(gap.size for gap in gaps) <= CATCH_UP_RECORDS
        if is_little and backend.board.is_staffed("quick"):
            deadline = time.monotonic() + CATCH_UP_SECONDS
            done = {
                gap for work, gap in queued.items() if steps.is_done_by(backend, work, deadline)
            }
            gaps = [gap for gap in gaps if gap not in done]
    pending = sum(gap.wanted.records for gap in gaps)
    if pending and state is DONE:
        state = State("running", 1 - pending / records)
    rows = Rows(backend.engine, index, [gap.key for gap in gaps])
    model = load_model(backend.engine, index.name)
    return View(scope.collection, model, rows, pending, state, version)


def _sized(topics: list[CollectionTopic], sizes: dict[str, int]) -> list[CollectionTopic]:
    """Those that have members now, largest first and the leftover group last."""
    sized = [
        replace(topic, size=sizes[topic.id], clusters=_sized(topic.clusters, sizes))
        for topic in topics
        if topic.id in sizes
    ]
    return sorted(sized, key=lambda topic: (topic.other, -topic.size))


def _display(backend: Backend, view: View, ranking: Ranking, words: str) -> list[Hit]:
    found = Found(view.collection, view.collection.filter, ranking)
    return found.display(backend, range(len(found)), words)


def _job(backend: Backend, name: str, index: TopicIndex | None, state: State) -> Job:
    return Job(
        id=index.token if index else "",
        status="queued" if state.status == "outdated" else state.status,
        progress=round(state.progress, 3),
        url=f"/collections/{name}/topics",
        message=None if state.ended or backend.board.is_staffed("bulk") else NO_WORKER,
        error=Failure(state.code, state.message) if state.status == "failed" else None,
    )


def _indices(backend: Backend, name: str) -> Indices:
    return find_indices(backend.engine, backend.settings.namespace, name)


def _no_topics(name: str) -> NotFound:
    return NotFound(
        "no_topics",
        f"Collection {name!r} has no topics as it is now configured. "
        f"`antheap topics build --collection {name}` finds them.",
    )
