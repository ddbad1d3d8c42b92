"""What a caller can choose from: collections, algorithms and languages."""

from service.access import Caller
from service.api.routing import route
from service.backend import Backend
from service.search import choices


@route("GET", "/collections")
def list_collections(backend: Backend, caller: Caller) -> choices.Collections:
    """The collections that this caller may search."""
    return choices.list_collections(backend, caller)


@route("GET", "/algorithms")
def list_algorithms() -> choices.Algorithms:
    """The algorithms with their options, and the supported languages."""
    return choices.list_algorithms()
