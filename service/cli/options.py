"""What `search` and `compare` share: their options, and waiting for their job."""

import json
from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click
from pydantic import BaseModel, ValidationError

from antheap import PRESETS
from service.access import OPERATOR
from service.backend import Backend
from service.problems import Invalid, Unavailable, explain
from service.search import flow
from service.search.replies import Reply
from service.search.requests import Searching

Request = TypeVar("Request", bound=BaseModel)


def parse_pairs(_context: object, _option: object, pairs: tuple[str, ...]) -> dict[str, Any]:
    """NAME=VALUE, where a value that is valid JSON is read as JSON."""
    parsed = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"{pair!r} is not NAME=VALUE.")
        try:
            parsed[name] = json.loads(value)
        except ValueError:
            parsed[name] = value
    return parsed


def search_options(command: Callable[..., None]) -> Callable[..., None]:
    modes = get_args(Searching.model_fields["mode"].annotation)
    pairs: dict[str, Any] = {"multiple": True, "callback": parse_pairs, "metavar": "NAME=VALUE"}
    options = [
        click.argument("query", default=""),
        click.option("--collection", default="default", show_default=True),
        click.option("--mode", type=click.Choice(modes), default=modes[0], show_default=True),
        click.option("--filter", "filters", help="Such as year=2019 or type=thesis.", **pairs),
        click.option("--k", "-k", type=int, help="How many topics. By default, the data decides."),
        click.option("--preset", type=click.Choice(PRESETS), default=PRESETS[0], show_default=True),
        click.option("--option", "options", help="One of the algorithm's own options.", **pairs),
        click.option("--stop-word", "stop_words", multiple=True, help="A word to ignore."),
        click.option("--ban", "banned_labels", multiple=True, help="A label never to give."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def validated(model: type[Request], **values: object) -> Request:
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise Invalid("invalid_request", explain(error)) from None


def finished(backend: Backend, reply: Reply) -> Reply:
    """Waits for as long as the job takes, unless there is no worker to do it."""
    while reply.job.status in ("queued", "running") and not reply.job.message:
        reply = flow.read_job(backend, OPERATOR, reply.job.id, wait=5)
    if error := reply.job.error:
        raise Unavailable(error.code, error.message)
    if reply.job.message:
        raise Unavailable("no_worker", reply.job.message)
    return reply
