"""What paper 3's two algorithms share: they compare every document with every other."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap.geometry import LEFTOVER, Dense, Labels, Points, dense, renumber, squared_norms

MAX_SIZE = 3000  # documents; a table of all pairs then takes 36 MB, and several are alive at once
MIN_DISTANCE = 1e-4  # below this, float32 cannot tell documents apart
BLOCK = 64  # documents made dense at a time


def relative_distances(points: Points) -> Dense:
    """Cosine distances, documents x documents, scaled so that the mean over pairs is 1."""
    n = points.shape[0]
    lengths = np.sqrt(squared_norms(points))
    lengths[lengths == 0] = 1
    distances = np.empty((n, n), np.float32)
    for start in range(0, n, BLOCK):
        block = slice(start, start + BLOCK)
        distances[block] = 1 - (points @ (dense(points[block]).T / lengths[block])).T / lengths
    distances[distances < MIN_DISTANCE] = 0
    distances /= max(float(distances.sum()) / (n * (n - 1)), MIN_DISTANCE)
    return distances


def shares(labels: Labels, sizes: NDArray[np.intp] | None = None) -> csr_array:
    """Groups x rows: each row's share of its group, where a row stands for `sizes` documents."""
    weights = np.ones(len(labels)) if sizes is None else sizes
    parts = (weights / np.bincount(labels, weights)[labels]).astype(np.float32)
    return csr_array((parts, (labels, np.arange(len(labels)))))


def between_groups(table: Dense, groups: csr_array) -> Dense:
    """The mean of a symmetric table over each pair of the groups that `shares` describes."""
    return np.asarray(groups @ (groups @ table).T)


def gather(distances: Dense, labels: Labels, k: int | None, passes: int) -> Labels:
    """Joins the groups beyond the k largest to the nearest of those, whole. Then, `passes` times,
    moves each document to the group that is nearest on average.
    """
    if k:
        largest = np.argsort(-np.bincount(labels), kind="stable")[:k]
        host = between_groups(distances, shares(labels))[:, largest].argmin(axis=1)
        host[largest] = np.arange(len(largest))
        labels = host[labels]
    for _ in range(passes):
        labels = renumber((shares(labels) @ distances).argmin(axis=0))
    return labels


def without_loners(labels: Labels) -> Labels:
    return np.where(np.bincount(labels)[labels] > 1, labels, LEFTOVER)
