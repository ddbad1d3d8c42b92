from typing import Any

import click
import msgspec

from antheap import ALGORITHMS
from service.access import OPERATOR
from service.backend import load_backend
from service.cli.options import search_options
from service.problems import validated
from service.search import encoding, flow
from service.search.requests import HITS_ALONE, SearchRequest
from service.search.tables import printable, topics_text


@click.command()
@search_options
@click.option(
    "--cluster",
    "algorithm",
    type=click.Choice([*ALGORITHMS, HITS_ALONE]),
    default="isodata",
    show_default=True,
)
@click.option("--size", default=200, show_default=True, help="How many top hits to cluster.")
@click.option("--depth", default=2, show_default=True, help="Levels of topics to print.")
@click.option("--json", "as_json", is_flag=True, help="Print the API's whole reply.")
def search(algorithm: str, depth: int, as_json: bool, **asked: Any) -> None:
    """Search a collection, and print the topics of the top hits."""
    backend, request = load_backend(), validated(SearchRequest, **asked)
    with backend.failures():
        reply = flow.finish(
            backend, OPERATOR, flow.search(backend, OPERATOR, request, algorithm, wait=5)
        )
    if as_json:
        click.echo(msgspec.json.format(encoding.as_json(reply)))
    elif reply.clusters:
        click.echo(f"{reply.total:,} hits. Topics of the top {reply.clustered:,}:")
        click.echo(topics_text(reply.clusters, depth), nl=False)
    else:
        click.echo(f"{reply.total:,} hits.")
        for hit in reply.hits:
            click.echo(printable(f"{hit.id}  {hit.title}"))
