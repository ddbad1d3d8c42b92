"""What both of Carrot2's interfaces ask for, in our terms."""

from collections.abc import Sequence
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from antheap import ALGORITHMS, MAX_K
from es_mappings import languages
from service.access import Caller
from service.backend import Backend
from service.catalogue.config import Forgiving
from service.problems import validated
from service.search import flow
from service.search.replies import Cluster
from service.search.requests import ClusterRequest, Words

DEFAULT = "isodata"
# Carrot2's own names all mean our default.
NAMES = dict.fromkeys(["Lingo", "STC", "Bisecting K-Means"], DEFAULT) | {n: n for n in ALGORITHMS}
LANGUAGE_CODES = {language.name: code for code, language in languages().items()}


def _among(known: dict[str, str]) -> AfterValidator:
    def translate(name: str) -> str:
        for key, ours in known.items():
            if name.casefold() in (key.casefold(), f"{key}-simplified".casefold()):
                return ours
        raise ValueError(f"{name!r} is not supported; use one of {', '.join(known)}")

    return AfterValidator(translate)


Algorithm = Annotated[str, _among(NAMES)]
Language = Annotated[str, _among(LANGUAGE_CODES)]
Count = Annotated[int, Field(ge=1, le=MAX_K)]


class Dictionary(Forgiving):
    exact: Words = []
    glob: Annotated[list[str], Field(max_length=1000)] = []
    regexp: Annotated[list[str], Field(max_length=1000)] = []

    @model_validator(mode="after")
    def _exact_alone(self) -> Self:
        if self.glob or self.regexp:
            raise ValueError(f"{'glob' if self.glob else 'regexp'} is not supported; use exact")
        return self


class Dictionaries(Forgiving):
    word_filters: list[Dictionary] = Field([], alias="wordFilters")
    label_filters: list[Dictionary] = Field([], alias="labelFilters")


class Parameters(Forgiving):
    """Those of Carrot2's parameters that we can honour. Any other is refused by name."""

    query_hint: str | None = Field(None, alias="queryHint")
    desired_count: Count | None = Field(None, alias="desiredClusterCount")
    count: Count | None = Field(None, alias="clusterCount")
    most: Count | None = Field(None, alias="maxClusters")
    dictionaries: Dictionaries = Dictionaries()


def cluster_texts(
    backend: Backend,
    caller: Caller,
    texts: list[tuple[str, str]],
    algorithm: str,
    parameters: Parameters,
    **asked: object,
) -> Sequence[Cluster]:
    """Topics whose documents are positions among `texts`, which are titles with their text."""
    filters = parameters.dictionaries
    request = validated(
        ClusterRequest,
        documents=[{"title": title, "text": text} for title, text in texts],
        k=parameters.count or parameters.desired_count,
        stop_words=[word for each in filters.word_filters for word in each.exact],
        banned_labels=[label for each in filters.label_filters for label in each.exact],
        page_size=0,
        **asked,
    )

    def run(request: ClusterRequest) -> Sequence[Cluster]:
        started = flow.cluster(backend, caller, request, algorithm, wait=5)
        return flow.finish(backend, caller, started).clusters or []

    clusters = run(request)
    if parameters.most and sum(not cluster.other for cluster in clusters) > parameters.most:
        return run(request.model_copy(update={"k": parameters.most}))
    return clusters


def score(cluster: Cluster) -> float:
    """Like Carrot2's, it only orders the topics of one reply."""
    return 0.0 if cluster.other else float(cluster.size)
