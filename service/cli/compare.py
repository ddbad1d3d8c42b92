from collections.abc import Callable
from typing import Any

import click
import msgspec

from antheap import ALGORITHMS
from service.access import OPERATOR
from service.backend import load_backend
from service.cli.options import search_options
from service.problems import Invalid, validated
from service.search import flow
from service.search.replies import Comparison
from service.search.requests import CompareRequest
from service.search.tables import comparison_csv, comparison_text

FORMATS: dict[str, Callable[[list[Comparison]], str]] = {
    "text": comparison_text,
    "csv": comparison_csv,
    "json": lambda rows: msgspec.json.format(msgspec.json.encode(rows)).decode() + "\n",
}


@click.command()
@search_options
@click.option(
    "--algorithms",
    default=",".join(CompareRequest().algorithms),
    show_default=True,
    help=f"Any of {', '.join(ALGORITHMS)}, separated by commas.",
)
@click.option("--sizes", default="200", show_default=True, help="Such as 50,100,200.")
@click.option("--format", "form", type=click.Choice(FORMATS), default="text", show_default=True)
def compare(algorithms: str, sizes: str, form: str, options: dict[str, Any], **asked: Any) -> None:
    """Run several algorithms on the same hits, and print their time, variance and SSE.

    An --option goes to each of the algorithms that has it.
    """
    names = algorithms.split(",")
    known = {name: ALGORITHMS[name].options.model_fields for name in names if name in ALGORITHMS}
    shares = {name: {k: v for k, v in options.items() if k in own} for name, own in known.items()}
    request = validated(
        CompareRequest, algorithms=names, sizes=sizes.split(","), options=shares, **asked
    )
    if unused := set(options).difference(*shares.values()):
        raise Invalid("invalid_option", f"None of these algorithms has the option {min(unused)!r}.")
    backend = load_backend()
    with backend.failures():
        reply = flow.finish(backend, OPERATOR, flow.compare(backend, OPERATOR, request, wait=5))
    click.echo(FORMATS[form](reply.comparison or []), nl=False)
