"""The `antheap` command. A subcommand's module loads only when it runs, to keep `--help` quick."""

from pkgutil import resolve_name
from typing import Any

import click

from service.problems import Problem

# Each name is a module of this package, and the command in it.
COMMANDS = {
    "up": "Start the engine, Redis, the API and the workers on this machine.",
    "serve": "Run the API.",
    "worker": "Run the workers.",
    "index": "Make files and folders searchable.",
    "harvest": "Load a repository over OAI-PMH.",
    "collections": "List, rebuild, prune and delete collections.",
    "connect": "Propose a configuration for an existing index, and try it.",
    "search": "Search a collection and print the topics.",
    "compare": "Run several algorithms on the same hits.",
    "topics": "Build, list and search the topics of a whole collection.",
    "warm": "Fill the vector cache, so that first queries are fast.",
    "doctor": "Check the settings, engine, Redis and workers.",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = resolve_name(f"{__name__}.{cmd_name}:{cmd_name}")
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            raise click.ClickException(problem.message) from None


@click.group(cls=LazyGroup)
@click.version_option(package_name="antheap")
def main() -> None:
    """Sort a search's top hits into named topics."""
