"""Brings a collection into line with an OAI-PMH repository."""

from collections.abc import Iterator

from elasticsearch import Elasticsearch
from msgspec.structs import replace

from service.ingest.collections import OwnCollection
from service.ingest.documents import prepare, short_hash
from service.ingest.ledger import HarvestState, Ledger
from service.ingest.report import Progress, Report
from service.ingest.repository import Page, Refusal, Repository
from service.ingest.writer import Origin, writing
from service.problems import Problem, Unavailable


def harvest_repository(
    engine: Elasticsearch,
    collection: OwnCollection,
    repository: Repository,
    *,
    set_spec: str = "",
    prefix: str = "oai_dc",
    full: bool = False,
    progress: Progress = lambda *_: None,
) -> Report:
    """Load what changed since the last harvest, or carry on with one that was interrupted.

    `full` starts over. Without a set, it also removes records that vanished unannounced.
    """
    ledger = Ledger(engine, collection)
    state = HarvestState(repository.url, set_spec, prefix)
    if not full:
        state = next((old for old in ledger.load(HarvestState) if old.key == state.key), state)
    origin = Origin.named(repository.url)
    received = 0
    with writing(engine, collection) as writer:
        for page, after in _pages(repository, state, writer.report):
            for entry in prepare(page.entries):
                writer.add(origin, entry)
            writer.flush()
            ledger.save([after])  # only now, so that a killed run repeats the page
            received += len(page.entries)
            progress(received, page.total, "")
        # An empty answer is likelier a fault than a repository that withdrew everything.
        if full and not set_spec and received and not writer.report.failed:
            writer.release_rest(origin)
    return writer.report


def _pages(
    repository: Repository, state: HarvestState, report: Report
) -> Iterator[tuple[Page, HarvestState]]:
    """Each page, with the state to keep once it is stored. A failure ends the list."""
    seen = set()
    try:
        page = _resume(repository, state)
        if page is None:
            page = repository.first_page(state.prefix, state.set_spec, state.since)
            state = replace(state, began=page.date)
        while page.token:
            yield page, replace(state, token=page.token)
            if (mark := short_hash(ascii((page.token, page.entries[:1])))) in seen:
                raise Unavailable("endless_list", "sends the same page again and again")
            seen.add(mark)
            page = repository.next_page(page.token)
        # From when it began: a record may have changed behind the pages while they were read.
        yield page, replace(state, since=state.began, began="", token="")
    except Problem as problem:
        advice = ". Run the command again to resume" if seen else ""
        report.fail(repository.url, problem.message + advice)


def _resume(repository: Repository, state: HarvestState) -> Page | None:
    """None if there is nothing to resume, or the token has expired."""
    try:
        return repository.next_page(state.token) if state.token else None
    except Refusal:
        return None
