"""Hits that the engine found, as a source of documents."""

from collections.abc import Sequence
from functools import partial

import msgspec

from antheap import LEAD_CHARS, make_document
from antheap.documents import ZONES
from service.backend import Backend
from service.catalogue.collection import Collection
from service.engine import sources
from service.engine.analysis import Analyzer, stored_counts
from service.engine.client import Json
from service.engine.hits import Hit, Ranking, fetch, standing
from service.fingerprints import CODE_VERSION, digest
from service.search import replies
from service.search.display import display
from service.search.entries import Entry, Outdated, analysed_zones

# The zone that each field of es_mappings/record.json counts in.
STORED_ZONES = {"title": "title", "abstract": "body", "content": "body", "subjects": "body"} | {
    f"markup.{tag}": tag for tag in ZONES if tag not in ("title", "body")
}


class Found(msgspec.Struct, frozen=True, tag=True):
    collection: Collection
    visible: list[Json]  # the mandatory filter, and the caller's
    ranking: Ranking
    query: Json | None = None  # what snippets highlight

    def __len__(self) -> int:
        return len(self.ranking.hits)

    @property
    def analyzer(self) -> Analyzer:
        return self.collection.analyzer

    def keys(self) -> list[str]:
        c = self.collection
        reading = (CODE_VERSION, c.language, c.analyzer, c.paths, c.facet_paths, c.own)
        prefixes = {index: digest(uuid, reading)[:16] for index, uuid in c.uuids.items()}
        # An index newer than the collection's description has no prefix: `_fetch` refuses its hits.
        return [
            f"{prefixes.get(h.index)}.{h.primary_term}.{h.seq_no}.{h.version}.{h.id}\0{h.routing}"
            for h in self.ranking.hits
        ]

    def entries(self, backend: Backend, positions: Sequence[int]) -> list[Entry]:
        hits = [self.ranking.hits[position] for position in positions]
        return (self._stored if self.collection.own else self._analysed)(backend, hits)

    def standing(self, backend: Backend, positions: Sequence[int], unchanged: bool) -> list[int]:
        """Those positions whose records the caller may still see, and perhaps still the same."""
        hits = [self.ranking.hits[position] for position in positions]
        now = standing(backend.engine, self.collection, self.visible, hits)
        if unchanged:
            return [p for p, hit in zip(positions, hits, strict=True) if hit in now]
        records = {hit.record for hit in now}
        return [p for p, hit in zip(positions, hits, strict=True) if hit.record in records]

    def display(
        self, backend: Backend, positions: Sequence[int], label: str = ""
    ) -> list[replies.Hit]:
        scores = {self.ranking.hits[p]: self.ranking.scores[p] for p in positions}
        return display(backend, self.collection, self.visible, scores, self.query, label)

    def _fetch(self, backend: Backend, hits: list[Hit]) -> list[Json]:
        paths = [
            *sources.includes(self.collection, "id", "title", "category"),
            *sources.lead_paths(self.collection),
        ]
        fetched = fetch(backend.engine, self.collection, self.visible, hits, {"_source": paths})
        if any(hit not in fetched or hit.index not in self.collection.uuids for hit in hits):
            raise Outdated
        return [fetched[hit] for hit in hits]

    def _stored(self, backend: Backend, hits: list[Hit]) -> list[Entry]:
        fetched = self._fetch(backend, hits)
        ids = [hit.id for hit in hits]
        vectors = stored_counts(backend.engine, hits[0].index, ids)
        entries = []
        for hit in fetched:
            version, counts = vectors.get(hit["_id"], (None, {}))
            if version != hit["_version"]:
                raise Outdated
            source = hit["_source"]
            text = _opening(
                sources.read(self.collection, source, sources.lead_paths(self.collection))
            )
            if "abstract" in counts or "content" in counts:
                counts.pop("subjects", None)
            else:  # a catalogue record has little else to go by
                text = "; ".join(source.get("subjects") or [])
            zones = [(zone, counts[f]) for f, zone in STORED_ZONES.items() if f in counts]
            entries.append(self._entry(hit, text, zones))
        return entries

    def _analysed(self, backend: Backend, hits: list[Hit]) -> list[Entry]:
        """A portal's text is read here and sent back, since only we know how to strip its HTML."""
        collection, fetched = self.collection, self._fetch(backend, hits)
        read = partial(sources.read, collection)
        titles = [read(hit["_source"], collection.paths["title"]) for hit in fetched]
        texts = [
            read(hit["_source"], sources.lead_paths(self.collection))
            or read(hit["_source"], collection.facet_paths.get("subject", []))
            for hit in fetched
        ]
        parts = [
            {"title": "\n".join(title), "body": "\n".join(text)}
            for title, text in zip(titles, texts, strict=True)
        ]
        zones = analysed_zones(backend, self.analyzer, collection.language, parts)
        return list(map(self._entry, fetched, map(_opening, texts), zones))

    def _entry(self, hit: Json, text: str, zones: list[tuple[str, dict[str, int]]]) -> Entry:
        collection, source = self.collection, hit["_source"]
        title = sources.first(collection, source, "title")
        return Entry(
            make_document(title, text[:LEAD_CHARS], zones, collection.language),
            sources.public_id(collection, hit),
            title,
            sources.first(collection, source, "category"),
            sources.facets(collection, source),
        )


def _opening(texts: list[str]) -> str:
    """The abstract, followed by the lead of the content unless that starts with it."""
    if len(texts) > 1 and texts[0][:100] in texts[1][:LEAD_CHARS]:
        texts = texts[:1]
    return "\n".join(text[:LEAD_CHARS] for text in texts)
