import click

from service.api.server import run_server
from service.settings import load_settings


@click.command()
def serve() -> None:
    """Run the API under gunicorn, on ANTHEAP_HOST and ANTHEAP_PORT, until SIGTERM or Ctrl-C."""
    run_server(load_settings())
