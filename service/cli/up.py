import signal
from contextlib import suppress
from pathlib import Path

import click

from service.access import check_exposure
from service.backend import Backend, load_backend
from service.cli.index import index
from service.readiness import check_engine, check_redis
from service.settings import Settings
from service.stack.demo import SOURCE, add_demo, remove_demo
from service.stack.programs import stack_home
from service.stack.running import api_url, run_stack


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
def up(files: tuple[Path, ...]) -> None:
    """Start the engine, Redis, the API and the workers on this machine.

    FILES are indexed as the collection `default`. Without them, and if that collection is empty,
    it gets SciPy's reference documentation. The engine and Redis are each installed and started
    only if ANTHEAP_ES_URL or ANTHEAP_REDIS_URL does not name one.
    """
    backend = load_backend()
    settings = backend.settings
    _check_before_starting(backend)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    with suppress(KeyboardInterrupt):
        run_stack(settings, lambda: _load(backend, files), lambda: _announce(settings))


def _check_before_starting(backend: Backend) -> None:
    check_exposure(backend.settings, backend.config)
    with backend.failures():
        if not backend.settings.engine_is_local:
            check_engine(backend)
        if backend.settings.redis_url:
            check_redis(backend)


def _stop(*_: object) -> None:
    click.echo("\nStopping.", err=True)
    raise KeyboardInterrupt


def _load(backend: Backend, files: tuple[Path, ...]) -> None:
    with backend.failures():
        if files:
            remove_demo(backend)
            # A few unreadable files, which `index` has named, are no reason not to serve the rest.
            with suppress(click.exceptions.Exit):
                index.invoke(index.make_context("index", ["--", *map(str, files)]))
        # A portal that declares its collections may have read-only credentials.
        elif not backend.config.collections and (count := add_demo(backend)):
            click.echo(f'Indexed {count:,} pages of {SOURCE}. Try "filter" or "matrix".')


def _announce(settings: Settings) -> None:
    url = api_url(settings)
    click.echo(
        f"\nAntheap is running at {url}\n\n"
        f"  curl '{url}/search?cluster=isodata' -H 'Content-Type: application/json'"
        """ -d '{"query": "filter"}'\n\n"""
        f"Logs are in {stack_home(settings) / 'logs'}. Ctrl-C stops everything."
    )
