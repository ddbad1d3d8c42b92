import click

from service.backend import load_backend
from service.cli.loading import progress_bar
from service.topics.warming import warm_cache


@click.command()
@click.option("--collection", "name", default="default", show_default=True)
def warm(name: str) -> None:
    """Fill the vector cache with a whole collection, so that first queries are fast."""
    backend = load_backend()
    with backend.failures(), progress_bar(unit=" records") as progress:
        records, fits = warm_cache(backend, name, lambda done, total: progress(done, total, ""))
    click.echo(f"Collection {name}: {records:,} records read into the cache.")
    if not fits:
        click.echo("It could not keep them all. Raise ANTHEAP_VECTOR_CACHE_MB.", err=True)
