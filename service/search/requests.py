"""What callers may ask. These models validate requests and generate the OpenAPI document."""

from collections import Counter
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from antheap import ALGORITHMS, MAX_K, PRESETS
from antheap.documents import ZONES
from service.catalogue.config import CollectionName, Forgiving, LanguageCode, Strict
from service.engine.hits import MAX_HITS

HITS_ALONE = "none"
MAX_PAGE = 100
MAX_WAIT = 30

if TYPE_CHECKING:
    AlgorithmName = str
    ClusterChoice = str
    Preset = str
    Tag = str
else:  # derived from the library's tables, which a type checker cannot follow
    AlgorithmName = Literal[tuple(ALGORITHMS)]
    ClusterChoice = Literal[(*ALGORITHMS, HITS_ALONE)]
    Preset = Literal[PRESETS]
    Tag = Literal[tuple(zone for zone in ZONES if zone not in ("title", "body"))]

Name = Annotated[str, Field(max_length=512)]
Words = Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=1000)]
Size = Annotated[int, Field(ge=1, le=MAX_HITS)]
Value = Name | Annotated[int, Field(ge=-(2**63), lt=2**63)] | bool
YearRange = dict[Literal["gte", "gt", "lte", "lt"], Annotated[int, Field(ge=0, le=9998)]]
Filters = Annotated[
    dict[Name, Value | Annotated[list[Value], Field(max_length=500)] | YearRange],
    Field(max_length=20),
]
Restriction = Annotated[
    list[Filters],
    Field(max_length=20),
    BeforeValidator(lambda value: [value] if isinstance(value, dict) else value),
]
Options = Annotated[dict[Name, Value | float | list[float] | None], Field(max_length=50)]


class Wait(Strict):
    wait: Annotated[float, Field(ge=0, le=MAX_WAIT)] = 2
    """Seconds to wait for the job, before answering 202."""


class Choice(Wait):
    cluster: ClusterChoice = "isodata"
    """The algorithm, or `none` for hits alone."""


class Paging(Strict):
    topic: Name | None = None
    """A topic's id, at any level. Unset: all the hits."""
    offset: Annotated[int, Field(ge=0, le=MAX_HITS)] = 0
    limit: Annotated[int, Field(ge=1, le=MAX_PAGE)] = 10


class Clustering(Strict):
    """What every request to cluster may say."""

    query: Annotated[str, Field(max_length=1000)] = ""
    """Empty matches everything. Its words are kept out of labels."""
    k: Annotated[int, Field(ge=1, le=MAX_K)] | None = None
    """How many topics. Unset, the algorithm chooses."""
    preset: Preset = "tuned"
    """`paper` follows the published steps and parameters."""
    stop_words: Words = []
    """Words that neither form topics nor name them."""
    banned_labels: Words = []
    """Phrases that are never a label."""
    page_size: Annotated[int, Field(ge=0, le=MAX_PAGE)] = 10
    """How many hits the reply displays."""


class Searching(Clustering):
    collection: CollectionName = "default"
    mode: Literal["keywords", "simple", "advanced"] = "keywords"
    """`keywords`: any text. `simple`: title or author. `advanced`: Lucene syntax."""
    filters: Filters = {}
    """By `type`, `year`, `author`, `subject` or a declared facet: a value, a list, or a range."""
    restrict: Restriction | None = None
    """For a portal's backend: its user sees the records that meet any one of these filters."""


class SearchRequest(Searching):
    size: Size = 200
    """How many top hits to cluster."""
    options: Options = {}
    """The algorithm's own, laid over the preset."""


class CompareRequest(Searching):
    algorithms: Annotated[list[AlgorithmName], Field(min_length=1, max_length=len(ALGORITHMS))] = [
        "aco",
        "forgy",
        "isodata",
    ]
    sizes: Annotated[list[Size], Field(min_length=1, max_length=10)] = [200]
    """Each algorithm runs on this many top hits, for each number."""
    options: dict[AlgorithmName, Options] = {}
    """Each algorithm's own."""

    @property
    def size(self) -> int:
        return max(self.sizes)


class PostedDocument(Forgiving):
    id: Name | None = None
    """Unset: its position, from 0."""
    title: str = ""
    text: str = ""
    authors: Annotated[list[Name], Field(max_length=10_000)] = []
    year: Annotated[int, Field(ge=-9999, le=9999)] | None = None
    type: Name | None = None
    subjects: Annotated[list[Name], Field(max_length=1000)] = []
    url: Annotated[str, Field(max_length=4096)] | None = None
    category: Name | None = None
    """A known class, which the topics are scored against."""
    markup: dict[Tag, str] = {}
    """The text that stood in each HTML tag, for paper 3's weights."""


class ClusterRequest(Clustering):
    documents: Annotated[list[PostedDocument], Field(max_length=MAX_HITS, fail_fast=True)] = []
    language: LanguageCode = "en"
    """An ISO 639-1 code."""
    options: Options = {}
    """The algorithm's own, laid over the preset."""

    @field_validator("language", mode="before")
    @classmethod
    def _without_region(cls, code: object) -> object:
        return code.replace("_", "-").partition("-")[0].lower() if isinstance(code, str) else code

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        for name, count in Counter(self.ids).most_common(1):
            if count > 1:
                raise ValueError(f"documents: the id {name!r} is used {count} times")
        return self

    @property
    def ids(self) -> list[str]:
        return [str(i) if d.id is None else d.id for i, d in enumerate(self.documents)]
