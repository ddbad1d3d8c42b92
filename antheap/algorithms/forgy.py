"""Forgy's algorithm (paper 1): give each document to its nearest centroid, and repeat."""

from collections.abc import Callable

import numpy as np
from pydantic import Field

from antheap.algorithms.base import Algorithm
from antheap.geometry import Dense, Labels, Points, centroids, renumber, squared_distances
from antheap.parameters import PAPER_1, Options
from antheap.space import Partition, Space


class ForgyOptions(Options):
    iterations: int = Field(
        default=30, ge=1, le=100, description="The most passes; it stops once no document moves."
    )


def run(space: Space, k: int | None, options: ForgyOptions, rng: np.random.Generator) -> Partition:
    seeds = space.seeds(k, rng)
    return Partition(settle(space.points, seeds, options.iterations, squared_distances))


def settle(
    points: Points, labels: Labels, passes: int, distances: Callable[[Points, Dense], Dense]
) -> Labels:
    """Steps 2 to 4. A cluster that loses all its members is gone."""
    for _ in range(passes):
        before = renumber(labels)
        labels = distances(points, centroids(points, before, before.max() + 1)).argmin(axis=1)
        if np.array_equal(labels, before):
            break
    return labels


ALGORITHM = Algorithm(
    summary="Moves each document to the nearest of k centroids, by Euclidean distance.",
    options=ForgyOptions,
    paper=PAPER_1 | {"iterations": 5},
    run=run,
)
