from math import dist

import numpy as np
import pytest
from scipy.cluster.vq import kmeans2

from tests.library.algorithms.cases import groups, overlapping_rows, run_paper


def seed_points(rows, k, seed):
    return rows[np.random.default_rng(seed).choice(len(rows), k, replace=False)]


def plain_forgy(rows, centres, iterations):
    labels = None
    for _ in range(iterations + 1):  # the first pass only sorts by the seed points
        nearest = [min(range(len(centres)), key=lambda j: dist(x, centres[j])) for x in rows]
        if nearest == labels:
            break
        labels = nearest
        centres = [rows[members].mean(axis=0) for members in groups(labels)]
    return labels


@pytest.mark.parametrize("seed", range(5))
def test_the_paper_preset_takes_the_published_steps_with_k_5_and_5_iterations(seed):
    rows = overlapping_rows(seed, count=120)
    expected = plain_forgy(rows, seed_points(rows, 5, seed), iterations=5)
    assert groups(run_paper("forgy", rows, seed=seed).labels) == groups(expected)


@pytest.mark.parametrize("iterations", [1, 100])
@pytest.mark.parametrize("seed", range(3))
def test_it_matches_scipy_from_equal_seeds(seed, iterations):
    rows = overlapping_rows(seed)
    _, expected = kmeans2(rows, seed_points(rows, 4, seed), iterations + 1, minit="matrix")
    found = run_paper("forgy", rows, 4, seed, iterations=iterations)
    assert groups(found.labels) == groups(expected)
