import numpy as np
import pytest
from scipy.cluster.vq import vq
from scipy.spatial.distance import cosine
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from tests.library.algorithms.cases import groups, overlapping_rows, run_paper
from tests.library.algorithms.test_forgy import seed_points


@pytest.mark.parametrize("seed", range(5))
def test_the_paper_preset_takes_the_published_steps(seed):
    rows = overlapping_rows(seed)
    unit = normalize(rows)
    before, centres = None, seed_points(unit, 3, seed)
    while not np.array_equal(centres, before):
        labels = [min(range(3), key=lambda j: cosine(x, centres[j])) for x in unit]
        before, centres = centres, [unit[members].mean(axis=0) for members in groups(labels)]
    assert groups(run_paper("kmeans", rows, 3, seed).labels) == groups(labels)


@pytest.mark.parametrize("seed", range(3))
def test_it_matches_scikit_learn_from_equal_seeds_when_centres_are_kept_at_unit_length(seed):
    rows = overlapping_rows(seed)
    unit = normalize(rows)
    centres = seed_points(unit, 4, seed)
    for _ in range(3):
        centres = normalize(KMeans(4, init=centres, max_iter=1).fit(unit).cluster_centers_)
    found = run_paper("kmeans", rows, 4, seed, iterations=3)
    assert groups(found.labels) == groups(vq(unit, centres)[0])


def test_a_documents_length_does_not_matter():
    rows = [[1, 0.1], [100, 0], [0, 1], [10, 100]]
    assert groups(run_paper("kmeans", rows, 2).labels) == [[0, 1], [2, 3]]


def test_more_starts_never_give_a_looser_result_and_sometimes_a_tighter():
    def tightness(seed, starts):
        rows = overlapping_rows(seed)
        found = run_paper("kmeans", rows, 4, seed, starts=starts)
        return sum(np.linalg.norm(normalize(rows[g]).sum(axis=0)) for g in groups(found.labels))

    gains = [tightness(seed, 8) - tightness(seed, 1) for seed in range(4)]
    assert min(gains) >= 0 < max(gains)


def test_term_passes_do_not_cost_a_topic():
    rows = [[1, 0.1, 0], [1, 0.2, 0], [1, 0, 0.1], [0.1, 0, 1]]
    assert groups(run_paper("kmeans", rows, 2, starts=4, term_passes=3).labels) == [[0, 1, 2], [3]]
