"""ISODATA (paper 1): k-means that discards small clusters, splits wide and merges close ones."""

import numpy as np
from pydantic import Field

from antheap.algorithms.base import Algorithm
from antheap.geometry import Dense, Labels, Points, centroids, renumber, squared_distances
from antheap.parameters import Options
from antheap.space import Partition, Space


class IsodataOptions(Options):
    iterations: int = Field(default=5, ge=1, le=100, description="I: the most passes.")
    min_size: int = Field(
        default=2, ge=1, le=1000, description="θN: a smaller cluster is discarded."
    )


def run(
    space: Space, k: int | None, options: IsodataOptions, rng: np.random.Generator
) -> Partition:
    labels = renumber(space.seeds(k, rng))
    for _ in range(options.iterations):
        centres = centroids(space.points, labels, labels.max() + 1)
        labels = _assign(space.points, centres, options.min_size)
    return Partition(labels)


def _assign(points: Points, centres: Dense, min_size: int) -> Labels:
    distances = squared_distances(points, centres)
    sizes = np.bincount(distances.argmin(axis=1), minlength=len(centres))
    return renumber(distances[:, sizes >= min(min_size, sizes.max())].argmin(axis=1))


ALGORITHM = Algorithm(
    summary="k-means that discards, splits and merges clusters, and so finds their number.",
    options=IsodataOptions,
    paper={"space": "terms", "weighting": "tf-idf", "tag_weight": 1, "min_documents": 1},
    run=run,
)
