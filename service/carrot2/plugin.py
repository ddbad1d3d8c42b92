"""The interface of the elasticsearch-carrot2 plugin."""

import time
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from service.access import Caller, open_collection
from service.backend import Backend
from service.carrot2.clustering import (
    DEFAULT,
    Algorithm,
    Language,
    Parameters,
    cluster_texts,
    score,
)
from service.carrot2.dsl import Guard
from service.catalogue.collection import Collection
from service.catalogue.config import Forgiving, Strict
from service.engine.client import Json
from service.engine.hits import MAX_HITS, checked_search
from service.engine.queries import EVERYTHING, within
from service.engine.sources import read, strip_html
from service.problems import Forbidden, Invalid
from service.search.replies import Cluster

Window = Annotated[int, Field(ge=0, le=MAX_HITS)]
Origins = Annotated[
    list[Annotated[str, Field(pattern=r"^(_source|highlight|fields)\..")]], Field(max_length=50)
]


class SearchBody(Strict):
    """The keys of the engine's search body that cannot leave the collection."""

    query: Json = EVERYTHING
    post_filter: Json | None = None
    size: Window = 10
    start: Window = Field(0, alias="from")
    source: bool | str | list[str] | dict[Literal["includes", "excludes"], list[str]] = Field(
        True, alias="_source"
    )
    fields: list[str] = []
    highlight: Json | None = None
    sort: str | Json | list[str | Json] = []
    min_score: float | None = None
    track_total_hits: bool | int = True


class FieldMapping(Strict):
    title: Origins = []
    content: Origins = []

    @model_validator(mode="after")
    def _names_a_field(self) -> Self:
        if not (self.title or self.content):
            raise ValueError("map at least one field to title or content")
        return self


class PluginRequest(Forgiving):
    search_request: SearchBody = SearchBody()
    query_hint: str
    field_mapping: FieldMapping
    algorithm: Algorithm = DEFAULT
    attributes: Parameters = Parameters()
    max_hits: Annotated[int, Field(ge=0)] | None = None
    """Trims the hits that are returned, not those that are clustered."""
    create_ungrouped: bool = False
    language: Language | None = None
    """Unset: the collection's."""


def search_with_clusters(
    backend: Backend, caller: Caller, index: str, request: PluginRequest
) -> Json:
    if not caller.trusted:
        raise Forbidden(
            "trusted_key_required", "This route takes query DSL, so it needs a trusted key."
        )
    started = time.perf_counter()
    collection, visible = open_collection(backend, caller, _collection_name(backend, caller, index))
    reply = checked_search(backend.engine, collection, _body(collection, visible, request))
    searched = time.perf_counter()
    hits, mapping = reply["hits"]["hits"], request.field_mapping
    texts = [
        (_text(collection, h, mapping.title), _text(collection, h, mapping.content)) for h in hits
    ]
    clusters = cluster_texts(
        backend,
        caller,
        texts,
        request.algorithm,
        request.attributes,
        query=request.attributes.query_hint or request.query_hint,
        language=request.language or collection.language,
    )
    ids, ended = [hit["_id"] for hit in hits], time.perf_counter()
    reply["hits"]["hits"] = [_public(hit, index) for hit in hits[: request.max_hits]]
    info = {
        "algorithm": request.algorithm,
        "search-millis": round((searched - started) * 1000),
        "clustering-millis": round((ended - searched) * 1000),
        "total-millis": round((ended - started) * 1000),
        "max-hits": "" if request.max_hits is None else request.max_hits,
    }
    return reply | {
        "clusters": _reshaped(clusters, ids, request.create_ungrouped, count()),
        "info": {name: str(value) for name, value in info.items()},
    }


def _collection_name(backend: Backend, caller: Caller, index: str) -> str:
    """A client that only changed its host still names the index, and not our collection."""
    declared = backend.config.collections
    over = (
        name for name, each in declared.items() if each.index == index and caller.may_read(name)
    )
    return index if index in declared and caller.may_read(index) else next(over, index)


def _body(collection: Collection, visible: list[Json], request: PluginRequest) -> Json:
    guard, asked = Guard(collection), request.search_request
    if asked.start + asked.size > MAX_HITS:
        raise Invalid("invalid_request", f"search_request: from + size may be {MAX_HITS} at most.")
    filters = [*visible, guard.query(asked.post_filter)] if asked.post_filter else visible
    query, paths = guard.query(asked.query), guard.source(asked.source)
    body: Json = {
        "query": within(query, filters),
        "from": asked.start,
        "size": asked.size,
        "_source": paths or False,
        "track_total_hits": asked.track_total_hits,
    }
    if asked.fields:
        body["fields"] = guard.fields(asked.fields)
    if (
        asked.highlight
    ):  # with the caller's query alone, or the mandatory filter would be marked too
        body["highlight"] = guard.highlight(asked.highlight) | {"highlight_query": query}
    if asked.sort:
        body["sort"] = list(
            map(guard.sort, asked.sort if isinstance(asked.sort, list) else [asked.sort])
        )
    if asked.min_score is not None:
        body["min_score"] = asked.min_score
    _check_mapping(request.field_mapping, body)
    return body


def _check_mapping(mapping: FieldMapping, body: Json) -> None:
    """A field that no hit can have would silently leave the documents empty."""
    returned = body | {"highlight": body.get("highlight", {}).get("fields")}
    for origin in (*mapping.title, *mapping.content):
        section, _, name = origin.partition(".")
        if name not in (returned.get(section) or ()):
            reason = f"{origin!r} is not a declared field that search_request returns"
            raise Invalid("invalid_request", f"field_mapping: {reason}.")


def _text(collection: Collection, hit: Json, origins: list[str]) -> str:
    parts: list[str] = []
    for section, _, name in (origin.partition(".") for origin in origins):
        values = read(collection, hit.get(section, {}), [name])
        parts += map(strip_html, values) if section == "highlight" else values
    return "\n".join(parts)


def _public(hit: Json, index: str) -> Json:
    # The engine's extras, such as _ignored and _routing, may name or hold undeclared fields.
    kept = ("_id", "_score", "_source", "fields", "highlight", "sort")
    return {"_index": index} | {key: hit[key] for key in kept if key in hit}


def _reshaped(
    clusters: Sequence[Cluster], ids: list[str], ungrouped: bool, numbers: Iterator[int]
) -> list[Json]:
    shaped = []
    for cluster in clusters:
        if cluster.other and not ungrouped:
            continue
        group = {
            "id": next(numbers),
            "score": score(cluster),
            "label": "Other Topics" if cluster.other else cluster.label,
            "phrases": [cluster.label, *cluster.phrases],
            "documents": [ids[int(position)] for position in cluster.documents],
        }
        extras = {
            "other_topics": cluster.other,
            "clusters": _reshaped(cluster.clusters, ids, ungrouped, numbers),
        }
        shaped.append(group | {key: value for key, value in extras.items() if value})
    return shaped
