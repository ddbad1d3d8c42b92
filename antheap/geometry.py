"""Arithmetic on documents as points, whether sparse (term weights) or dense."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap.sparse import row_sums, with_values

Dense = NDArray[np.float32]
Points = csr_array | Dense  # a row for each document
Labels = NDArray[np.intp]  # each document's cluster
Rows = TypeVar("Rows", csr_array, Dense)

LEFTOVER = -1  # the label of a document that fits nowhere


def dense(points: Points) -> Dense:
    return points.toarray() if isinstance(points, csr_array) else points


def squared_norms(points: Points) -> Dense:
    if isinstance(points, csr_array):
        return row_sums(points, points.data**2)
    return np.asarray(np.vecdot(points, points))


def unit_rows(points: Rows) -> Rows:
    """Rows scaled to length 1; a zero row stays zero."""
    norms = np.sqrt(np.maximum(squared_norms(points), 1e-30))
    if isinstance(points, csr_array):
        return with_values(points, points.data / np.repeat(norms, np.diff(points.indptr)))
    return np.asarray(points / norms[:, None], points.dtype)


def cluster_sums(points: Points, labels: Labels, k: int) -> Dense:
    """The sum of each of clusters 0 to k - 1. Leftovers are skipped."""
    if isinstance(points, csr_array):
        sums = np.zeros((k + 1, points.shape[1]), points.dtype)  # LEFTOVER's row is the last
        cells = (labels * points.shape[1]).repeat(np.diff(points.indptr)) + points.indices
        np.add.at(sums.ravel(), cells, points.data)
        return sums[:k]
    members = np.eye(k + 1, k, dtype=np.float32).take(labels, axis=0)  # LEFTOVER's row is zeros
    return np.asarray(members.T @ points)


def centroids(points: Points, labels: Labels, k: int) -> Dense:
    """The mean of each of clusters 0 to k - 1; zero for an empty one. Leftovers are skipped."""
    sizes = np.bincount(labels + 1, minlength=k + 1)[1:, None].astype(np.float32)
    return np.asarray(cluster_sums(points, labels, k) / np.maximum(sizes, 1))


def squared_distances(points: Points, centres: Dense) -> Dense:
    """Euclidean, documents x centres."""
    distances = squared_norms(points)[:, None] + squared_norms(centres) - 2 * (points @ centres.T)
    return np.asarray(np.maximum(distances, 0))


def nearest_by_cosine(points: Points, labels: Labels) -> Labels:
    """One pass of cosine k-means on unit rows."""
    return np.asarray((points @ directions(points, labels).T).argmax(axis=1))


def directions(points: Points, labels: Labels) -> Dense:
    """The clusters' centroids, scaled to length 1."""
    return unit_rows(cluster_sums(points, labels, int(labels.max()) + 1))


def groups_of(labels: Labels) -> list[NDArray[np.intp]]:
    """Each cluster's rows, largest cluster first. Leftovers are in none."""
    sizes = np.bincount(labels + 1)[1:]
    return [(labels == j).nonzero()[0] for j in (-sizes).argsort(kind="stable") if sizes[j]]


def renumber(labels: Labels) -> Labels:
    """The same clusters as 0, 1, 2 ... without gaps. Leftovers stay leftovers."""
    used = np.bincount(labels + 1, minlength=1) > 0
    used[0] = True
    return np.asarray((used.cumsum() - 2)[labels + 1])
