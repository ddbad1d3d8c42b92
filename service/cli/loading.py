"""What `index`, `harvest` and `collections` share: options, the progress bar and the summary."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click
from elasticsearch import Elasticsearch
from tqdm import tqdm

from service.catalogue.config import load_config
from service.engine.client import connect_engine, engine_failures
from service.ingest.placing import Result
from service.ingest.report import Progress, Report
from service.settings import load_settings

SOME_FAILED = 3  # click uses 1 for a run that could not finish, and 2 for bad arguments

SHARDS = click.IntRange(1, 1024)


def _not_declared(_: click.Context, __: click.Parameter, name: str) -> str:
    """Searches would go to the declared collection, and never find what was loaded."""
    if name in load_config(load_settings().config).collections:
        raise click.BadParameter(f"ANTHEAP_CONFIG declares {name!r} over an existing index.")
    return name


collection_option = click.option(
    "--collection",
    "name",
    default="default",
    show_default=True,
    callback=_not_declared,
    help="Created if it is new.",
)
language_option = click.option(
    "--language", metavar="CODE", help="ISO 639-1 code of the text. A new collection's is en."
)
shards_option = click.option(
    "--shards", type=SHARDS, help="Number of shards. A new collection has 1."
)


@contextmanager
def connected() -> Iterator[tuple[Elasticsearch, str]]:
    """The engine and the namespace."""
    settings = load_settings()
    with engine_failures(), connect_engine(settings) as engine:
        yield engine, settings.namespace


@contextmanager
def progress_bar(**style: Any) -> Iterator[Progress]:
    with tqdm(disable=None, leave=False, unit_scale=True, **style) as bar:

        def show(done: int, total: int, note: str) -> None:
            bar.total = total or None
            bar.set_postfix_str(note, refresh=False)
            bar.update(max(0, done - bar.n))

        yield show


def finish(name: str, report: Report) -> None:
    """Print each failure and the counts, and exit with a status that tells."""
    for failure in report.failures:
        click.echo(f"Failed: {escaped(str(failure))}", err=True)
    failed = report.failed.total()
    if unlisted := failed - len(report.failures):
        click.echo(f"Failed: {unlisted:,} more records of these files", err=True)
    if report.renamed:
        click.echo(
            f"{report.renamed:,} records got a longer id: another source's record has theirs."
        )
    if repeats := report.records[Result.DUPLICATE]:
        click.echo(f"{repeats:,} records repeat another exactly, and are kept once.")
    if report.files_read or report.files_skipped:
        click.echo(
            f"Files: {report.files_read:,} read, {report.files_skipped:,} skipped as unchanged."
        )
    results = Result.ADDED, Result.UPDATED, Result.UNCHANGED, Result.REMOVED
    counts = ", ".join(f"{report.records[result]:,} {result}" for result in results)
    click.echo(f"Collection {name}: {counts}, {failed:,} failed.")
    if failed:
        raise click.exceptions.Exit(SOME_FAILED)


def escaped(text: str) -> str:
    """Spells out what a terminal would obey or hide, so that the user can find and mend it."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
