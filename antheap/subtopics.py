"""Unfolds a large topic, level by level, into groups that a reader can take in."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap import neighbours
from antheap.geometry import LEFTOVER, Dense, Labels, groups_of, nearest_by_cosine
from antheap.sparse import row_range
from antheap.tree import tree_seeds

_LARGEST_LEAF = 30  # documents
_LEAF_GROWTH = 1.2  # times the root of a long list's length, since each subtopic costs a label
_USUAL = 15  # documents in a subtopic
_SMALLEST = 4
_MOST_BRANCHES = 15
_DEEPEST = 5
_SAMPLE = 300  # a larger group is divided by so many of its documents

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Branch:
    rows: Rows  # ascending
    branches: list["Branch"]  # none, or a partition of `rows`


def unfold(unit: csr_array, labels: Labels, cosines: Dense | None) -> list[Branch]:
    """A tree for each cluster, largest first. `cosines` are those of all pairs, if known."""
    largest_leaf = max(_LARGEST_LEAF, _LEAF_GROWTH * len(labels) ** 0.5)

    def branch(rows: Rows, known: Dense | None, places: Rows, depth: int) -> Branch:
        """`places` are those of `rows` among the `known` cosines."""
        if len(rows) <= largest_leaf or depth > _DEEPEST:
            return Branch(rows, [])
        if known is not None:
            known = known.take(places, axis=0).take(places, axis=1)
        elif len(rows) <= _SAMPLE:
            known = neighbours.similarities(unit[rows])
        parts = groups_of(_divide_sampled(unit[rows]) if known is None else _divide(known))
        if len(parts) < 2:
            return Branch(rows, [])
        return Branch(rows, [branch(rows[part], known, part, depth + 1) for part in parts])

    return [branch(rows, cosines, rows, 1) for rows in groups_of(labels)]


def _divide(cosines: Dense) -> Labels:
    """The seeds of the neighbourhood space, less those too small to be worth a name."""
    if neighbours.all_alike(cosines):
        return np.zeros(len(cosines), np.intp)
    points = neighbours.embed(cosines)
    labels = tree_seeds(points, min(len(points) // _USUAL, _MOST_BRANCHES))
    sizes = np.bincount(labels)
    kept = sizes >= min(_SMALLEST, sizes.max())
    return nearest_by_cosine(points, np.where(kept[labels], labels, LEFTOVER))


def _divide_sampled(unit: csr_array) -> Labels:
    """Divides the first documents, and gives every document to the nearest part."""
    labels = _divide(neighbours.similarities(row_range(unit, 0, _SAMPLE)))
    return nearest_by_cosine(
        unit, np.pad(labels, (0, unit.shape[0] - _SAMPLE), constant_values=LEFTOVER)
    )
