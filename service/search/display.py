"""Records as a page shows them: their fields as they are now, and a snippet."""

from service.backend import Backend
from service.catalogue.collection import Collection
from service.engine import sources
from service.engine.client import Json
from service.engine.hits import Hit, RecordKey, fetch
from service.engine.queries import any_of, match
from service.search import replies, snippets
from service.search.requests import MAX_PAGE


def display(
    backend: Backend,
    collection: Collection,
    visible: list[Json],
    scores: dict[Hit, float],
    query: Json | None,
    label: str,
) -> list[replies.Hit]:
    """Those of the hits that are still visible, with snippets that show `query` and `label`."""

    def ask(hits: list[Hit], paths: list[str], highlighted: Json) -> dict[RecordKey, Json]:
        body: Json = {"_source": paths or False}
        if highlighted:
            body["highlight"] = snippets.engine_options(highlighted, wanted, collection.product)
        fetched = fetch(backend.engine, collection, visible, hits, body) if hits else {}
        return {hit.record: found for hit, found in fetched.items()}

    hits, fields = list(scores), [f for f in collection.searched["content"] if not f.nested]
    reasons = [query] if query else []
    if label:
        reasons.append(match(fields, label, type="most_fields", operator="or", boost=10))
    wanted = any_of(reasons)
    has_snippets = len(hits) <= MAX_PAGE  # more than a page is an export
    names = [field.name for field in fields] if reasons and has_snippets else []
    # Highlighting a whole paper takes longer than clustering it, so its opening is tried first.
    opening: Json = {name: {} for name in names[:1]}
    if names and collection.own:
        opening["lead"] = {"require_field_match": False}
    paths = sources.includes(collection, "id", "title", "link")
    if has_snippets:
        paths += sources.lead_paths(collection)
    shown = ask(hits, paths, opening)
    hits = [hit for hit in hits if hit.record in shown]
    unmarked = [hit for hit in hits if _may_match_later(collection, shown[hit.record])]
    later = ask(unmarked if names[1:] else [], [], {name: {} for name in names[1:]})
    return [
        _displayed(collection, later.get(hit.record, {}) | shown[hit.record], scores[hit])
        for hit in hits
    ]


def _may_match_later(collection: Collection, hit: Json) -> bool:
    return "highlight" not in hit and (not collection.own or "lead" in hit["_source"])


def _displayed(collection: Collection, hit: Json, score: float) -> replies.Hit:
    source = hit["_source"]
    marked = hit.get("highlight", {})
    fragments = marked.get("abstract") or [each for found in marked.values() for each in found]
    if fragments and collection.own:
        snippet = snippets.from_fragment(fragments[0])
    else:
        texts = sources.read(collection, source, sources.lead_paths(collection))
        snippet = snippets.from_matches("\n".join(texts if fragments else texts[:1]), fragments)
    return replies.Hit.of(
        sources.public_id(collection, hit),
        sources.first(collection, source, "title"),
        sources.facets(collection, source),
        sources.link(collection, source),
        snippet,
        score,
    )
