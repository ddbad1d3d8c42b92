"""A first partition of dense unit rows, from an average-link tree."""

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import linkage

from antheap.geometry import LEFTOVER, Dense, Labels, nearest_by_cosine, renumber

_SAMPLE = 250
_SEED_COSINE = 0.05  # seeds whose members are more alike than this, on average, are one seed


def tree_seeds(points: Dense, k: int | None) -> Labels:
    """Cuts the tree of the first points, and gives the others to its branches."""
    first = points[: max(_SAMPLE, 4 * (k or 0))]
    n = len(first)
    cosines = (first @ first.T)[~np.tri(n, dtype=bool)]
    tree = linkage(np.maximum(1 - cosines, 0), "average")
    heights = np.append(-1, tree[:, 2])  # at which n, n - 1 ... branches are left
    height = heights[max(n - k, 0)] if k else 1 - _SEED_COSINE
    labels = np.full(len(points), LEFTOVER)
    labels[:n] = cut(tree, height)
    return renumber(nearest_by_cosine(points, labels))


def cut(tree: NDArray[np.float64], height: float) -> Labels:
    """The branches that are whole at this height, as SciPy's far slower `fcluster` finds them."""
    n = len(tree) + 1
    merges = int(tree[:, 2].searchsorted(height, "right"))
    above = np.arange(n + merges)
    above[tree[:merges, :2].astype(np.intp)] = np.arange(n, n + merges)[:, None]
    for _ in range(merges.bit_length()):  # each pass doubles how far up a node points
        above = above[above]
    return renumber(above[:n])
