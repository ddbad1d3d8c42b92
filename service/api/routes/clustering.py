"""Starting a job."""

from typing import Literal

from flask import Response

from service.access import Caller
from service.api.metrics import observe
from service.api.routing import route
from service.api.waiting import patience
from service.backend import Backend
from service.search import flow
from service.search.replies import Reply
from service.search.requests import Choice, ClusterRequest, CompareRequest, SearchRequest, Wait
from service.search.tables import comparison_csv, comparison_text

TABLE_TYPES = ("text/csv", "text/plain")


class Reading(Wait):
    format: Literal["json", "csv", "text"] = "json"
    """How a finished comparison is given."""


@route("POST", "/search")
def search(backend: Backend, caller: Caller, params: Choice, body: SearchRequest) -> Reply:
    """Search a collection, and sort the top hits into named topics."""
    with patience(params.wait) as wait:
        return observe(flow.search(backend, caller, body, params.cluster, wait))


@route("POST", "/cluster", takes_documents=True)
def cluster(backend: Backend, caller: Caller, params: Choice, body: ClusterRequest) -> Reply:
    """Sort the documents given into named topics. Nothing is indexed."""
    with patience(params.wait) as wait:
        return observe(flow.cluster(backend, caller, body, params.cluster, wait))


@route("POST", "/compare", media_types=TABLE_TYPES)
def compare(
    backend: Backend, caller: Caller, params: Reading, body: CompareRequest
) -> Reply | Response:
    """Run several algorithms on the same hits, and give their time, variance and SSE."""
    with patience(params.wait) as wait:
        return formatted(flow.compare(backend, caller, body, wait), params.format)


def formatted(reply: Reply, form: str) -> Reply | Response:
    if reply.comparison is None or form == "json":
        return reply
    if form == "csv":
        return Response(comparison_csv(reply.comparison), mimetype="text/csv")
    return Response(comparison_text(reply.comparison), mimetype="text/plain")
