"""Reruns the three papers' experiments, and rewrites the tables and charts of docs/papers.md.

    python -m benchmarks.papers DATA

DATA holds corpora/krapivin.jsonl.xz, corpora/webkb.tar.xz, and papers, bbc and chinese under
suites/. It starts an API and workers of its own, on the engine and Redis that the ANTHEAP_*
settings name, in a namespace that it removes.
"""

from pathlib import Path

import click

from benchmarks.papers import ants, comparison, kmeans, page
from benchmarks.papers.service import running_service

PAPERS = {"1": comparison, "2": kmeans, "3": ants}


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--paper", "papers", type=click.Choice(PAPERS), multiple=True, default=list(PAPERS))
def main(data: Path, papers: tuple[str, ...]) -> None:
    with running_service() as service:
        for paper in papers:
            for name, table in PAPERS[paper].reproduce(service, data):
                click.echo(f"{name}\n{table}\n")
                page.replace_block(name, table)


main()
