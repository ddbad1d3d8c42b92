"""Times `antheap index` against the least that any indexer must do, and times each reader.

    python benchmarks/indexing.py --records abstracts.jsonl.xz --pdfs papers/ --files samples/

The command is timed whole, from start-up until its documents are searchable. It uses the engine
that the ANTHEAP_* settings name, in a namespace of its own that it removes.
"""

import os
import secrets
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import msgspec
import pypdfium2
from elasticsearch import Elasticsearch

from service.engine.client import connect_engine
from service.ingest import bulk
from service.ingest.collections import find_collection, open_collection
from service.ingest.extraction import MAX_SECONDS, Task, extract
from service.problems import Problem
from service.readers import format_of, read
from service.records import Record
from service.settings import load_settings

NAMESPACE = f"bench{secrets.token_hex(4)}"
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)

Run = Callable[[str], int]  # given a fresh collection name, gives how many documents it handled


@click.command(help=__doc__)
@click.option("--records", type=click.Path(exists=True, path_type=Path), help="A file of records.")
@click.option("--pdfs", type=FOLDER, help="A folder of PDFs.")
@click.option("--pdf-count", default=1000, show_default=True, help="They are copied up to this.")
@click.option("--files", type=FOLDER, help="A folder of files of any format.")
@click.option("--rounds", default=3, show_default=True)
def main(
    records: Path | None, pdfs: Path | None, pdf_count: int, files: Path | None, rounds: int
) -> None:
    engine = bulk.patient(connect_engine(load_settings()))
    try:
        if records:
            bare = partial(bare_bulk, engine, bulk_bodies(records))
            peers = {f"bare _bulk, {n} at a time": partial(bare, n) for n in (1, bulk.LANES)}
            compare(
                engine, {"antheap index": partial(antheap_index, engine, records)}, peers, rounds
            )
        if pdfs:
            with TemporaryDirectory() as folder:
                paths = copy_readable(pdfs, Path(folder), pdf_count)
                ours = {
                    "antheap index": partial(antheap_index, engine, Path(folder)),
                    "its reading alone": lambda _: extract_all(paths),
                }
                compare(engine, ours, {"bare PDF extraction": lambda _: bare_pdfs(paths)}, rounds)
    finally:
        delete_indices(engine)
    if files:
        time_readers(files, rounds)


def compare(
    engine: Elasticsearch, ours: dict[str, Run], peers: dict[str, Run], rounds: int
) -> None:
    """They take turns, after one round that warms the engine up."""

    def rate(run: Run) -> float:
        start = time.perf_counter()
        count = run(secrets.token_hex(4))
        seconds = time.perf_counter() - start
        delete_indices(engine)
        return count / seconds

    _, *rows = [
        {title: rate(run) for title, run in (ours | peers).items()} for _ in range(rounds + 1)
    ]
    rates = {title: median(row[title] for row in rows) for title in rows[0]}
    for mine, theirs in product(ours, peers):
        each = ", ".join(f"{row[mine] / row[theirs]:.0%}" for row in rows)
        click.echo(
            f"{mine}: {rates[mine]:,.0f}/s; {theirs}: {rates[theirs]:,.0f}/s; "
            f"ratio {rates[mine] / rates[theirs]:.0%} (by round: {each})"
        )


def antheap_index(engine: Elasticsearch, path: Path, name: str) -> int:
    command = [sys.executable, "-m", "service", "index", path, "--collection", name]
    environment = os.environ | {"ANTHEAP_NAMESPACE": NAMESPACE}
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return engine.count(index=find_collection(engine, NAMESPACE, name).index)["count"]


def bulk_bodies(path: Path) -> list[bytes]:
    records = (entry for entry in read(path) if isinstance(entry, Record))
    actions = (
        bulk.action("index", record.id or str(number), msgspec.json.encode(record))
        for number, record in enumerate(records)
    )
    return [b"".join(batch) for batch in bulk.batches(actions) if batch]


def bare_bulk(engine: Elasticsearch, bodies: list[bytes], lanes: int, name: str) -> int:
    """Requests that are already encoded, into the same mapping."""
    index = open_collection(engine, NAMESPACE, name).index
    with ThreadPoolExecutor(lanes) as pool:
        list(
            pool.map(lambda b: engine.bulk(index=index, operations=b, filter_path="errors"), bodies)
        )
    engine.indices.refresh(index=index)
    return engine.count(index=index)["count"]


def copy_readable(source: Path, target: Path, count: int) -> list[Path]:
    readable = []
    for path in sorted(source.rglob("*.pdf")):
        with suppress(Problem):
            readable += [path for _ in read(path)]
    if not readable:
        raise click.ClickException(f"{source} holds no PDF with text.")
    return [shutil.copy(readable[n % len(readable)], target / f"{n}.pdf") for n in range(count)]


def extract_all(paths: list[Path]) -> int:
    """The command's share of the work, for when the engine has cores of its own."""
    tasks = ((path, Task(path, path.name, {}, MAX_SECONDS)) for path in paths)
    return sum(len(chunk.entries) for _, chunk in extract(tasks))


def bare_pdfs(paths: list[Path]) -> int:
    """PDFium's plain text of every page, on all cores, with no cleaning and no engine."""
    with ProcessPoolExecutor() as pool:
        return sum(map(bool, pool.map(pdf_text, paths)))


def pdf_text(path: Path) -> str:
    with pypdfium2.PdfDocument(path) as document:
        return "\n".join(page.get_textpage().get_text_range() for page in document)


def time_readers(folder: Path, rounds: int) -> None:
    rows = defaultdict(list)
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        with suppress(Problem):
            count = sum(isinstance(entry, Record) for entry in read(path))  # imports the reader
            seconds = min(reading_seconds(path) for _ in range(rounds))
            rows[format_of(path).name].append((1, count, path.stat().st_size / 1e6, seconds))
    click.echo(f"{'reader, one core':28}{'files':>7}{'records':>9}{'records/s':>11}{'MB/s':>8}")
    for name, measured in sorted(rows.items()):
        files, count, size, seconds = map(sum, zip(*measured, strict=True))
        click.echo(f"{name:28}{files:7}{count:9,}{count / seconds:11,.0f}{size / seconds:8.1f}")


def reading_seconds(path: Path) -> float:
    start = time.process_time()
    for _ in read(path):
        pass
    return time.process_time() - start


def delete_indices(engine: Elasticsearch) -> None:
    for index in engine.indices.get_alias(index=f"{NAMESPACE}*"):
        engine.indices.delete(index=index)


if __name__ == "__main__":
    main()
