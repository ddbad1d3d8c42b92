"""Turns groups of rows into topics: names, terms, typical members and places on a map."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap.counts import Counts
from antheap.geometry import Dense, used_columns
from antheap.labels import Labeller
from antheap.results import Term, Topic
from antheap.subtopics import Branch, Rows

LEFTOVER_LABEL = "Other topics"
_TERMS = 10
_REPRESENTATIVES = 3
_DECIMALS = 4


@dataclass(frozen=True)
class Listing:
    """A result list, with its documents in the order of their content's hash."""

    counts: Counts
    unit: csr_array  # documents x the terms that have any weight
    columns: NDArray[np.intp]  # of those terms in `counts`
    positions: NDArray[np.intp]  # of the documents in the caller's list
    labeller: Labeller


@dataclass(frozen=True)
class _Profile:
    columns: list[int]  # the centroid's heaviest terms
    weights: list[float]
    typical: Rows
    cohesion: float
    place: tuple[float, float]


def describe(listing: Listing, branches: list[Branch], leftovers: Rows) -> list[Topic]:
    """The branches as topics, and then the leftovers, if there are any."""
    others = [Branch(leftovers, [])] if len(leftovers) else []
    # Leftovers are unlike everything, and would take up an axis of the topics' map.
    profiles = dict([*_profiles(listing.unit, branches), *_profiles(listing.unit, others)])
    columns = sorted({column for profile in profiles.values() for column in profile.columns})
    stems = listing.counts.stems(listing.columns[columns])
    spelled = dict(
        zip(columns, zip(stems, listing.labeller.spell(stems), strict=True), strict=True)
    )

    def topic(branch: Branch, names: list[str], taken: Sequence[str], other: bool) -> Topic:
        profile = profiles[id(branch)]
        terms = zip(profile.columns, profile.weights, strict=True)
        return Topic(
            label=names[0],
            phrases=names[1:],
            members=np.sort(listing.positions[branch.rows]).tolist(),
            other=other,
            representatives=listing.positions[profile.typical].tolist(),
            terms=[Term(*spelled[column], weight) for column, weight in terms],
            cohesion=profile.cohesion,
            place=profile.place,
            subtopics=family(branch.branches, branch.rows, [*taken, names[0]]),
        )

    def family(siblings: list[Branch], parent: Rows | None, taken: Sequence[str]) -> list[Topic]:
        if not siblings:
            return []
        named = listing.labeller.name([sibling.rows for sibling in siblings], parent, taken)
        return [topic(b, names, taken, False) for b, names in zip(siblings, named, strict=True)]

    rest = [topic(branch, [LEFTOVER_LABEL], (), True) for branch in others]
    return family(branches, None, ()) + rest


def map_places(products: NDArray[np.float64]) -> list[tuple[float, float]]:
    """Classical scaling of centroids, given their dot products, onto a unit square."""
    lengths = np.sqrt(products.diagonal()).clip(min=1e-9)
    cosines = products / lengths / lengths[:, None]
    means = cosines.mean(axis=0)
    values, axes = np.linalg.eigh(cosines - means - means[:, None] + means.mean())
    places = np.zeros((len(products), 2))
    places[:, : len(products)] = (axes * np.sqrt(values.clip(min=0)))[:, :-3:-1]
    places *= np.where(places[0] > 0, -1, 1)  # an axis has no sign of its own
    low, high = places.min(axis=0), places.max(axis=0)
    places = 0.5 + (places - (low + high) / 2) / max((high - low).max(), 1e-2)
    return [(x, y) for x, y in places.round(_DECIMALS).tolist()]


def _profiles(unit: csr_array, siblings: list[Branch]) -> Iterator[tuple[int, _Profile]]:
    """Of these branches and all below them, by `id`."""
    if not siblings:
        return
    sizes = [len(sibling.rows) for sibling in siblings]
    bounds = np.cumsum([0, *sizes]).tolist()
    block, columns = used_columns(unit[np.concatenate([sibling.rows for sibling in siblings])])
    shares = np.repeat(np.diag(1 / np.array(sizes, np.float32)), sizes, axis=0)
    by_term = block.T @ shares
    closeness = block @ by_term
    products = (shares.T @ closeness).astype(np.float64)
    # The mean cosine of unit rows to their centroid is the centroid's length.
    cohesions = np.sqrt(products.diagonal()).round(_DECIMALS).tolist()
    places = map_places(products)
    for j, (sibling, centre) in enumerate(zip(siblings, by_term.T.copy(), strict=True)):
        heaviest = _highest(centre, _TERMS)
        weights = centre[heaviest].astype(np.float64).round(_DECIMALS).tolist()
        typical = (-closeness[bounds[j] : bounds[j + 1], j]).argsort(kind="stable")
        rows = sibling.rows[typical[:_REPRESENTATIVES]]
        profile = _Profile(columns[heaviest].tolist(), weights, rows, cohesions[j], places[j])
        yield id(sibling), profile
    for sibling in siblings:
        yield from _profiles(unit, sibling.branches)


def _highest(values: Dense, count: int) -> NDArray[np.intp]:
    """The places of the highest positive values, highest first."""
    places = (values > 0).nonzero()[0]
    if len(places) > count:
        heights = values[places]
        places = places[heights >= np.partition(heights, -count)[-count]]
    return places[(-values[places]).argsort(kind="stable")[:count]]
