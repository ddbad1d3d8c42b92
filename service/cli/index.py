from pathlib import Path

import click

from service.cli import loading
from service.ingest.collections import open_collection
from service.ingest.extraction import MAX_SECONDS
from service.ingest.files import index_files
from service.readers import MAPPABLE_FIELDS


def _parse_mapping(_: click.Context, __: click.Parameter, pairs: list[str]) -> dict[str, str]:
    mapping = {}
    for pair in pairs:
        field, _equals, column = pair.partition("=")
        if field not in MAPPABLE_FIELDS or not column:
            fields = ", ".join(MAPPABLE_FIELDS)
            raise click.BadParameter(f"{pair!r} is not FIELD=COLUMN with one of: {fields}")
        mapping[field] = column
    return mapping


@click.command()
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(exists=True, readable=False, path_type=Path)
)
@loading.collection_option
@loading.language_option
@loading.shards_option
@click.option(
    "--map",
    "mapping",
    multiple=True,
    metavar="FIELD=COLUMN",
    callback=_parse_mapping,
    help="Take a field from a column whose name is not recognised. Repeatable.",
)
@click.option("--force", is_flag=True, help="Read unchanged files too.")
@click.option("--prune", is_flag=True, help="Remove the records of files that are gone from PATHS.")
@click.option(
    "--max-seconds",
    type=click.FloatRange(0, 86_400, min_open=True),
    default=MAX_SECONDS,
    show_default=True,
    help="Refuse a file that takes longer to give its document or its next record.",
)
def index(
    paths: tuple[Path, ...],
    name: str,
    language: str | None,
    shards: int | None,
    mapping: dict[str, str],
    force: bool,
    prune: bool,
    max_seconds: float,
) -> None:
    """Make files and folders searchable.

    Running it again updates what changed. Exits with 3 if some files or records failed.
    """
    with loading.connected() as (engine, namespace), loading.progress_bar(unit="B") as progress:
        report = index_files(
            engine,
            open_collection(engine, namespace, name, language, shards),
            paths,
            mapping=mapping,
            force=force,
            prune=prune,
            max_seconds=max_seconds,
            progress=progress,
        )
    loading.finish(name, report)
