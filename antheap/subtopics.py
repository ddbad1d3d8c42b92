"""Unfolds a large topic, level by level, into groups that a reader can take in."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap import neighbours
from antheap.geometry import Dense, Labels, groups_of, nearest_by_cosine
from antheap.space import Space, tree_seeds

LARGEST_LEAF = 25  # documents
_SMALLEST = 4
_MOST_DEPTH = 5
_MOST_PAIRED = 500  # a larger group is divided from a sample of this size

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Branch:
    rows: Rows  # ascending
    branches: list["Branch"]  # none, or a partition of `rows`


def unfold(
    unit: csr_array, rows: Rows, cosines: Dense | None = None, depth: int = _MOST_DEPTH
) -> Branch:
    """`cosines` are those among `rows`, where they are already known."""
    if len(rows) <= LARGEST_LEAF or not depth:
        return Branch(rows, [])
    if cosines is None and len(rows) > _MOST_PAIRED:
        space = Space(unit[rows], by_neighbours=True, sample_size=_MOST_PAIRED)
        labels = space.assign_by_terms(_divide(space.sample_points), passes=1).clip(min=0)
    else:
        cosines = neighbours.similarities(unit[rows]) if cosines is None else cosines
        labels = _divide(neighbours.embed(cosines, np.random.default_rng(0)))
    parts = groups_of(labels)
    if len(parts) < 2:
        return Branch(rows, [])
    return Branch(rows, [unfold(unit, rows[p], among(cosines, p), depth - 1) for p in parts])


def among(cosines: Dense | None, rows: Rows) -> Dense | None:
    return None if cosines is None else cosines.take(rows, axis=0).take(rows, axis=1)


def _divide(points: Dense) -> Labels:
    """The seeds of the neighbourhood space, less those too small to be worth a name."""
    labels = tree_seeds(points, None)
    sizes = np.bincount(labels)
    kept = sizes >= min(max(_SMALLEST, len(points) // 20), sizes.max())
    return nearest_by_cosine(points, np.where(kept[labels], labels, -1))
