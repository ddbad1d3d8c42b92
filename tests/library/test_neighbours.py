import numpy as np
import pytest
from scipy.sparse import csr_array

from antheap import neighbours
from antheap.geometry import LEFTOVER, unit_rows
from antheap.space import Space


def sparse_rows(count):
    """Terms from very common to very rare."""
    rng = np.random.default_rng(0)
    present = rng.random((count, 200)) < np.geomspace(0.9, 0.005, 200)
    return unit_rows(csr_array(present * rng.random((count, 200), np.float32)))


def test_similarities_are_the_plain_product():
    unit = sparse_rows(120)
    expected = unit.toarray() @ unit.toarray().T - np.eye(120)
    assert neighbours.similarities(unit) == pytest.approx(expected, abs=1e-5)


def test_assigning_by_terms_leaves_each_document_out_of_its_own_centroid():
    space = Space(sparse_rows(40), by_neighbours=True)
    labels, rows = np.arange(40) % 3, space.topical.toarray()
    expected = []
    for i, row in enumerate(rows):
        sums = [rows[(labels == j) & (np.arange(40) != i)].sum(axis=0) for j in range(3)]
        expected.append(np.argmax([row @ total / np.linalg.norm(total) for total in sums]))
    found = space.assign_by_terms(labels, passes=1)
    assert (found == LEFTOVER).sum() <= 1
    assert all(label in (wanted, LEFTOVER) for label, wanted in zip(found, expected, strict=True))


def test_a_term_of_one_neighbourhood_outweighs_one_spread_over_all():
    points = np.repeat(np.array([[1, 0], [-1, 0]], np.float32), 10, axis=0)
    terms = np.column_stack([np.arange(20) < 10, np.arange(20) % 2]).astype(np.float32)
    local, spread = neighbours.topicality(csr_array(terms), points)
    assert local > 0.9
    assert spread == pytest.approx(0.1)
