"""Every error is an RFC 9457 problem document."""

from http import HTTPStatus

import msgspec
from flask import Response, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from service import problems
from service.logs import log, request_id

STATUSES: dict[type[problems.Problem], int] = {
    problems.Malformed: 400,
    problems.Unauthenticated: 401,
    problems.Forbidden: 403,
    problems.NotFound: 404,
    problems.Conflict: 409,
    problems.Invalid: 422,
    problems.Throttled: 429,
    problems.Unavailable: 503,
}
HEADERS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "2"},
}


class ProblemDetails(msgspec.Struct):
    type: str
    title: str
    status: int
    code: str  # stable, for programs
    detail: str  # says what to change
    request_id: str


def problem_details(error: Exception) -> ProblemDetails:
    if isinstance(error, problems.Problem):
        status, code, detail = STATUSES[type(error)], error.code, error.message
    elif isinstance(error, RequestEntityTooLarge):
        limit = (request.max_content_length or 0) // 2**20
        status, code, detail = 413, "body_too_large", f"This route takes {limit} MB at most."
    elif isinstance(error, HTTPException):
        status, code, detail = error.code or 400, error.name, error.description or ""
        code = code.lower().replace(" ", "_")
    else:
        log.exception("request crashed")
        status, code, detail = 500, "internal_error", "The service's log has the cause."
    title = HTTPStatus(status).phrase
    return ProblemDetails("about:blank", title, status, code, detail, request_id())


def problem_response(error: Exception) -> Response:
    details = problem_details(error)
    headers = dict(HEADERS.get(details.status, {}))
    if allowed := getattr(error, "valid_methods", None):
        headers["Allow"] = ", ".join(allowed)
    body = msgspec.json.encode(details)
    return Response(body, details.status, headers, mimetype="application/problem+json")
