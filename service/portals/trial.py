"""Tries a declaration with a real search, in this process: it needs no Redis and no worker."""

from typing import NamedTuple

import antheap
from service.backend import Backend
from service.catalogue.collection import Collection
from service.engine.hits import rank
from service.engine.queries import EVERYTHING, match_words, within
from service.problems import Invalid
from service.search.found import Found
from service.search.replies import Hit

SIZE = 100


class Trial(NamedTuple):
    total: int
    first: Hit
    topics: list[antheap.Topic]


def try_collection(backend: Backend, collection: Collection, query: str) -> Trial:
    typed = match_words(collection, query, ("title", "content")) if query else None
    ranking = rank(backend.engine, collection, within(typed or EVERYTHING, collection.filter), SIZE)
    if not ranking.hits:
        raise Invalid("no_hits", "The trial search found nothing. Check the filter, and --query.")
    found = Found(collection, collection.filter, ranking, typed)
    documents = [entry.document for entry in found.entries(backend, range(len(found)))]
    clustering = antheap.cluster(documents, antheap.Plan(language=collection.language, query=query))
    return Trial(ranking.total, found.display(backend, [0])[0], clustering.topics)
