"""Following a job, and reading its documents."""

from typing import Literal

from flask import Response

from service.access import Caller
from service.api.routes.clustering import TABLE_TYPES, Reading, formatted
from service.api.routing import route
from service.api.waiting import patience
from service.backend import Backend
from service.search import exports, flow, members
from service.search.replies import Page, Reply, TermWeights
from service.search.requests import Name, Paging, Wait


class TermChoice(Wait):
    term: Name
    """A stem from a topic's terms, or any one word."""


class ExportChoice(Wait):
    format: Literal["csv", "ris"] = "csv"
    topic: Name | None = None
    """A topic's id, at any level. Unset: all the hits."""


@route("GET", "/jobs/<job_id>", media_types=TABLE_TYPES)
def read_job(backend: Backend, caller: Caller, job_id: str, params: Reading) -> Reply | Response:
    """A job's state, and its topics once it is done."""
    with patience(params.wait) as wait:
        return formatted(flow.read_job(backend, caller, job_id, wait), params.format)


@route("DELETE", "/jobs/<job_id>")
def cancel_job(backend: Backend, caller: Caller, job_id: str) -> Reply:
    """Cancel a job that has not ended."""
    return flow.cancel_job(backend, caller, job_id)


@route("GET", "/jobs/<job_id>/documents")
def list_members(backend: Backend, caller: Caller, job_id: str, params: Paging) -> Page:
    """A page of a job's hits, or of one topic's members, in rank order."""
    return members.page_of_members(backend, caller, job_id, params)


@route("GET", "/jobs/<job_id>/weights")
def weigh_term(backend: Backend, caller: Caller, job_id: str, params: TermChoice) -> TermWeights:
    """A term's weight in each of a job's documents."""
    with patience(params.wait) as wait:
        return members.weights_of_term(backend, caller, job_id, params.term, wait)


@route("GET", "/jobs/<job_id>/export", media_types=[f.media_type for f in exports.FORMATS.values()])
def export_job(backend: Backend, caller: Caller, job_id: str, params: ExportChoice) -> Response:
    """A job's hits, each with its topic, as CSV or RIS."""
    with patience(params.wait) as wait:
        text = exports.export_job(backend, caller, job_id, params.format, params.topic, wait)
    return Response(
        text,
        content_type=f"{exports.FORMATS[params.format].media_type}; charset=utf-8",
        headers={"Content-Disposition": f"attachment; filename=topics.{params.format}"},
    )
