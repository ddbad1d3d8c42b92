"""The jobs behind /search, /cluster and /compare."""

from msgspec.structs import replace

import antheap
from service.backend import Backend
from service.search import tasks
from service.search.clusters import describe
from service.search.entries import Entry, Outdated, load_entries
from service.search.replies import Comparison
from service.search.tasks import Outcome, Run, Task
from service.timing import Stopwatch
from workers.jobs import Progress, job

FETCHING = 0.5  # the share of a job's progress that goes to its vectors


@job
def cluster_hits(backend: Backend, task_id: str, progress: Progress) -> None:
    watch = Stopwatch()
    with watch.time("vectors"):
        task, entries = _load(backend, task_id, progress)
    clustering = _run(
        backend, task, task.runs[0], entries, lambda done: progress(_after_fetching(done))
    )
    with watch.time("facets"):
        outcome = describe(clustering, entries, task.ids(entries))
    timings = watch.report(clustering.timings_ms)
    tasks.save(backend, task_id, outcome=replace(outcome, timings_ms=timings))


@job
def compare_algorithms(backend: Backend, task_id: str, progress: Progress) -> None:
    task, entries = _load(backend, task_id, progress)
    rows: list[Comparison] = []

    def advance(done: float) -> None:
        progress(_after_fetching((len(rows) + done) / len(task.runs)))

    for run in task.runs:
        clustering = _run(backend, task, run, entries[: run.size], advance)
        quality, agreement = clustering.quality, clustering.quality.agreement
        rows.append(
            Comparison(
                algorithm=run.plan.algorithm,
                documents=run.size,
                topics=sum(not topic.other for topic in clustering.topics),
                time_ms=round(clustering.timings_ms.get("cluster", 0.0), 2),
                variance=quality.variance,
                sse=quality.sse,
                accuracy=agreement.accuracy if agreement else None,
                ari=agreement.ari if agreement else None,
            )
        )
    tasks.save(backend, task_id, outcome=Outcome(clustered=len(entries), comparison=rows))


def _load(backend: Backend, task_id: str, progress: Progress) -> tuple[Task, list[Entry]]:
    task = tasks.load_task(backend, task_id)
    if task is None:  # evicted while it waited; the caller's next poll stores it again
        raise Outdated
    return task, load_entries(backend, task.source, lambda done: progress(FETCHING * done))


def _run(
    backend: Backend, task: Task, run: Run, entries: list[Entry], progress: Progress
) -> antheap.Clustering:
    classes = [entry.category or None for entry in entries]
    return antheap.cluster(
        [entry.document for entry in entries],
        task.analysed_plan(backend, run),
        classes if any(classes) else None,
        progress,
    )


def _after_fetching(done: float) -> float:
    return FETCHING + (1 - FETCHING) * done
