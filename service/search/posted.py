"""Hits that the caller brought, as a source of documents. Nothing of them is indexed."""

from collections.abc import Sequence

import msgspec

from antheap import LEAD_CHARS, make_document
from service.backend import Backend
from service.engine.analysis import Analyzer
from service.fingerprints import CODE_VERSION, digest
from service.search import replies, snippets
from service.search.entries import Entry, analysed_zones
from service.search.requests import ClusterRequest, PostedDocument


class Item(msgspec.Struct, frozen=True, array_like=True):
    id: str
    title: str
    text: str
    markup: dict[str, str]
    url: str | None
    category: str
    facets: dict[str, list[str]]


class Posted(msgspec.Struct, frozen=True, tag=True):
    items: list[Item]
    item_keys: list[str]  # kept, since hashing whole papers is not free
    language: str
    analyzer: Analyzer
    query: str

    @classmethod
    def of(cls, backend: Backend, request: ClusterRequest) -> "Posted":
        analyzer = backend.catalogue.analyzer(request.language)
        reading = digest(CODE_VERSION, request.language, analyzer)
        items = list(map(_item, request.ids, request.documents))
        keys = [digest(reading, i.title, i.text, i.markup, i.category, i.facets) for i in items]
        return cls(items, keys, request.language, analyzer, request.query)

    def __len__(self) -> int:
        return len(self.items)

    def keys(self) -> list[str]:
        return self.item_keys

    def entries(self, backend: Backend, positions: Sequence[int]) -> list[Entry]:
        items = [self.items[position] for position in positions]
        texts = [item.text or "; ".join(item.facets.get("subject", [])) for item in items]
        parts = [
            {"title": item.title, "body": text, **item.markup}
            for item, text in zip(items, texts, strict=True)
        ]
        analysed = analysed_zones(backend, self.analyzer, self.language, parts)
        return [
            Entry(
                make_document(item.title[:LEAD_CHARS], text[:LEAD_CHARS], zones, self.language),
                "",  # the key is the content's alone, so the same entry serves any id
                item.title,
                item.category,
                item.facets,
            )
            for item, text, zones in zip(items, texts, analysed, strict=True)
        ]

    def standing(self, backend: Backend, positions: Sequence[int], unchanged: bool) -> list[int]:
        return list(positions)

    def display(
        self, backend: Backend, positions: Sequence[int], label: str = ""
    ) -> list[replies.Hit]:
        items = (self.items[position] for position in positions)
        return [
            replies.Hit.of(
                i.id, i.title, i.facets, i.url, snippets.from_text(i.text, label, self.query)
            )
            for i in items
        ]


def _item(name: str, document: PostedDocument) -> Item:
    facets = {
        "author": document.authors,
        "year": [] if document.year is None else [str(document.year)],
        "type": [document.type] if document.type else [],
        "subject": document.subjects,
    }
    present = {facet: list(dict.fromkeys(values)) for facet, values in facets.items() if values}
    category = document.category or ""
    return Item(
        name, document.title, document.text, document.markup, document.url, category, present
    )
