"""Times Antheap and its peers in one run, on a stack of its own.

CORPUS is anything that `antheap index` reads, with abstracts in English; by default, the demo's.
Cases that need more hits than it has are left out.
"""

import platform
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil

from benchmarks.rig import running_rig
from benchmarks.speed import breadth, growth, load, ratios
from benchmarks.speed.peers import running_peers
from service.stack.demo import add_demo

PARTS = ("ratios", "growth", "load", "breadth")
ABSTRACTS = {100: 40, 1000: 20, 5000: 6}  # hits: queries
PAPERS = {750: 6}
INPUT = click.Path(exists=True, path_type=Path)


@click.command(help=__doc__)
@click.argument("corpus", type=INPUT, required=False)
@click.option("--papers", type=INPUT, help="At least 750 full papers.")
@click.option("--chinese", type=INPUT, help="Records in Chinese.")
@click.option("--part", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS)
def main(corpus, papers, chinese, parts):
    print(f"{platform.platform()}, {psutil.cpu_count()} cores, Python {platform.python_version()}")
    namespace = f"bench{secrets.token_hex(3)}"
    with TemporaryDirectory() as folder:
        config = Path(folder, "antheap.toml")
        config.write_text(breadth.configuration(namespace))
        with running_rig(key=breadth.KEY, namespace=namespace, config=config) as rig:
            if corpus:
                rig.cli("index", corpus)
            else:
                add_demo(rig.backend)
            if papers and "ratios" in parts:
                rig.cli("index", papers, "--collection", "papers")
            if chinese and "breadth" in parts:
                rig.cli("index", chinese, "--collection", "chinese", "--language", "zh")
            _run(rig, parts, bool(papers), bool(chinese))


def _run(rig, parts, has_papers, has_chinese):
    if "ratios" in parts:
        _compare(rig, has_papers)
    else:
        ratios.warm_up(rig, {}, "default")
    if "growth" in parts:
        growth.run_sizes(rig, "default")
    if "load" in parts:
        load.run_load(rig, "default")
    if "breadth" in parts:
        breadth.run_interfaces(rig, "default")
        if has_chinese:
            breadth.run_language(rig, "chinese")
        breadth.run_collection_topics(rig, "default")
        breadth.run_help()


def _compare(rig, has_papers):
    cases = [("default", "abstracts", ABSTRACTS), ("papers", "full papers", PAPERS)]
    with running_peers() as peers:
        ratios.warm_up(rig, peers, "default")
        for collection, kind, sizes in cases[: 1 + has_papers]:
            # Lingo needs minutes for one list of full papers.
            able = {n: p for n, p in peers.items() if (n, collection) != ("Lingo", "papers")}
            for hits, count in sizes.items():
                if bodies := rig.queries(collection, hits, count):
                    ratios.run_case(rig, able, f"{hits:,} {kind}", bodies)
    ratios.run_repeated(rig, rig.queries("default", 200, 30))
    if bodies := rig.queries("default", 1000, 6):
        growth.run_algorithms(rig, bodies)


main()
