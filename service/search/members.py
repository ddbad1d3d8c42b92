"""A job's documents: a page of them at a time, and a term's weight in each."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from antheap import term_weights
from service.access import Caller, open_collection
from service.backend import Backend
from service.engine.analysis import stems_of
from service.problems import Conflict, Invalid, NotFound
from service.search import flow, tasks
from service.search.entries import Outdated, load_entries
from service.search.found import Found
from service.search.replies import Cluster, DocumentWeight, Page, TermWeights
from service.search.requests import Paging
from service.search.tasks import Outcome, Task
from service.search.tickets import load_ticket, lost_job


def unfinished_job() -> Conflict:
    return Conflict(
        "job_not_done",
        "The job has no topics. Poll it, or if it has failed or been cancelled, send it again.",
    )


def job_task(backend: Backend, caller: Caller, job_id: str) -> Task:
    """The task behind the job's last reply, under the caller's rights as they are now."""
    ticket = load_ticket(backend, caller, job_id)
    task = tasks.load_task(backend, ticket.task_id)
    if task is None:
        raise lost_job()
    if not (ticket.request and isinstance(task.source, Found)):
        return task
    name, restrict = ticket.request.collection, ticket.request.restrict
    collection, visible = open_collection(backend, caller, name, restrict)
    return replace(task, source=replace(task.source, collection=collection, visible=visible))


def finished_task(
    backend: Backend, caller: Caller, job_id: str, wait: float
) -> tuple[Task, Outcome]:
    """A job's task and topics, checked against the engine. Changed hits may take some `wait`."""
    flow.read_job(backend, caller, job_id, wait)
    task = job_task(backend, caller, job_id)
    outcome = tasks.load_outcome(backend, task.id) if task.runs else Outcome()
    if outcome is None:
        raise unfinished_job()
    return task, outcome


def all_clusters(clusters: Sequence[Cluster]) -> Iterator[Cluster]:
    """Each topic, followed by its subtopics."""
    for cluster in clusters:
        yield cluster
        yield from all_clusters(cluster.clusters)


def find_topic(outcome: Outcome, topic_id: str) -> Cluster:
    for cluster in all_clusters(outcome.clusters):
        if cluster.id == topic_id:
            return cluster
    raise NotFound("unknown_topic", "topic: the job has no such topic. Read the job again.")


def page_of_members(backend: Backend, caller: Caller, job_id: str, paging: Paging) -> Page:
    """Topics stay as the caller last saw them, but a withdrawn record drops out."""
    task = job_task(backend, caller, job_id)
    positions, label = list(range(len(task.source))), ""
    if paging.topic is not None:
        outcome = tasks.load_outcome(backend, task.id)
        if outcome is None:
            raise unfinished_job()
        topic = find_topic(outcome, paging.topic)
        positions, label = outcome.positions[topic.id], "" if topic.other else topic.label
    positions = task.source.standing(backend, positions, unchanged=False)
    shown = positions[paging.offset : paging.offset + paging.limit]
    return Page(len(positions), paging.offset, task.source.display(backend, shown, label))


def weights_of_term(
    backend: Backend, caller: Caller, job_id: str, word: str, wait: float
) -> TermWeights:
    """`word` is a stem from a topic's terms, or any one word."""
    task, outcome = finished_task(backend, caller, job_id, wait)
    if not task.runs:
        raise unfinished_job()
    known = {term.stem for cluster in all_clusters(outcome.clusters) for term in cluster.terms}
    stems = (word,) if word in known else stems_of(backend.engine, task.source.analyzer, word)
    if len(stems) != 1:
        raise Invalid("invalid_term", "term: give one word that is not a stop word.")
    try:
        entries = load_entries(backend, task.source)
    except Outdated:
        raise unfinished_job() from None
    plan = task.analysed_plan(backend, task.runs[0])
    weights = term_weights([entry.document for entry in entries], plan, stems[0])
    titles = (entry.title for entry in entries)
    return TermWeights(stems[0], list(map(DocumentWeight, task.ids(entries), titles, weights)))
