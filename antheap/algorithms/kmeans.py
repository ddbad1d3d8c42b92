"""Cosine k-means (paper 2): Forgy's steps on unit vectors, with angles for distances."""

from dataclasses import replace

import numpy as np

from antheap.algorithms.base import Algorithm
from antheap.algorithms.forgy import ForgyOptions, settle
from antheap.geometry import Dense, Points, unit_rows
from antheap.parameters import PAPER_2
from antheap.space import Partition, Space


def run(space: Space, k: int | None, options: ForgyOptions, rng: np.random.Generator) -> Partition:
    if not space.by_neighbours:  # those points are unit vectors already
        space = replace(space, vectors=unit_rows(space.vectors))
    seeds = space.seeds(k, rng)
    return Partition(settle(space.points, seeds, options.iterations, _cosine_distances))


def _cosine_distances(unit_points: Points, centres: Dense) -> Dense:
    return np.asarray(1 - unit_points @ unit_rows(centres).T)


ALGORITHM = Algorithm(
    summary="Moves each document to the most similar of k centroids, by cosine.",
    options=ForgyOptions,
    paper=PAPER_2 | {"iterations": 100},
    run=run,
)
