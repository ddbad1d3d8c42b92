"""What clustering a result list gives back. Documents are named by their position in the input."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Term:
    """One coordinate of a topic's centroid (paper 2, table 2)."""

    stem: str
    word: str  # the stem as the documents spell it
    weight: float


@dataclass(frozen=True, slots=True)
class Topic:
    label: str
    phrases: list[str]  # further labels, none of them a repeat of `label`
    members: list[int]  # ascending
    other: bool  # the leftover group
    representatives: list[int]  # most typical first
    terms: list[Term]
    cohesion: float  # mean cosine of the members to their centroid
    place: tuple[float, float]  # on a map of the sibling topics, each axis in [0, 1]
    subtopics: list["Topic"]  # none, or a partition of `members`


@dataclass(frozen=True, slots=True)
class ClassScore:
    name: str
    size: int
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, slots=True)
class Agreement:
    """How well the topics match classes that the documents already carry."""

    accuracy: float
    ari: float
    classes: list[ClassScore]


@dataclass(frozen=True, slots=True)
class Quality:
    sse: float
    variance: float  # within-cluster over between-cluster variance
    agreement: Agreement | None


@dataclass(frozen=True, slots=True)
class Clustering:
    topics: list[Topic]  # largest first, the leftover group last
    quality: Quality
    grid: list[tuple[int, int]] | None  # each document's cell, from the ant heap alone
    timings_ms: dict[str, float]  # by stage; "cluster" is the algorithm itself
