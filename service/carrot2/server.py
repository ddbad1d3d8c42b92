"""The interface of Carrot2's clustering server."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from pydantic import Field

from service.access import Caller
from service.backend import Backend
from service.carrot2.clustering import (
    DEFAULT,
    LANGUAGE_CODES,
    NAMES,
    Algorithm,
    Language,
    Parameters,
    cluster_texts,
    score,
)
from service.catalogue.config import Forgiving
from service.engine.hits import MAX_HITS
from service.search.replies import Cluster

Fields = dict[str, str | list[str] | None]


class ServerRequest(Forgiving):
    algorithm: Algorithm = DEFAULT
    language: Language = "en"
    parameters: Parameters = Parameters()
    documents: Annotated[list[Fields], Field(max_length=MAX_HITS, fail_fast=True)] = []
    """A field named `title` is the title, and all the others are the text."""


class ServerCluster(Struct):
    labels: list[str]
    documents: list[int]
    clusters: list["ServerCluster"]
    score: float


class ServerReply(Struct):
    clusters: list[ServerCluster]
    algorithm: str  # what ran


class ServerList(Struct):
    algorithms: dict[str, list[str]]
    templates: dict[str, str]


def cluster_documents(backend: Backend, caller: Caller, request: ServerRequest) -> ServerReply:
    texts = [
        (
            _joined(fields.get("title")),
            _joined([_joined(v) for k, v in fields.items() if k != "title"]),
        )
        for fields in request.documents
    ]
    clusters = cluster_texts(
        backend,
        caller,
        texts,
        request.algorithm,
        request.parameters,
        query=request.parameters.query_hint or "",
        language=request.language,
    )
    return ServerReply(_reshaped(clusters), request.algorithm)


def list_components() -> ServerList:
    return ServerList(dict.fromkeys(NAMES, sorted(LANGUAGE_CODES)), templates={})


def _joined(value: str | list[str] | None) -> str:
    return "\n".join(value) if isinstance(value, list) else value or ""


def _reshaped(clusters: Sequence[Cluster]) -> list[ServerCluster]:
    return [
        ServerCluster([c.label], list(map(int, c.documents)), _reshaped(c.clusters), score(c))
        for c in clusters
        if not c.other
    ]
