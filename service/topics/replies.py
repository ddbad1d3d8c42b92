"""What callers get back about a collection's topics."""

from msgspec import Struct

from antheap.results import Term
from service.search.replies import Hit, Job


class CollectionTopic(Struct, frozen=True):
    id: str
    label: str
    phrases: list[str]
    size: int
    other: bool
    clusters: list["CollectionTopic"]
    cohesion: float
    place: tuple[float, float]
    terms: list[Term]


class CollectionTopics(Struct):
    job: Job
    built: str | None  # when the build of `clusters` began, in ISO 8601
    total: int
    pending: int  # records that are not counted until a worker has looked at a change
    clusters: list[CollectionTopic] | None


class Members(Struct):
    total: int
    offset: int
    pending: int
    hits: list[Hit]


class NearTopic(Struct):
    id: str
    label: str
    similarity: float  # of its centroid to the query
    size: int  # how many of the results it holds


class Retrieval(Members):
    threshold: float
    topics: list[NearTopic]
