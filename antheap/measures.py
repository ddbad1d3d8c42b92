"""How tight clusters are, and how well they match known classes.

`labels` gives each document's cluster as a number from 0.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap.geometry import cluster_sums, renumber, squared_norms
from antheap.results import Agreement, ClassScore, Quality
from antheap.sparse import with_values


def quality(
    weights: csr_array, labels: NDArray[np.intp], classes: Sequence[str | None] = ()
) -> Quality:
    """Paper 1's measures of the rows of `weights`, and the agreement with any `classes`.

    Variance is the within-cluster variance, SSE / (n - k), over the between-cluster variance,
    whose sum of squares is divided by k - 1. It is 0 where either is undefined.
    """
    clusters = renumber(labels)
    sizes = np.bincount(clusters)
    k, n = len(sizes), len(labels)
    precise = with_values(weights, weights.data.astype(np.float64))
    sums = cluster_sums(precise, clusters, k)
    explained = float((squared_norms(sums) / sizes).sum())
    sse = max(float(precise.data @ precise.data) - explained, 0.0)
    between = explained - float(np.square(sums.sum(axis=0)).sum()) / max(n, 1)
    defined = 1 < k < n and between > 1e-9 * explained
    variance = (sse / (n - k)) / (between / (k - 1)) if defined else 0.0
    return Quality(sse, variance, agreement(labels, classes))


def agreement(labels: NDArray[np.intp], classes: Sequence[str | None]) -> Agreement | None:
    """Score clusters over the documents that have a class; None if none has.

    Each cluster stands for its majority class, as in paper 2's eq. 7. A class is retrieved by
    the clusters that stand for it, so one that leads no cluster scores 0.
    """
    judged = [i for i, name in enumerate(classes) if name]
    if not judged:
        return None
    names = sorted({name for name in classes if name})
    row_of: dict[str | None, int] = {name: row for row, name in enumerate(names)}
    rows = np.array([row_of[classes[i]] for i in judged])
    clusters = renumber(labels[judged])
    table = np.zeros((len(names), clusters.max() + 1), np.int32)
    np.add.at(table, (rows, clusters), 1)
    majority = table.argmax(axis=0)
    correct = np.bincount(majority, table.max(axis=0), len(names))
    retrieved = np.bincount(majority, table.sum(axis=0), len(names))
    sizes = np.bincount(rows)
    scores = [
        ClassScore(name, size, hits / max(found, 1), hits / size, 2 * hits / (size + found))
        for name, size, hits, found in zip(
            names, sizes.tolist(), correct.tolist(), retrieved.tolist(), strict=True
        )
    ]
    return Agreement(float(correct.sum()) / len(judged), adjusted_rand(rows, clusters), scores)


def adjusted_rand(first: NDArray[np.intp], second: NDArray[np.intp]) -> float:
    """The share of pairs on which two partitions agree: 1 if all, about 0 by chance."""
    both = _pairs(first * (second.max() + 1) + second)
    in_first, in_second = _pairs(first), _pairs(second)
    expected = in_first * in_second / max(len(first) * (len(first) - 1) // 2, 1)
    ceiling = (in_first + in_second) / 2
    return 1.0 if ceiling == expected else (both - expected) / (ceiling - expected)


def membership(labels: NDArray[np.intp]) -> csr_array:
    """Clusters by documents, 1 for a member (paper 1's W, transposed). Label -1 is in none."""
    placed = np.flatnonzero(labels >= 0)
    shape = (int(labels.max(initial=-1)) + 1, len(labels))
    return csr_array((np.ones(len(placed)), (labels[placed], placed)), shape=shape)


def _pairs(labels: NDArray[np.intp]) -> int:
    sizes = np.unique(labels, return_counts=True)[1]
    return int((sizes * (sizes - 1) // 2).sum())
