"""Reruns the three papers' experiments, and rewrites the tables and charts of docs/papers.md.

    python -m benchmarks.papers DATA

DATA holds corpora/krapivin.jsonl.xz, corpora/webkb.tar.xz and suites/*.jsonl.xz. It starts an API,
workers and Redis of its own, and an engine too unless ANTHEAP_ES_URL names one.
"""

from pathlib import Path

import click

from benchmarks.papers import ants, comparison, kmeans, page, suites
from benchmarks.rig import running_rig

PARTS = {"1": comparison, "2": kmeans, "3": ants, "suites": suites}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="One paper, or the suites.")
def main(data: Path, only: tuple[str, ...]) -> None:
    with running_rig(api_processes=1, workers=1) as rig:
        for part in only or PARTS:
            for name, table in PARTS[part].reproduce(rig, data):
                click.echo(f"{name}\n{table}\n")
                page.replace_block(name, table)


main()
