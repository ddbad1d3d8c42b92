"""What callers may ask about a collection's topics."""

from typing import Annotated

from pydantic import Field

from antheap import MAX_K
from antheap.retrieval import NEAREST
from service.catalogue.config import Strict
from service.search.requests import MAX_PAGE, MAX_WAIT, AlgorithmName, Name, Options, Preset, Wait

MAX_OFFSET = 100_000  # with MAX_PAGE, the result window of es_mappings/topics.json


class BuildWait(Strict):
    wait: Annotated[float, Field(ge=0, le=MAX_WAIT)] = 0
    """Seconds to wait for a build that is under way, before answering 202."""


class BuildChoice(Wait):
    cluster: AlgorithmName = "isodata"
    """The algorithm."""


class BuildRequest(Strict):
    k: Annotated[int, Field(ge=1, le=MAX_K)] | None = None
    """How many topics. Unset, the algorithm chooses, or a large collection gets 10 to 20."""
    preset: Preset = "tuned"
    """`paper` follows the published steps and parameters."""
    options: Options = {}
    """The algorithm's own, laid over the preset."""


class Window(Strict):
    offset: Annotated[int, Field(ge=0, le=MAX_OFFSET)] = 0
    limit: Annotated[int, Field(ge=1, le=MAX_PAGE)] = 10


class MembersRequest(Window):
    topic: Name
    """A topic's id, at any level."""


class RetrievalRequest(Window):
    query: Annotated[str, Field(max_length=1000)]
    """Any text. A document need not have all its words."""
    threshold: Annotated[float, Field(ge=0, le=1)] | None = None
    """R: the least cosine between the query and a document. Unset, it suits them both."""
    nearest: Annotated[int, Field(ge=1, le=MAX_K)] = NEAREST
    """How many topics to look into."""
