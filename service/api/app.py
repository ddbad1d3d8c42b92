"""The Flask application: the routes, and what happens around every request."""

import re
import secrets
import time
from functools import partial
from importlib import import_module
from pkgutil import iter_modules
from urllib.parse import urlsplit

import structlog
from flask import Flask, Response, g, request

from service.access import is_loopback, is_unguarded
from service.api import routes
from service.api.errors import problem_response
from service.api.metrics import REQUESTS
from service.api.routing import ROUTES
from service.backend import Backend
from service.logs import log, request_id
from service.problems import Forbidden

CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
SAFETY_HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
CORS_HEADERS = {
    "Access-Control-Allow-Headers": "Authorization, Content-Type, X-Request-Id",
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Expose-Headers": "Location, Retry-After, X-Request-Id",
    "Access-Control-Max-Age": "600",
}
_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)


def create_app(backend: Backend) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = backend.settings.max_body_mb * 2**20
    for module in iter_modules(routes.__path__, f"{routes.__name__}."):
        import_module(module.name)
    for route in ROUTES:
        view = partial(route.serve, backend)
        app.add_url_rule(route.path, f"{route.method} {route.path}", view, methods=[route.method])
    app.register_error_handler(Exception, problem_response)
    app.before_request(_begin)
    if is_unguarded(backend.settings, backend.config):
        app.before_request(partial(_refuse_outsiders, backend.settings.cors_origins))
    app.after_request(partial(_finish, backend.settings.cors_origins))
    return app


def _begin() -> None:
    g.started = time.perf_counter()
    offered = request.headers.get("X-Request-Id", "")
    name = offered if _REQUEST_ID.fullmatch(offered) else secrets.token_hex(8)
    structlog.contextvars.bind_contextvars(request_id=name)


def _refuse_outsiders(origins: list[str]) -> None:
    """A proxy, or a page in the operator's browser, must not open a private service to others."""
    is_relayed = "Forwarded" in request.headers or "X-Forwarded-For" in request.headers
    if is_relayed or not _is_local(f"//{request.host}"):
        raise Forbidden(
            "host_not_allowed",
            "Without API keys or ANTHEAP_PUBLIC=true, Antheap answers only as localhost, "
            "and through no proxy.",
        )
    origin = request.origin
    if request.method == "POST" and origin and not (_is_local(origin) or origin in origins):
        raise Forbidden("origin_not_allowed", "Add this page's origin to ANTHEAP_CORS_ORIGINS.")


def _is_local(url: str) -> bool:
    try:
        return is_loopback(urlsplit(url).hostname or "")
    except ValueError:
        return False


def _finish(origins: list[str], response: Response) -> Response:
    for name, value in SAFETY_HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["X-Request-Id"] = request_id()
    if origins:
        response.vary.add("Origin")
        if request.origin in origins:
            response.headers.update(CORS_HEADERS | {"Access-Control-Allow-Origin": request.origin})
    # The rule and not the path, which may hold a job's id.
    rule, seconds = request.endpoint or "unknown", time.perf_counter() - g.started
    REQUESTS.labels(rule, response.status_code).observe(seconds)
    log.info("request", route=rule, status=response.status_code, ms=round(seconds * 1000, 1))
    return response
