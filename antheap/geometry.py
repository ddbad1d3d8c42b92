"""Arithmetic on documents as points, whether sparse (term weights) or dense."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Dense = NDArray[np.float32]
Points = csr_array | Dense  # a row for each document
Labels = NDArray[np.intp]  # each document's cluster
Rows = TypeVar("Rows", csr_array, Dense)

LEFTOVER = -1  # the label of a document that fits nowhere


def dense(points: Points) -> Dense:
    return points.toarray() if isinstance(points, csr_array) else points


def squared_norms(points: Points) -> Dense:
    if isinstance(points, csr_array):
        squares = with_values(points, points.data**2)
        return np.asarray(squares @ np.ones(points.shape[1], np.float32))
    return np.asarray(np.einsum("ij,ij->i", points, points))


def unit_rows(points: Rows) -> Rows:
    """Rows scaled to length 1; a zero row stays zero."""
    norms = np.sqrt(squared_norms(points))
    norms[norms == 0] = 1
    if isinstance(points, csr_array):
        return with_values(points, points.data / np.repeat(norms, np.diff(points.indptr)))
    return np.asarray(points / norms[:, None], points.dtype)


def centroids(points: Points, labels: Labels, k: int) -> Dense:
    """The mean of each of clusters 0 to k - 1; zero for an empty one. Leftovers are skipped."""
    members = (labels == np.arange(k)[:, None]).astype(np.float32)
    members /= np.maximum(members.sum(axis=1, keepdims=True), 1)
    return np.asarray(members @ points)


def squared_distances(points: Points, centres: Dense) -> Dense:
    """Euclidean, documents x centres."""
    distances = squared_norms(points)[:, None] + squared_norms(centres) - 2 * (points @ centres.T)
    return np.asarray(np.maximum(distances, 0))


def nearest_by_cosine(points: Points, labels: Labels) -> Labels:
    """One pass of cosine k-means on unit rows."""
    return np.asarray((points @ directions(points, labels).T).argmax(axis=1))


def directions(points: Points, labels: Labels) -> Dense:
    """The clusters' centroids, scaled to length 1."""
    return unit_rows(centroids(points, labels, int(labels.max()) + 1))


def with_values(matrix: csr_array, values: NDArray[np.floating]) -> csr_array:
    """Other values in the same cells."""
    return csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def used_columns(matrix: csr_array) -> tuple[csr_array, NDArray[np.intp]]:
    """The matrix without its empty columns, and where the others were."""
    used = np.bincount(matrix.indices, minlength=matrix.shape[1]) > 0
    places = np.cumsum(used, dtype=np.int32) - 1
    columns = np.flatnonzero(used)
    cells = matrix.data, places.take(matrix.indices), matrix.indptr
    return csr_array(cells, (matrix.shape[0], len(columns))), columns


def groups_of(labels: Labels) -> list[NDArray[np.intp]]:
    """Each cluster's rows, largest cluster first. Leftovers are in none."""
    sizes = np.bincount(labels + 1)[1:]
    return [np.flatnonzero(labels == j) for j in np.argsort(-sizes, kind="stable") if sizes[j]]


def renumber(labels: Labels) -> Labels:
    """The same clusters as 0, 1, 2 ... without gaps. Leftovers stay leftovers."""
    used = np.bincount(labels + 1, minlength=1) > 0
    used[0] = True
    return (np.cumsum(used) - 2)[labels + 1]
