"""The table of routes, from which both Flask's rules and the OpenAPI document are made.

A handler names what it needs in its signature, and gets it validated:

    backend, caller   the process's connections, and who is calling; with no `caller`, anyone may
    params, body      pydantic models of the query string and of the JSON body
    anything else     a variable of the path

It returns a msgspec Struct, or a Flask Response.
"""

from codecs import BOM_UTF8
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

from flask import Response, request
from pydantic import ValidationError
from werkzeug.exceptions import RequestEntityTooLarge

from service.access import authenticate, check_rate
from service.api.errors import ProblemDetails, problem_details
from service.backend import Backend
from service.problems import Invalid, Malformed, Model, explain, validated
from service.search.encoding import as_json

Handler = TypeVar("Handler", bound=Callable[..., Any])

SMALL_BODY_BYTES = 2**20
MAX_VALUES = 2_000_000  # tiny values take thirty times their size once they are parsed


@dataclass(frozen=True)
class Route:
    method: str
    path: str  # in Flask's notation
    handler: Callable[..., Any]
    takes_documents: bool = False  # its body may be as large as ANTHEAP_MAX_BODY_MB
    media_types: Sequence[str] = ()  # of what it gives besides JSON
    refusal: Callable[[ProblemDetails], Response] | None = None  # in place of a problem document

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.handler)

    def serve(self, backend: Backend, **arguments: Any) -> Response:
        try:
            return self._serve(backend, arguments)
        except Exception as error:
            if self.refusal is None:
                raise
            return self.refusal(problem_details(error))

    def _serve(self, backend: Backend, arguments: dict[str, Any]) -> Response:
        if not self.takes_documents:
            request.max_content_length = SMALL_BODY_BYTES
        with backend.failures():
            if "backend" in self.hints:
                arguments["backend"] = backend
            if "caller" in self.hints:
                caller = authenticate(backend.settings, backend.config, _credential(backend))
                check_rate(backend, caller, request.remote_addr or "")
                arguments["caller"] = caller
            if "params" in self.hints:
                arguments["params"] = validated(self.hints["params"], **request.args.to_dict())
            if "body" in self.hints:
                arguments["body"] = json_body(self.hints["body"])
            return as_response(self.handler(**arguments))


ROUTES: list[Route] = []


def route(method: str, path: str, **traits: Any) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        ROUTES.append(Route(method, path, handler, **traits))
        return handler

    return register


def as_response(result: object, status: int = 200) -> Response:
    """JSON; 202 if the result has a `job` that has not ended."""
    if isinstance(result, Response):
        return result
    response = Response(as_json(result), status, mimetype="application/json")
    job = getattr(result, "job", None)
    if job and job.status in ("queued", "running"):
        response.status_code = 202
        response.headers.update({"Location": job.url, "Retry-After": "1"})
    return response


def json_body(model: type[Model]) -> Model:
    body = request.get_data()
    if len(body) == request.max_content_length:  # a chunked body is cut short at the limit
        raise RequestEntityTooLarge
    if sum(map(body.count, b",[{")) > MAX_VALUES:
        raise Invalid("too_costly", f"The body has over {MAX_VALUES:,} commas and brackets.")
    try:
        return model.model_validate_json(body.removeprefix(BOM_UTF8).strip() or "{}")
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            raise Malformed("invalid_json", explain(error)) from None
        raise Invalid("invalid_request", explain(error)) from None


def _credential(backend: Backend) -> str | None:
    """A bearer's key or token. The engine's own clients send it as ApiKey, or as a password."""
    given = request.authorization
    if given and given.type == "basic":
        return given.password if backend.config.keys else None  # else it was meant for a proxy
    # Not `given.token`, which Werkzeug leaves empty for a key with "=" inside it.
    return request.headers.get("Authorization", "").partition(" ")[2].strip()
