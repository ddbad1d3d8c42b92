import textwrap

import click
import tomli_w
from elasticsearch import NotFoundError

from es_mappings import languages
from service.backend import load_backend
from service.catalogue.config import Config
from service.catalogue.lookup import Catalogue
from service.catalogue.mapping import flatten
from service.portals.proposal import PROFILES, propose
from service.portals.trial import try_collection
from service.problems import NotFound, validated
from service.search.tables import printable


@click.command()
@click.argument("index")
@click.option("--collection", "name", default="default", show_default=True, help="Its name here.")
@click.option("--profile", type=click.Choice(PROFILES), help="By default, the mapping decides.")
@click.option("--language", type=click.Choice(languages()), default="en", metavar="CODE")
@click.option("--query", default="", help="Words for the trial search.")
def connect(index: str, name: str, profile: str | None, language: str, query: str) -> None:
    """Print a configuration for an existing INDEX or alias, and try it with a real search.

    Nothing is written to the engine. Save the output, and name the file in ANTHEAP_CONFIG.
    """
    backend = load_backend()
    with backend.failures():
        try:
            mappings = backend.engine.indices.get_mapping(index=index).body.values()
        except NotFoundError:
            raise NotFound(
                "unknown_index", f"The engine has no index or alias {index!r}."
            ) from None
        fields = [field for each in mappings for field in flatten(each["mappings"])]
        declaration, profile, caution = propose(index, fields, profile, language)
        config = validated(Config, collections={name: declaration})
        click.echo(textwrap.fill(caution, 100, initial_indent="# ", subsequent_indent="# "))
        click.echo(tomli_w.dumps(config.model_dump(exclude_defaults=True)), nl=False)
        collection = Catalogue(backend.engine, backend.settings.namespace, config).find(name)
        total, first, topics = try_collection(backend, collection, query)
    report = [
        f"Fields from the {profile} profile." if profile else "Fields guessed from their names.",
        f"The trial search found {total:,} records. The first: {first.title}",
        "Topics: " + ", ".join(f"{topic.label} ({len(topic.members)})" for topic in topics),
        caution,
    ]
    click.echo("\n" + "\n".join(map(printable, report)), err=True)
