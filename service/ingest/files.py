"""Brings a collection into line with files and folders."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from elasticsearch import Elasticsearch
from msgspec.structs import replace

from service.ingest.collections import OwnCollection
from service.ingest.extraction import MAX_SECONDS, Task, extract
from service.ingest.finding import Found, KnownFiles, find_files, is_gone, path_of, states_under
from service.ingest.ledger import FileState, Ledger, Tally
from service.ingest.report import Progress, Report
from service.ingest.writer import Origin, Writer, writing

CHECKPOINT_SECONDS = 5  # how much finished work a killed run may have to repeat
FILES_PER_PLAN = 100
FEW_RECORDS = 20  # a file may lose this many, even if they are all that it had


class Job(NamedTuple):
    origin: Origin
    state: FileState
    file: Found
    offset: int  # bytes in the files before it


def index_files(
    engine: Elasticsearch,
    collection: OwnCollection,
    paths: Sequence[Path],
    *,
    mapping: Mapping[str, str] = {},
    force: bool = False,
    prune: bool = False,
    max_seconds: float = MAX_SECONDS,
    progress: Progress = lambda *_: None,
) -> Report:
    """`force` reads unchanged files too; `prune` drops the records of files that are gone."""
    ledger = Ledger(engine, collection)
    known = KnownFiles(ledger.load(FileState))
    recipe = f"{version('antheap')} {sorted(mapping.items())}"
    with writing(engine, collection) as writer:
        files = find_files(paths, writer.report)
        total = sum(file.size for file in files)
        jobs = _plan(files, known, ledger, writer.report, None if force else recipe)
        tasks = ((job, Task(job.file.path, job.origin.key, mapping, max_seconds)) for job in jobs)
        finished: list[Job] = []
        checkpoint = time.monotonic()
        with closing(extract(tasks)) as chunks:
            for job, chunk in chunks:
                for entry in chunk.entries:
                    writer.add_distinct(job.origin, entry)
                position = job.file.size if chunk.is_last else chunk.position
                progress(job.offset + position, total, f"{writer.report.records.total():,} records")
                if chunk.is_last:
                    finished.append(job)
                if finished and time.monotonic() > checkpoint + CHECKPOINT_SECONDS:
                    _settle(finished, writer, ledger, recipe)
                    finished, checkpoint = [], time.monotonic()
        _settle(finished, writer, ledger, recipe)
        if prune:
            gone = filter(is_gone, states_under(known.by_uri.values(), paths))
            drop_files(list(gone), writer, ledger)
    return writer.report


def drop_files(states: Sequence[FileState], writer: Writer, ledger: Ledger) -> None:
    ledger.save(replace(state, read_with="") for state in states)
    for state in states:
        writer.release_rest(Origin(state.key, str(path_of(state))))
    writer.flush()
    ledger.forget(state for state in states if not writer.report.failed[str(path_of(state))])


def _plan(
    files: Sequence[Found], known: KnownFiles, ledger: Ledger, report: Report, recipe: str | None
) -> Iterator[Job]:
    """The files that were not already read whole with `recipe`. None starts every file afresh."""
    offset = 0
    for start in range(0, len(files), FILES_PER_PLAN):
        jobs, changed = [], []
        for file in files[start : start + FILES_PER_PLAN]:
            offset += file.size
            try:
                before, state = known.recognise(file)
            except OSError as error:
                report.fail(str(file.path), f"cannot be read: {error.strerror}")
                continue
            if state.read_with == recipe:
                report.files_skipped += 1
            else:
                state = replace(state, read_with="", tally=state.tally if recipe else None)
                origin = Origin(state.key, str(file.path), is_new=before is None)
                jobs.append(Job(origin, state, file, offset - file.size))
            if state != before:
                changed.append(state)
        ledger.save(changed)  # before any record, so that a killed run leaves them marked unread
        yield from jobs


def _settle(jobs: Sequence[Job], writer: Writer, ledger: Ledger, recipe: str) -> None:
    """Remove what has left the files, and note how they were read."""
    writer.flush()
    report = writer.report
    report.files_read += len(jobs)
    for job in jobs:
        name = job.origin.name
        if name in report.broken or not (missing := sum(1 for _ in writer.rest(job.origin))):
            continue
        if doubt := _doubt(job.state.tally, missing, report.failed[name]):
            advice = f"Its {missing:,} missing records were kept; --force removes them"
            report.fail(name, f"{doubt}. {advice}")
        else:
            writer.release_rest(job.origin)
    writer.flush()

    def settled(job: Job) -> FileState:
        tally = Tally(report.supplied[job.origin.name], report.failed[job.origin.name])
        return replace(job.state, read_with="" if tally.bad else recipe, tally=tally)

    ledger.save(settled(job) for job in jobs if job.origin.name not in report.broken)


def _doubt(before: Tally | None, missing: int, bad: int) -> str:
    """Why the records that are missing from a file may not have been meant to go."""
    if before and bad > before.bad:
        return "has more bad records than before"
    if before and missing > max(FEW_RECORDS, before.good / 2):
        return "has lost most of its records, as if cut short or overwritten by another export"
    return ""
