from typing import Any

import click
import msgspec
from tqdm import tqdm

from antheap import ALGORITHMS, PRESETS
from antheap.retrieval import NEAREST
from service.access import OPERATOR
from service.backend import load_backend
from service.cli.options import parse_pairs
from service.problems import Unavailable, validated
from service.search.tables import printable, topics_text
from service.topics import builds, reading
from service.topics.replies import CollectionTopics
from service.topics.requests import BuildChoice, BuildRequest, RetrievalRequest

collection_option = click.option("--collection", "name", default="default", show_default=True)
depth_option = click.option("--depth", default=2, show_default=True, help="Levels to print.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print the API's whole reply.")


@click.group()
def topics() -> None:
    """Build, list and search the topics of a whole collection."""


@topics.command()
@collection_option
@click.option(
    "--cluster",
    "algorithm",
    type=click.Choice(list(ALGORITHMS)),
    default=BuildChoice().cluster,
    show_default=True,
)
@click.option("--k", "-k", type=int, help="How many topics. By default, it suits the collection.")
@click.option("--preset", type=click.Choice(PRESETS), default=PRESETS[0], show_default=True)
@click.option(
    "--option",
    "options",
    multiple=True,
    callback=parse_pairs,
    metavar="NAME=VALUE",
    help="One of the algorithm's own options.",
)
def build(name: str, algorithm: str, **asked: Any) -> None:
    """Have the workers find the topics. They go on if this command is stopped."""
    backend, request = load_backend(), validated(BuildRequest, **asked)
    bar_format = "{l_bar}{bar}| {elapsed}"
    with backend.failures(), tqdm(total=1, disable=None, leave=False, bar_format=bar_format) as bar:
        builds.start_build(backend, OPERATOR, name, algorithm, request)
        while (reply := reading.list_topics(backend, OPERATOR, name, 1)).job.status != "done":
            if error := reply.job.error:
                raise Unavailable(error.code, error.message)
            if reply.job.message:
                raise Unavailable("no_worker", f"{reply.job.message} The build waits for it.")
            bar.update(max(0, reply.job.progress - bar.n))
    _print_topics(reply, depth=1)


@topics.command("list")
@collection_option
@depth_option
@json_option
def list_(name: str, depth: int, as_json: bool) -> None:
    """Print the topics and their sizes."""
    backend = load_backend()
    with backend.failures():
        reply = reading.list_topics(backend, OPERATOR, name, wait=0)
    if as_json:
        _print_json(reply)
        return
    if error := reply.job.error:
        click.echo(f"The last job failed. {error.message}", err=True)
    elif reply.job.status != "done":
        click.echo(reply.job.message or f"A job is {reply.job.progress:.0%} done.", err=True)
    _print_topics(reply, depth)


@topics.command()
@click.argument("query")
@collection_option
@click.option(
    "--threshold", "-R", type=float, help="The least cosine. By default, it suits the query."
)
@click.option("--nearest", default=NEAREST, show_default=True, help="Topics to look into.")
@click.option("--limit", default=10, show_default=True, help="Documents to print.")
@json_option
def search(name: str, as_json: bool, **asked: Any) -> None:
    """Print the documents of the topics nearest to a query, the most similar first."""
    backend, request = load_backend(), validated(RetrievalRequest, **asked)
    with backend.failures():
        reply = reading.search_by_topics(backend, OPERATOR, name, request)
    if as_json:
        _print_json(reply)
        return
    click.echo(f"{reply.total:,} documents at similarity {reply.threshold} or more.")
    for topic in reply.topics:
        click.echo(printable(f"{topic.size:>5}  in {topic.label} ({topic.similarity:.2f})"))
    for hit in reply.hits:
        click.echo(printable(f"{hit.score:>5.2f}  {hit.id}  {hit.title}"))
    _print_pending(reply.pending)


def _print_topics(reply: CollectionTopics, depth: int) -> None:
    if reply.clusters is not None:
        click.echo(f"{reply.total:,} records in {len(reply.clusters)} topics:")
        click.echo(topics_text(reply.clusters, depth), nl=False)
        _print_pending(reply.pending)


def _print_pending(records: int) -> None:
    if records:
        click.echo(f"{records:,} records are left out until a worker has placed them.", err=True)


def _print_json(reply: object) -> None:
    click.echo(msgspec.json.format(msgspec.json.encode(reply)))
