"""The table of routes, from which both Flask's rules and the OpenAPI document are made.

A handler names what it needs in its signature, and gets it validated:

    backend, caller   the process's connections, and who is calling; with no `caller`, anyone may
    params, body      pydantic models of the query string and of the JSON body
    anything else     a variable of the path

It returns a msgspec Struct, or a Flask Response.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, get_type_hints

import msgspec
from flask import Response, request
from pydantic import BaseModel, ValidationError

from service.access import authenticate, check_rate
from service.backend import Backend
from service.problems import Invalid, Malformed, explain

Handler = TypeVar("Handler", bound=Callable[..., Any])

SMALL_BODY_BYTES = 2**20


@dataclass(frozen=True)
class Route:
    method: str
    path: str  # in Flask's notation
    handler: Callable[..., Any]
    takes_documents: bool  # its body may be as large as ANTHEAP_MAX_BODY_MB

    @cached_property
    def hints(self) -> dict[str, Any]:
        return get_type_hints(self.handler)

    def serve(self, backend: Backend, **arguments: Any) -> Response:
        with backend.failures():
            if "backend" in self.hints:
                arguments["backend"] = backend
            if "caller" in self.hints:
                caller = authenticate(backend.settings, backend.config, _credential())
                check_rate(backend, caller, request.remote_addr or "")
                arguments["caller"] = caller
            if "params" in self.hints:
                arguments["params"] = _validated(self.hints["params"], request.args.to_dict())
            if "body" in self.hints:
                if not self.takes_documents:
                    request.max_content_length = SMALL_BODY_BYTES
                arguments["body"] = _validated(self.hints["body"], _body())
            return as_response(self.handler(**arguments))


ROUTES: list[Route] = []


def route(method: str, path: str, takes_documents: bool = False) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        ROUTES.append(Route(method, path, handler, takes_documents))
        return handler

    return register


def as_response(result: object, status: int = 200) -> Response:
    """JSON; 202 if the result has a `job` that has not ended."""
    if isinstance(result, Response):
        return result
    response = Response(msgspec.json.encode(result), status, mimetype="application/json")
    job = getattr(result, "job", None)
    if job and job.status in ("queued", "running"):
        response.status_code = 202
        response.headers.update({"Location": job.url, "Retry-After": "1"})
    return response


def _credential() -> str | None:
    scheme, _, credential = request.headers.get("Authorization", "").partition(" ")
    return credential.strip() if scheme.lower() == "bearer" else None


def _body() -> bytes:
    return request.get_data().removeprefix(b"\xef\xbb\xbf").strip() or b"{}"


def _validated(model: type[BaseModel], given: bytes | dict[str, str]) -> BaseModel:
    try:
        if isinstance(given, bytes):
            return model.model_validate_json(given)
        return model.model_validate(given)
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            raise Malformed("invalid_json", explain(error)) from None
        raise Invalid("invalid_request", explain(error)) from None
