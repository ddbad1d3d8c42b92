"""Carrot2's routes, so that its clients switch by changing a URL. They answer only when done."""

from typing import Any

from flask import Response, request

from service.access import Caller
from service.api.errors import HEADERS, ProblemDetails
from service.api.routing import as_response, json_body, route
from service.api.waiting import seat
from service.backend import Backend
from service.carrot2 import plugin, server
from service.carrot2.clustering import NAMES
from service.catalogue.config import Strict
from service.problems import validated

ERROR_TYPES = {500: "UNHANDLED_ERROR", 503: "UNHANDLED_ERROR"}


class Layout(Strict):
    indent: str | None = None
    """Accepted, and ignored."""
    pretty: str | None = None
    """Accepted, and ignored."""


class PluginParameters(Layout):
    """The plugin's request as a query string."""

    q: str = ""
    size: int = 10
    field_mapping_title: str = ""
    """Separated by commas."""
    field_mapping_content: str = ""
    """Separated by commas."""
    query_hint: str | None = None
    """Unset: `q`."""
    algorithm: str | None = None
    language: str | None = None
    max_hits: int | None = None
    create_ungrouped: bool = False

    def request(self) -> plugin.PluginRequest:
        mapped = {"title": self.field_mapping_title, "content": self.field_mapping_content}
        shared = {"algorithm", "language", "max_hits", "create_ungrouped"}
        return validated(
            plugin.PluginRequest,
            search_request={"query": {"query_string": {"query": self.q}}, "size": self.size},
            query_hint=self.q if self.query_hint is None else self.query_hint,
            field_mapping={role: names.replace(",", " ").split() for role, names in mapped.items()},
            **self.model_dump(include=shared, exclude_none=True),
        )


def _server_error(problem: ProblemDetails) -> Response:
    body = {"type": ERROR_TYPES.get(problem.status, "BAD_REQUEST"), "message": problem.detail}
    response = as_response(body, 400 if problem.status == 422 else problem.status)
    response.headers.update(HEADERS.get(problem.status, {}))
    return response


@route("POST", "/service/cluster", takes_documents=True, refusal=_server_error)
def carrot2_cluster(
    backend: Backend, caller: Caller, params: Layout, body: server.ServerRequest
) -> server.ServerReply:
    """Cluster documents, as Carrot2's clustering server does."""
    with seat():
        return server.cluster_documents(backend, caller, body)


@route("GET", "/service/list")
def carrot2_list() -> server.ServerList:
    """Algorithms and languages, as Carrot2's clustering server lists them."""
    return server.list_components()


@route("POST", "/<index>/_search_with_clusters")
def carrot2_search(
    backend: Backend, caller: Caller, index: str, params: Layout, body: plugin.PluginRequest
) -> dict[str, Any]:
    """Search and cluster, as the elasticsearch-carrot2 plugin does. Needs a trusted key."""
    with seat():
        return plugin.search_with_clusters(backend, caller, index, body)


@route("GET", "/<index>/_search_with_clusters")
def carrot2_search_by_url(
    backend: Backend, caller: Caller, index: str, params: PluginParameters
) -> dict[str, Any]:
    """The same, with the request in the query string or, as the engine allows, in a body."""
    asked = json_body(plugin.PluginRequest) if request.content_length else params.request()
    return carrot2_search(backend, caller, index, params, asked)


@route("GET", "/_algorithms")
def carrot2_algorithms() -> dict[str, list[str]]:
    """Algorithms, as the elasticsearch-carrot2 plugin lists them."""
    return {"algorithms": list(NAMES)}
