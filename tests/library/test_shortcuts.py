"""Each fast operation gives what the plain one does."""

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from antheap import sparse
from antheap.geometry import cluster_sums, unit_rows
from antheap.measures import adjusted_rand
from antheap.profiles import profiles
from antheap.ranking import best_in_rows
from antheap.subtopics import Branch
from antheap.tree import cut


@pytest.fixture(params=range(12))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.fixture
def table(rng):
    """Some rows and columns are empty, at either end too."""
    shape = rng.integers(8, 40), rng.choice([3, 30, 41, 300])
    values = rng.random(shape, np.float32) * (rng.random(shape) < 0.3)
    return values * (rng.random((shape[0], 1)) < 0.7) * (rng.random(shape[1]) < 0.8)


def test_sums_and_slices(table):
    matrix = csr_array(table)
    assert sparse.row_sums(matrix, matrix.data) == pytest.approx(table.sum(axis=1), rel=1e-5)
    assert sparse.column_sums(matrix, matrix.data) == pytest.approx(table.sum(axis=0), rel=1e-5)
    assert (sparse.row_range(matrix, 2, 7).toarray() == table[2:7]).all()
    assert (sparse.dense_columns(matrix, np.array([0, 2])) == table[:, [0, 2]]).all()
    even = np.arange(table.shape[1]) % 2 == 0
    assert (sparse.only_columns(matrix, even).toarray() == table * even).all()
    assert (sparse.with_values(matrix, -matrix.data).toarray() == -table).all()
    assert (matrix.toarray() == table).all()


@pytest.mark.parametrize("form", [np.asarray, csr_array])
def test_cluster_sums_skip_leftovers_and_keep_empty_clusters(table, rng, form):
    labels = rng.choice([-1, 0, 2, 3], len(table))
    expected = np.array([table[labels == j].sum(axis=0) for j in range(5)])
    assert cluster_sums(form(table), labels, 5) == pytest.approx(expected, rel=1e-5)


def test_a_cut_is_scipys(rng):
    tree = linkage(rng.random((60, 3)) ** 8, "average")
    for height in (-1, *tree[::7, 2], 9):
        assert adjusted_rand(cut(tree, height), fcluster(tree, height, "distance")) == 1


def test_the_first_of_equal_scores_wins(rng):
    scores, bounds = rng.integers(0, 50, 900).astype(float), np.array([0, 0, 3, 100, 900])
    for start, end, best in zip(bounds, bounds[1:], best_in_rows(scores, bounds, 5), strict=False):
        assert best.tolist() == sorted(range(start, end), key=lambda at: -scores[at])[:5]


def test_a_profile_is_its_centroids(table):
    unit = unit_rows(table)
    branches = [Branch(np.arange(first, len(table), 2), []) for first in (0, 1)]
    found = dict(profiles(csr_array(unit), branches))
    for branch in branches:
        profile, centre = found[id(branch)], unit[branch.rows].mean(axis=0)
        heaviest = np.sort(centre[centre > 0])[::-1][:10]
        assert profile.weights == pytest.approx(heaviest, abs=1e-4)
        assert centre[profile.columns] == pytest.approx(heaviest, abs=1e-6)
        closest = np.sort(unit[branch.rows] @ centre)[::-1][:3]
        assert unit[profile.typical] @ centre == pytest.approx(closest, abs=1e-6)
