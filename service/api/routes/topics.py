"""The topics of a whole collection."""

from service.access import Caller
from service.api.routing import route
from service.api.waiting import patience
from service.backend import Backend
from service.topics import builds, reading
from service.topics.replies import CollectionTopics, Members, Retrieval
from service.topics.requests import (
    BuildChoice,
    BuildRequest,
    BuildWait,
    MembersRequest,
    RetrievalRequest,
)


@route("POST", "/collections/<name>/topics")
def build_topics(
    backend: Backend, caller: Caller, name: str, params: BuildChoice, body: BuildRequest
) -> CollectionTopics:
    """Find a whole collection's topics. Any earlier ones serve until these are ready."""
    builds.start_build(backend, caller, name, params.cluster, body)
    with patience(params.wait) as wait:
        return reading.list_topics(backend, caller, name, wait)


@route("GET", "/collections/<name>/topics")
def list_topics(backend: Backend, caller: Caller, name: str, params: BuildWait) -> CollectionTopics:
    """A whole collection's topics, and the state of their build."""
    with patience(params.wait) as wait:
        return reading.list_topics(backend, caller, name, wait)


@route("GET", "/collections/<name>/topics/documents")
def list_topic_members(
    backend: Backend, caller: Caller, name: str, params: MembersRequest
) -> Members:
    """A page of a topic's members, the most typical first."""
    return reading.list_members(backend, caller, name, params)


@route("POST", "/collections/<name>/topics/search")
def search_by_topics(
    backend: Backend, caller: Caller, name: str, body: RetrievalRequest
) -> Retrieval:
    """The documents of the topics nearest to a query, ranked by their cosine to it."""
    return reading.search_by_topics(backend, caller, name, body)
