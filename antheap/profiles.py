"""What a topic's centroid says of it: heaviest terms, typical members and a place on a map."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap.geometry import Dense
from antheap.ranking import best_in_rows
from antheap.sparse import row_sums, run_sums
from antheap.subtopics import Branch, Rows

_TERMS = 10
_REPRESENTATIVES = 3
_DECIMALS = 4
_BLOCKS = 4 * _TERMS


@dataclass(frozen=True)
class Profile:
    columns: list[int]  # the centroid's heaviest terms
    weights: list[float]
    typical: list[int]  # rows
    cohesion: float
    place: tuple[float, float]


def profiles(unit: csr_array, siblings: list[Branch]) -> Iterator[tuple[int, Profile]]:
    """Of these branches and all below them, by `id`."""
    if not siblings:
        return
    rows = np.concatenate([sibling.rows for sibling in siblings])
    sizes = np.array([len(sibling.rows) for sibling in siblings])
    block, bounds = unit[rows], np.append(0, sizes.cumsum())
    centres = run_sums(block, bounds)
    centres /= sizes[:, None].astype(np.float32)
    products = (centres @ centres.T).astype(np.float64)
    # The mean cosine of unit rows to their centroid is the centroid's length.
    cohesions = np.sqrt(products.diagonal()).round(_DECIMALS).tolist()
    typical = best_in_rows(_closeness(block, bounds, centres), bounds, _REPRESENTATIVES)
    for sibling, terms, best, cohesion, place in zip(
        siblings, _heaviest(centres), typical, cohesions, map_places(products), strict=True
    ):
        yield id(sibling), Profile(*terms, rows[best].tolist(), cohesion, place)
    for sibling in siblings:
        yield from profiles(unit, sibling.branches)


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


def _closeness(block: csr_array, bounds: Rows, centres: Dense) -> Dense:
    """Each row's product with the centre of its run."""
    cells = pairwise(block.indptr[bounds].tolist())
    own = [centre.take(block.indices[a:b]) for centre, (a, b) in zip(centres, cells, strict=True)]
    return row_sums(block, np.concatenate(own) * block.data)


def _heaviest(centres: Dense) -> Iterator[tuple[list[int], list[float]]]:
    """Each centre's heaviest columns, and their weights."""
    k, width = centres.shape
    floors = np.full((k, 1), 1e-9, np.float32)
    if width > _BLOCKS:  # ten blocks' maxima are ten terms, so nothing lighter than those can count
        maxima = np.maximum.reduceat(centres, np.arange(_BLOCKS) * (width // _BLOCKS), axis=1)
        floors = np.maximum(floors, np.sort(maxima)[:, -_TERMS, None])
    cells = np.flatnonzero(centres >= floors)
    weights = centres.take(cells)
    rounded = weights.astype(np.float64).round(_DECIMALS)
    for best in best_in_rows(weights, cells.searchsorted(np.arange(k + 1) * width), _TERMS):
        yield (cells[best] % width).tolist(), rounded[best].tolist()
