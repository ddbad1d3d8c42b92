"""Cosine k-means (paper 2): Forgy's steps on unit vectors, with angles for distances."""

from dataclasses import replace

import numpy as np
from pydantic import Field

from antheap.algorithms.base import Algorithm
from antheap.algorithms.forgy import ForgyOptions, settle
from antheap.algorithms.limits import USUAL_K, refuse_above
from antheap.geometry import Dense, Labels, Points, centroids, dense, renumber, unit_rows
from antheap.parameters import PAPER_2
from antheap.space import Partition, Space

MAX_COMPARISONS = 500_000_000


class KmeansOptions(ForgyOptions):
    starts: int = Field(
        default=8,
        ge=1,
        le=100,
        description="Runs, of which the tightest wins; all but the first start at random.",
    )
    term_passes: int = Field(
        default=3,
        ge=0,
        le=20,
        description="Last passes on terms, with each document left out of its own centroid.",
    )


def run(space: Space, k: int | None, options: KmeansOptions, rng: np.random.Generator) -> Partition:
    if not space.by_neighbours:  # those points are unit vectors already
        space = replace(space, vectors=space.unit)
    points, seeds = space.points, space.seeds(k, rng)
    k = k or int(seeds.max()) + 1
    starts = [seeds, *(_random_start(points, k, rng) for _ in range(options.starts - 1))]
    runs = (settle(points, start, options.iterations, _cosine_distances) for start in starts)
    best = max(map(renumber, runs), key=lambda labels: _total_cosine(points, labels))
    if not options.term_passes:
        return Partition(best)
    refined = renumber(space.assign_by_terms(best, options.term_passes))
    # Those passes dissolve a cluster of one, which would give fewer topics than were asked for.
    return Partition(refined if refined.max() == best.max() else best)


def _random_start(points: Points, k: int, rng: np.random.Generator) -> Labels:
    chosen = rng.choice(points.shape[0], k, replace=False)
    return np.asarray(_cosine_distances(points, dense(points[chosen])).argmin(axis=1))


def _cosine_distances(unit_points: Points, centres: Dense) -> Dense:
    return np.asarray(1 - unit_points @ unit_rows(centres).T)


def _total_cosine(unit_points: Points, labels: Labels) -> float:
    """Of documents to their centroids. A centroid's length is the mean of its members' cosines."""
    lengths = np.linalg.norm(centroids(unit_points, labels, labels.max() + 1), axis=1)
    return float(lengths @ np.bincount(labels))


def check(options: KmeansOptions, size: int, k: int | None) -> None:
    factors = {"starts": options.starts, "iterations": options.iterations}
    refuse_above(MAX_COMPARISONS, factors | {"documents": size, "k": k or USUAL_K})


ALGORITHM = Algorithm(
    summary="Moves each document to the most similar of k centroids, by cosine.",
    options=KmeansOptions,
    paper=PAPER_2 | {"iterations": 100, "starts": 1, "term_passes": 0},
    run=run,
    check=check,
)
