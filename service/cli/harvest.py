import click

from service.cli import loading
from service.ingest.collections import open_collection
from service.ingest.harvest import harvest_repository
from service.ingest.repository import Repository


@click.command()
@click.argument("url")
@loading.collection_option
@loading.language_option
@loading.shards_option
@click.option("--set", "set_spec", default="", metavar="SPEC", help="Load only this set.")
@click.option("--prefix", default="oai_dc", show_default=True, help="The metadata format.")
@click.option("--full", is_flag=True, help="Load everything again, and drop what has vanished.")
def harvest(
    url: str,
    name: str,
    language: str | None,
    shards: int | None,
    set_spec: str,
    prefix: str,
    full: bool,
) -> None:
    """Load a repository over OAI-PMH.

    Running it again resumes, or loads only what changed. Exits with 3 if something failed.
    """
    repository = Repository(url)
    with loading.connected() as (engine, namespace), loading.progress_bar() as progress:
        report = harvest_repository(
            engine,
            open_collection(engine, namespace, name, language, shards),
            repository,
            set_spec=set_spec,
            prefix=prefix,
            full=full,
            progress=progress,
        )
    loading.finish(name, report)
