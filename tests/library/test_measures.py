import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.metrics import adjusted_rand_score, calinski_harabasz_score

from antheap.measures import adjusted_rand, agreement, quality
from antheap.results import ClassScore


def test_sse_and_variance_follow_their_definitions():
    rng = np.random.default_rng(0)
    rows, labels = rng.random((30, 5)), rng.choice([0, 2, 5], 30)
    measured = quality(csr_array(rows), labels)
    groups = [rows[labels == label] for label in (0, 2, 5)]
    assert measured.sse == pytest.approx(sum(((g - g.mean(axis=0)) ** 2).sum() for g in groups))
    assert measured.variance == pytest.approx(1 / calinski_harabasz_score(rows, labels))
    assert measured.agreement is None


@pytest.mark.parametrize("labels", [[], [0], [0, 0, 0], [0, 1, 2], [0, 1, 1]])
def test_identical_documents_measure_zero(labels):
    measured = quality(csr_array(np.full((len(labels), 2), 0.3)), np.array(labels, dtype=np.intp))
    assert (measured.sse, measured.variance) == pytest.approx((0, 0))


def test_a_class_is_retrieved_by_the_clusters_it_leads():
    labels = np.array([0, 0, 0, 1, 1, 1, 3, 3, 3])
    scored = agreement(labels, ["a", "a", "b", "b", "b", "c", "a", None, ""])
    assert scored.accuracy == 5 / 7
    assert scored.classes == [
        ClassScore("a", 3, 3 / 4, 1, 6 / 7),
        ClassScore("b", 3, 2 / 3, 2 / 3, 2 / 3),
        ClassScore("c", 1, 0, 0, 0),
    ]


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=20))
def test_ari_matches_scikit_learn(pairs):
    first, second = np.array(pairs).T
    assert adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))
