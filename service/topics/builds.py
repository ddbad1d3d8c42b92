"""Starting a build, moving it on, and saying how far it is.

A build is under way for as long as its index has the alias that says so. Redis only notes which
collections the workers should look at, and the progress or the failure to report.
"""

from contextlib import suppress

import msgspec
from elasticsearch import AuthorizationException

from antheap import Plan
from service.access import OPERATOR, Caller, is_unguarded, open_collection
from service.backend import Backend
from service.engine.hits import rank
from service.engine.queries import EVERYTHING, within
from service.problems import Conflict, Forbidden, NotFound, Problem
from service.search.questions import checked_run
from service.store.board import STATE_SECONDS, State
from service.topics import steps
from service.topics.indices import (
    TopicIndex,
    collections_with_topics,
    create_index,
    discard,
    find_indices,
    nowhere_to_write,
    publish,
)
from service.topics.model import empty_collection, has_model, sample_size
from service.topics.requests import BuildChoice, BuildRequest
from service.topics.scope import Scope, collection_changed, find_scope

TRAINING = 0.3  # the share of a build's progress that goes to its sample
# Left to itself, an algorithm sorts a large sample into a few topics, too broad for any name.
LARGE_SAMPLE = 5000
TOPIC_SIZE = 500
ROUND_SECONDS = 30  # between looks at all the topics, which nobody need have asked for


def start_build(
    backend: Backend, caller: Caller, name: str, algorithm: str, request: BuildRequest
) -> None:
    """Joins a build that is under way with the same plan, and replaces one with another."""
    open_collection(backend, caller, name)
    if not (caller.trusted or is_unguarded(backend.settings, backend.config)):
        raise Forbidden("trusted_key_required", "Only a trusted API key may build topics.")
    engine, namespace, scope = backend.engine, backend.settings.namespace, find_scope(backend, name)
    plan = _checked_plan(backend, scope, algorithm, request)
    running = find_indices(engine, namespace, name).building
    if running and scope.admits(running) and plan_of(running) == plan:
        return
    backend.redis.unlink(_state_key(backend, name))
    if running:
        discard(engine, running)
    create_index(engine, namespace, name, scope.meta | {"plan": msgspec.to_builtins(plan)})
    watch(backend, name)


def build_if_missing(backend: Backend, name: str) -> None:
    scope = find_scope(backend, name)
    indices = find_indices(backend.engine, backend.settings.namespace, name)
    if not any(index and scope.admits(index) for index in (indices.serving, indices.building)):
        start_build(backend, OPERATOR, name, BuildChoice().cluster, BuildRequest())


def plan_of(index: TopicIndex) -> Plan:
    return msgspec.convert(index.meta["plan"], Plan)


def last_state(backend: Backend, name: str) -> State | None:
    """Of the build under way, or of the last one if it failed."""
    packed = backend.redis.get(_state_key(backend, name))
    return msgspec.msgpack.decode(packed, type=State) if isinstance(packed, bytes) else None


def watch(backend: Backend, *names: str) -> None:
    """Has the workers `advance` these collections until nothing is left to do."""
    if names:
        backend.redis.sadd(backend.key("topics", "watched"), *names)


def watched(backend: Backend) -> list[str]:
    # The round also finds the builds that a restart of Redis has forgotten.
    if backend.redis.set(backend.key("topics", "round"), 1, nx=True, ex=ROUND_SECONDS):
        watch(backend, *collections_with_topics(backend.engine, backend.settings.namespace))
    names = backend.redis.smembers(backend.key("topics", "watched"))
    return sorted(name.decode() for name in names if isinstance(name, bytes))


def advance(backend: Backend, name: str) -> None:
    """Queues a collection's next steps, or ends its build. It is safe to call at any time."""
    if not _has_more(backend, name):
        backend.redis.srem(backend.key("topics", "watched"), name)
        if _has_more(backend, name):  # a build that started just now must not be forgotten
            watch(backend, name)


def _has_more(backend: Backend, name: str) -> bool:
    engine, namespace = backend.engine, backend.settings.namespace
    # Topics that cannot catch up are left for the next round. Their readers are told why.
    with suppress(Conflict, NotFound):
        indices = find_indices(engine, namespace, name)
        for index in indices.retired:
            discard(engine, index)
        if building := indices.building:
            try:
                if not _build(backend, find_scope(backend, name), building):
                    publish(engine, building, indices.serving)
            except (Conflict, NotFound) as problem:
                _fail(backend, name, building, problem)
            except AuthorizationException as refusal:
                _fail(backend, name, building, nowhere_to_write(namespace, refusal))
            return True
        if indices.serving and (scope := find_scope(backend, name)).admits(indices.serving):
            gaps, *_ = steps.find_gaps(backend, scope, indices.serving)
            return bool(steps.queue_gaps(backend, name, indices.serving, gaps, is_serving=True))
    return False


def _build(backend: Backend, scope: Scope, index: TopicIndex) -> bool:
    """Whether there is more to do. Raises Conflict if the build cannot go on."""
    name = scope.collection.name
    if not scope.admits(index):
        raise collection_changed()
    if not has_model(backend.engine, index):
        training = steps.queue_training(backend, name, index)
        if training and training.status == "running":
            _report(backend, name, State("running", TRAINING * training.progress))
        return True
    gaps, records, _ = steps.find_gaps(backend, scope, index)
    # A collection that is being written to is never matched exactly.
    if all(gap.held.records and gap.size <= steps.QUICK_RECORDS for gap in gaps):
        return False
    steps.queue_gaps(backend, name, index, gaps, is_serving=False)
    placed = max(0, 1 - sum(gap.size for gap in gaps) / max(records, 1))
    _report(backend, name, State("running", TRAINING + (1 - TRAINING) * placed))
    return True


def _fail(backend: Backend, name: str, index: TopicIndex, problem: Problem) -> None:
    _report(backend, name, State("failed", code=problem.code, message=problem.message))
    discard(backend.engine, index)


def _checked_plan(backend: Backend, scope: Scope, algorithm: str, request: BuildRequest) -> Plan:
    collection = scope.collection
    records = rank(backend.engine, collection, within(EVERYTHING, collection.filter), 0).total
    if not records:
        raise empty_collection()
    size = min(records, sample_size(algorithm))
    plan = Plan(
        algorithm=algorithm,
        preset=request.preset,
        k=request.k or (size // TOPIC_SIZE if size >= LARGE_SAMPLE else None),
        options=request.options,
        language=collection.language,
        stop_words=tuple(collection.stop_words),
        banned_labels=tuple(collection.banned_labels),
    )
    return checked_run(plan, size).plan


def _report(backend: Backend, name: str, state: State) -> None:
    backend.redis.set(_state_key(backend, name), msgspec.msgpack.encode(state), ex=STATE_SECONDS)


def _state_key(backend: Backend, name: str) -> str:
    return backend.key("topics", "state", name)
