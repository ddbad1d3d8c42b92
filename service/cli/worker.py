from pkgutil import resolve_name

import click

from service.catalogue.config import load_config
from service.settings import load_settings
from service.store.board import LANES


@click.command()
@click.option(
    "--queue",
    "lanes",
    type=click.Choice(LANES),
    multiple=True,
    default=LANES,
    help="Serve this queue alone. By default, both.",
)
def worker(lanes: tuple[str, ...]) -> None:
    """Run ANTHEAP_WORKERS workers for each queue, until SIGTERM or Ctrl-C."""
    settings = load_settings()
    load_config(settings.config)  # a faulty file is reported once, here
    # By its dotted path, like a job: imports run from workers to service, never back.
    resolve_name("workers.pool:run_pool")([*lanes] * settings.workers)
