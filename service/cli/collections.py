from typing import TextIO

import click

from service.cli import loading
from service.ingest.collections import find_collection, list_collections, set_words
from service.ingest.upkeep import delete_collection, rebuild_collection, remove_documents
from service.topics.indices import delete_topics

WORD_LIST = click.File(encoding="utf-8-sig", errors="replace")

name_argument = click.argument("name")


@click.group(invoke_without_command=True)
@click.pass_context
def collections(context: click.Context) -> None:
    """List, rebuild, prune and delete the collections that `index` and `harvest` made."""
    if context.invoked_subcommand is None:
        context.invoke(list_)


@collections.command("list")
def list_() -> None:
    """Show each collection's size and language."""
    with loading.connected() as (engine, namespace):
        rows = [
            (each.name, f"{engine.count(index=each.index)['count']:,}", each.language, each.shards)
            for each in list_collections(engine, namespace)
        ]
    if not rows:
        click.echo("There are no collections yet. `antheap index PATH` makes one.")
        return
    width = max(len("name"), *(len(row[0]) for row in rows))
    for name, count, language, shards in [("name", "documents", "language", "shards"), *rows]:
        click.echo(f"{name:{width}}  {count:>11}  {language:8}  {shards:>6}")


@collections.command()
@name_argument
@click.option("--language", metavar="CODE", help="Analyse the text as this language from now on.")
@click.option("--shards", type=loading.SHARDS, help="Change the number of shards.")
def rebuild(name: str, language: str | None, shards: int | None) -> None:
    """Index a collection afresh from its stored records, while it serves."""
    with loading.connected() as (engine, namespace), loading.progress_bar() as progress:
        collection = find_collection(engine, namespace, name)
        count = rebuild_collection(engine, collection, language, shards, progress)
    click.echo(f"Collection {name}: {count:,} documents rebuilt.")


@collections.command()
@name_argument
@click.argument("ids", nargs=-1)
@click.option(
    "--source",
    "sources",
    multiple=True,
    metavar="PATH|URL",
    help="Remove all that came from this file, folder or repository. Repeatable.",
)
def remove(name: str, ids: tuple[str, ...], sources: tuple[str, ...]) -> None:
    """Remove documents, by id or by where they came from."""
    if not (ids or sources) or not all(ids + sources):
        raise click.UsageError("Give the documents' IDS or a --source, none of them empty.")
    with loading.connected() as (engine, namespace):
        report = remove_documents(engine, find_collection(engine, namespace, name), ids, sources)
    loading.finish(name, report)


@collections.command()
@name_argument
@click.option("--yes", is_flag=True, help="Do not ask.")
def delete(name: str, yes: bool) -> None:
    """Delete a collection with all its documents and topics."""
    with loading.connected() as (engine, namespace):
        collection = find_collection(engine, namespace, name)
        if not yes:
            count = engine.count(index=collection.index)["count"]
            click.confirm(f"Delete {name} and its {count:,} documents for good?", abort=True)
        delete_topics(engine, namespace, name)
        delete_collection(engine, collection)
    click.echo(f"Collection {name} is deleted.")


@collections.command()
@name_argument
@click.option("--stop-words", type=WORD_LIST, help="Words that clustering ignores.")
@click.option("--banned-labels", type=WORD_LIST, help="Phrases that never name a topic.")
def words(name: str, **files: TextIO | None) -> None:
    """Show or replace a collection's word lists.

    Each option takes a file with one entry a line, or - for standard input.
    """
    lists = {
        key: [entry for line in file if (entry := line.strip())]
        for key, file in files.items()
        if file
    }
    with loading.connected() as (engine, namespace):
        collection = find_collection(engine, namespace, name)
        if lists:
            set_words(engine, collection, **lists)
    for key in sorted(files, reverse=True):
        entries = (collection.meta | lists).get(key, [])
        click.echo(loading.escaped(f"{key}: {', '.join(entries) or '(none)'}"))
