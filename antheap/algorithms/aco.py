"""Ant colony optimisation (paper 1). Each ant holds a whole partition, and redraws it from its
own centroids and from the pheromone that the best ants have left.
"""

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from scipy.special import softmax

from antheap.algorithms.base import Algorithm
from antheap.algorithms.limits import USUAL_K, refuse_above
from antheap.geometry import Dense, Labels, Points, centroids, renumber, squared_distances
from antheap.parameters import PAPER_1, Options
from antheap.space import PAPER_K, Partition, Space

MAX_DISTANCES = 10_000_000  # held at once, which bounds memory
MAX_CHOICES = 50_000_000
TINY = 1e-12  # keeps 1 / d and 1 / J finite


class AcoOptions(Options):
    ants: int = Field(default=4, ge=1, le=100, description="R: partitions that are tried at once.")
    iterations: int = Field(
        default=8, ge=1, le=1000, description="How often each ant redraws its partition."
    )
    alpha: float = Field(default=1, ge=0, le=20, description="The pull of pheromone.")
    beta: float = Field(default=8, gt=0, le=20, description="The pull of a near centroid.")
    evaporation: float = Field(
        default=0.1, gt=0, lt=1, description="rho: the share of pheromone renewed each iteration."
    )
    exploitation: float = Field(
        default=0.98,
        ge=0,
        le=1,
        description="q0: the chance of taking the best cluster rather than drawing one.",
    )
    pheromone: float = Field(
        default=1,
        ge=1e-6,
        le=1000,
        description="tau0: the first pheromone, as a multiple of what the best first ant deposits.",
    )


def run(space: Space, k: int | None, options: AcoOptions, rng: np.random.Generator) -> Partition:
    points = space.points
    starts = _first_partitions(space, k, options.ants, rng)
    k = int(starts.max()) + 1
    ants = [_survey(points, labels, k) for labels in starts]
    best_cost, best, _ = min(ants, key=lambda ant: ant[0])
    pheromone = np.full((len(best), k), options.pheromone / best_cost)
    for _ in range(options.iterations):
        ants = [_survey(points, _choose(pheromone, d, options, rng), k) for *_, d in ants]
        cost, labels, _ = min(ants, key=lambda ant: ant[0])
        pheromone *= 1 - options.evaporation  # eq. 7
        pheromone[np.arange(len(labels)), labels] += options.evaporation / cost
        if cost < best_cost:
            best_cost, best = cost, labels
    return Partition(best)


def _first_partitions(space: Space, k: int | None, ants: int, rng: np.random.Generator) -> Labels:
    """Step 3 draws each document's cluster at random. Where there are seeds worth keeping, the
    first ant keeps them all, and each later ant keeps fewer.
    """
    size = ants, space.vectors.shape[0]
    if not space.by_neighbours:
        return rng.integers(k or PAPER_K, size=size)
    seeds = renumber(space.seeds(k, rng))
    kept = rng.random(size) < np.linspace(1, 0, ants, endpoint=False)[:, None]
    return np.where(kept, seeds, rng.integers(k or seeds.max() + 1, size=size))


def _survey(points: Points, labels: Labels, k: int) -> tuple[float, Labels, Dense]:
    """An ant's objective (eq. 1), its partition, and the distances to its centroids (eq. 4).

    An empty cluster's centroid is the origin, from where it may win documents again.
    """
    distances = np.sqrt(squared_distances(points, centroids(points, labels, k)))
    cost = distances[np.arange(len(labels)), labels].sum(dtype=np.float64)
    return max(float(cost), TINY), labels, distances


def _choose(
    pheromone: NDArray[np.float64], distances: Dense, options: AcoOptions, rng: np.random.Generator
) -> Labels:
    """Eq. 5 and 6, in logarithms so that no power overflows. Eq. 3's divisor cancels in both."""
    appeal = options.alpha * np.log(pheromone + TINY**2) - options.beta * np.log(distances + TINY)
    labels: Labels = appeal.argmax(axis=1)
    explorers = rng.random(len(labels)) >= options.exploitation
    wheel = softmax(appeal[explorers], axis=1).cumsum(axis=1)
    labels[explorers] = (wheel[:, :-1] <= rng.random((len(wheel), 1))).sum(axis=1)
    return labels


def check(options: AcoOptions, size: int, k: int | None) -> None:
    colony = {"ants": options.ants, "documents": size, "k": k or USUAL_K}
    refuse_above(MAX_DISTANCES, colony)
    refuse_above(MAX_CHOICES, colony | {"iterations": options.iterations})


ALGORITHM = Algorithm(
    summary="A colony of ants searches for the k clusters with the least total distance.",
    options=AcoOptions,
    paper=PAPER_1 | {"ants": 5, "iterations": 5, "beta": 2, "exploitation": 0.01, "pheromone": 0.1},
    run=run,
    check=check,
)
