"""For load balancers and monitors. None of these names a collection, so none needs a key."""

from flask import Response
from msgspec import Struct

from service.api import metrics
from service.api.routing import as_response, route
from service.backend import Backend
from service.readiness import Readiness, check_readiness


class Health(Struct):
    status: str


@route("GET", "/health")
def health() -> Health:
    """Liveness: the API answers."""
    return Health("ok")


@route("GET", "/ready")
def ready(backend: Backend) -> Readiness | Response:
    """Readiness: the engine, Redis and the workers answer. If not, 503 and the reason."""
    readiness = check_readiness(backend)
    return readiness if readiness.ready else as_response(readiness, 503)


@route("GET", "/metrics", media_types=("text/plain",))
def read_metrics(backend: Backend) -> Response:
    """Prometheus metrics, summed over this host's API processes."""
    return Response(metrics.exposition(backend), content_type=metrics.CONTENT_TYPE)
