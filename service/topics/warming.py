"""Filling the vector cache with a whole collection."""

from collections.abc import Callable

from service.backend import Backend
from service.problems import Conflict
from service.search.entries import Outdated
from service.topics.scope import find_scope
from service.topics.slices import as_source, hits_in, read_batches, survey


def warm_cache(
    backend: Backend, name: str, progress: Callable[[int, int], None]
) -> tuple[int, bool]:
    """How many records were read, and whether the cache still holds the first of them."""
    scope = find_scope(backend, name)
    collection, slices = scope.collection, survey(backend, scope)
    done, total = 0, sum(tally.records for tally in slices.values())
    first: list[str] = []
    try:
        for key in slices:
            for batch in read_batches(backend, collection, hits_in(backend, collection, key)):
                first = first or as_source(collection, [hit for hit, _ in batch]).keys()
                done += len(batch)
                progress(done, total)
    except Outdated:
        raise Conflict("collection_changed", "The collection has moved. Run this again.") from None
    return done, not backend.vectors.missing(first)
