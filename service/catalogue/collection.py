"""A collection: its declaration, resolved against the indices that hold it now."""

from fnmatch import fnmatchcase

import msgspec

from es_mappings import languages
from service.catalogue.config import Declaration
from service.catalogue.mapping import MappedField, flatten
from service.engine.analysis import Analyzer
from service.engine.client import Json
from service.problems import Invalid

Fields = list[MappedField]


class Collection(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    index: str
    uuids: dict[str, str]  # by index name; a recreated index has a new one
    own: bool  # made by `antheap index`, so it has es_mappings/record.json
    product: str
    language: str
    analyzer: Analyzer
    filter: list[Json]
    paths: dict[str, list[str]]  # in _source: id, title, text, link and category
    facet_paths: dict[str, list[str]]  # in _source: author, year and the declared facets
    link_template: str
    searched: dict[str, Fields]  # title, content, author and subject
    filters: dict[str, Fields]
    access: dict[str, Fields]
    stop_words: list[str]
    banned_labels: list[str]


def own_declaration(alias: str, meta: Json) -> Declaration:
    """How a collection that `antheap index` made would be declared."""
    return Declaration(
        index=alias,
        title=["title"],
        text=["abstract", "content"],
        authors=["authors"],
        year=["year"],
        link=["url"],
        category=["category"],
        facets={"type": ["type"], "subject": ["subjects"]},
        access={"id": ["id"]},
        language=meta["language"],
        stop_words=meta.get("stop_words", []),
        banned_labels=meta.get("banned_labels", []),
    )


def resolve(name: str, declared: Declaration, indices: Json, product: str, own: bool) -> Collection:
    """`indices` is the engine's reply to GET /index."""
    by_index = {index: list(flatten(body.get("mappings", {}))) for index, body in indices.items()}
    mapped = list(dict.fromkeys(f for index in sorted(by_index) for f in by_index[index]))

    def fields(patterns: list[str]) -> Fields:
        return [f for pattern in patterns for f in mapped if fnmatchcase(f.path, pattern)]

    def paths(patterns: list[str]) -> list[str]:
        # A plain path counts even when unmapped: its value is still in _source.
        found = ([f.path for f in fields([p])] if "*" in p else [p] for p in patterns)
        return list(dict.fromkeys(path for group in found for path in group))

    def words(patterns: list[str]) -> Fields:
        return [f for f in fields(patterns) if f.is_text]

    def values(patterns: list[str]) -> Fields:
        """The field itself, or a text's keyword: a looser multi-field would widen `restrict`."""
        exact = [f for f in fields(patterns) if f.indexed and not f.is_text]
        whole = {f.path for f in exact if f.name == f.path}
        keywords = {f.path: f for f in exact[::-1] if f.type == "keyword" and f.path not in whole}
        return [*(f for f in exact if f.name == f.path), *keywords.values()]

    if not fields(declared.title):
        raise Invalid("collection_unusable", f"The title of {name!r} names no mapped field.")
    facets = {"author": declared.authors, "year": declared.year, **declared.facets}
    facets = {facet: patterns for facet, patterns in facets.items() if patterns}
    filters = {facet: values(patterns) or words(patterns) for facet, patterns in facets.items()}
    if authors := words(declared.authors):  # so that a surname alone finds its author
        filters["author"] = [f for f in authors if f.name == "authors.plain"] if own else authors
    return Collection(
        name=name,
        index=declared.index,
        uuids={index: body["settings"]["index"]["uuid"] for index, body in sorted(indices.items())},
        own=own,
        product=product,
        language=declared.language,
        analyzer=Analyzer(min(indices)) if own else _borrow(by_index, declared),
        filter=declared.filter,
        paths={
            role: paths(getattr(declared, role))
            for role in ("id", "title", "text", "link", "category")
        },
        facet_paths={facet: paths(patterns) for facet, patterns in facets.items()},
        link_template=declared.link_template,
        searched={
            "title": words(declared.title),
            "content": words(declared.text),
            "author": words(declared.authors),
            "subject": words(declared.facets.get("subject", [])),
        },
        filters={facet: found for facet, found in filters.items() if found},
        access={n: found for n, at in (facets | declared.access).items() if (found := values(at))},
        stop_words=declared.stop_words,
        banned_labels=declared.banned_labels,
    )


def _borrow(by_index: dict[str, Fields], declared: Declaration) -> Analyzer:
    """Any top-level text field can run a built-in analyzer, with no right to write."""
    for index in sorted(by_index):
        # A multi-field comes last, since its parent may be a date that refuses any other text.
        for field in sorted(by_index[index], key=lambda field: field.name != field.path):
            if field.type == "text" and field.indexed and not field.nested:
                builtin = languages()[declared.language].builtin
                return Analyzer(index, field.name, field.path, builtin)
    raise Invalid("collection_unusable", "The collection's index has no text field.")
