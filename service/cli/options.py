"""What `search` and `compare` share."""

import json
from collections.abc import Callable
from typing import Any, get_args

import click

from antheap import PRESETS
from service.search.requests import Searching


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
