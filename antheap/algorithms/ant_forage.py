"""Ant foraging (paper 3, section III.A). Pheromone trails join documents within a radius. Each
follows its strongest likely trail, those that meet form a party, and the parties forage in turn.
"""

import numpy as np
from pydantic import Field
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from antheap.algorithms import pairwise
from antheap.algorithms.base import Algorithm
from antheap.geometry import Dense, Labels
from antheap.parameters import PAPER_3, Options
from antheap.space import Partition, Space


class ForageOptions(Options):
    radius: float = Field(
        default=0.94,
        gt=0,
        le=2,
        description="r, as a multiple of the list's mean distance; larger gives fewer topics.",
    )
    alpha: float = Field(default=1, ge=0, le=5, description="The pull of pheromone.")
    beta: float = Field(default=2, ge=0, le=5, description="The pull of nearness.")
    threshold: float = Field(
        default=0.5,
        ge=0,
        le=100,
        description="p0, as a multiple of the probability that equal trails would have.",
    )
    error: float = Field(
        default=1,
        gt=0,
        le=1,
        description="epsilon: no round may take the SSE past this share of the whole list's.",
    )
    iterations: int = Field(default=30, ge=1, le=100, description="The most rounds of merging.")
    passes: int = Field(
        default=1, ge=0, le=20, description="How often documents then move to the nearest party."
    )


def run(space: Space, k: int | None, options: ForageOptions, rng: np.random.Generator) -> Partition:
    """Two parties' distance and pheromone are the means over the routes between their members."""
    routes = distances = pairwise.relative_distances(space.points)
    pheromone = (distances <= options.radius).astype(np.float32)  # eq. 6
    labels = np.arange(len(distances))
    for _ in range(options.iterations):
        parties = _follow_trails(distances, pheromone, options)
        groups = pairwise.shares(parties, np.bincount(labels))
        merged = pairwise.between_groups(distances, groups)
        if len(merged) == len(distances) or _error(merged, parties[labels]) > options.error:
            break
        labels, distances = parties[labels], merged
        pheromone = pairwise.between_groups(pheromone, groups)
    return Partition(pairwise.without_loners(pairwise.gather(routes, labels, k, options.passes)))


def _follow_trails(distances: Dense, pheromone: Dense, options: ForageOptions) -> Labels:
    """Merges each party into the most attractive one for which eq. 7 exceeds p0."""
    near = distances <= options.radius
    np.fill_diagonal(near, False)
    pull = near * pheromone**options.alpha
    pull /= np.maximum(distances, pairwise.MIN_DISTANCE) ** options.beta
    pull *= pull * near.sum(axis=0, dtype=np.float32) > options.threshold * pull.sum(axis=0)
    movers = np.flatnonzero(pull.any(axis=1))
    moves = coo_array((np.ones(len(movers)), (movers, pull.argmax(axis=1)[movers])), pull.shape)
    return connected_components(moves, directed=False)[1].astype(np.intp)


def _error(distances: Dense, labels: Labels) -> float:
    """A party's SSE is in proportion to its size times the mean distance within it."""
    share = float(np.bincount(labels) @ distances.diagonal()) / (len(labels) - 1)
    return min(share, 1)  # rounding may take it just past


ALGORITHM = Algorithm(
    summary="Documents follow pheromone trails to their like; needs no k.",
    options=ForageOptions,
    paper=PAPER_3 | {"radius": 1, "passes": 0},
    run=run,
    max_size=pairwise.MAX_SIZE,
)
