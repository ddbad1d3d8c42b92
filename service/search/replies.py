"""What callers get back. These types are serialised as they are, and described in OpenAPI."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from antheap.results import Quality, Term

Status = Literal["queued", "running", "done", "failed", "cancelled"]


class Failure(Struct):
    code: str
    message: str


class Job(Struct, omit_defaults=True):
    id: str
    status: Status
    progress: float
    url: str
    message: str | None = None  # why it is still waiting
    error: Failure | None = None


class Hit(Struct):
    id: str
    title: str
    authors: list[str]
    year: int | None
    type: str | None
    subjects: list[str]
    url: str | None
    snippet: str  # HTML: escaped text, with <mark> around the matches
    score: float | None

    @classmethod
    def of(
        cls,
        id: str,
        title: str,
        facets: dict[str, list[str]],
        url: str | None,
        snippet: str,
        score: float | None = None,
    ) -> "Hit":
        year = int(facets["year"][0]) if "year" in facets else None
        kind = facets["type"][0] if "type" in facets else None
        authors, subjects = facets.get("author", []), facets.get("subject", [])
        return cls(id, title, authors, year, kind, subjects, url or None, snippet, score)


class FacetCount(Struct, gc=False):
    value: str | int
    count: int


class Cluster(Struct):
    id: str
    label: str
    phrases: list[str]
    size: int
    documents: list[str]
    other: bool
    clusters: list["Cluster"]
    representatives: list[str]
    cohesion: float
    place: tuple[float, float]
    terms: list[Term]
    facets: dict[str, list[FacetCount]]


class Comparison(Struct):
    """One row of paper 1's tables."""

    algorithm: str
    documents: int
    topics: int
    time_ms: float
    variance: float
    sse: float
    accuracy: float | None
    ari: float | None


class Reply(Struct, omit_defaults=True):
    job: Job
    cached: bool
    total: int
    clustered: int
    hits: list[Hit]
    clusters: Sequence[Cluster] | None
    quality: Quality | None
    timings_ms: dict[str, float]
    grid: dict[str, tuple[int, int]] | None = None  # each document's cell, from the ant heap
    comparison: list[Comparison] | None = None


class Page(Struct):
    total: int
    offset: int
    hits: list[Hit]


class DocumentWeight(Struct):
    id: str
    title: str
    weight: float


class TermWeights(Struct):
    """A term's weight in each clustered document, in rank order (paper 2, figures 5 to 7)."""

    stem: str
    documents: list[DocumentWeight]
