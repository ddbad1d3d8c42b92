import click

from service.doctor import examine

COLOURS = {"ok": "green", "warning": "yellow", "fault": "red"}


@click.command()
def doctor() -> None:
    """Check the settings, engine, privileges, collections, Redis and workers.

    It changes nothing. Exits with 1 if it finds a fault; warnings alone exit with 0.
    """
    levels = set()
    for subject, level, message in examine():
        click.echo(f"{click.style(f'{level:<7}', fg=COLOURS[level])}  {subject}: {message}")
        levels.add(level)
    if "fault" in levels:
        raise click.exceptions.Exit(1)
