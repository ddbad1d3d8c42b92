from math import log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array
from sklearn.metrics import mutual_info_score

from antheap.counts import count_terms
from antheap.documents import make_document
from antheap.parameters import Options
from antheap.weights import TAGS, information_gain, most_informative, term_weights

BODY = [[3, 1, 0, 1], [1, 0, 0, 1], [0, 2, 5, 1]]


def weigh(zones, **options):
    """Takes a documents x terms table of counts for each zone, and keeps its column order."""
    documents = [
        make_document("", "", [(z, {str(t): n for t, n in enumerate(row) if n}) for z, row in rows])
        for rows in zip(*([(z, row) for row in table] for z, table in zones.items()), strict=True)
    ]
    counts = count_terms(documents)
    columns = [counts.columns([str(term)])[0] for term in range(len(zones["body"][0]))]
    return term_weights(counts, Options(**{"min_documents": 1} | options)).toarray()[:, columns]


@pytest.mark.parametrize(
    ("weighting", "formula"),
    [
        ("tf-idf", lambda tf, df: tf * log(3 / df)),
        ("tf-df", lambda tf, df: tf / df),
        ("log-tf-idf", lambda tf, df: tf and (1 + log(tf)) * log(3 / df)),
    ],
)
def test_each_weighting_follows_its_formula(weighting, formula):
    expected = [[formula(tf, df) for tf, df in zip(row, [2, 2, 1, 3], strict=True)] for row in BODY]
    assert weigh({"body": BODY}, weighting=weighting) == pytest.approx(np.array(expected))


def test_rare_terms_are_emptied_in_place():
    weights = weigh({"body": BODY}, weighting="tf-df", min_documents=2)
    assert weights.any(axis=0).tolist() == [True, True, False, True]


def test_tags_weigh_in_the_papers_order_and_above_untagged_text():
    places = np.eye(len(TAGS) + 1, dtype=int)  # one term for each tag, and one untagged
    zones = {tag: [places[i], 0 * places[i]] for i, tag in enumerate(TAGS)}
    zones["body"] = [1 - places[0] - places[-2], 0 * places[0]]  # all but title and meta
    weights = weigh(zones, weighting="tf-idf", tag_weight=12)[0] / log(2)
    assert weights == pytest.approx(np.arange(12, 0, -1))


def test_tag_weights_enter_both_sides_of_equation_2():
    zones = {"body": [[3], [1]], "h1": [[1], [0]], "title": [[0], [1]]}
    title, h1 = 12, 11
    df = title * 1 + h1 * 1 + 2
    expected = [(h1 + 2) / df, (title + 1) / df]
    assert weigh(zones, weighting="tf-df", tag_weight=12)[:, 0] == pytest.approx(expected)


def test_markup_changes_nothing_when_tag_weights_are_off():
    marked = weigh({"body": BODY, "b": np.sign(BODY)}, weighting="tf-df", tag_weight=1)
    assert marked == pytest.approx(weigh({"body": BODY}, weighting="tf-df"))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(
    arrays(int, (12, 4), elements=st.integers(0, 2)), arrays(int, 12, elements=st.integers(-1, 3))
)
def test_information_gain_is_the_mutual_information_of_presence_and_class(counts, classes):
    classes[0] = 0
    known = classes >= 0
    expected = [mutual_info_score(classes[known], term[known] > 0) for term in counts.T]
    assert information_gain(csr_array(counts), classes) == pytest.approx(expected, abs=1e-9)


def test_selection_keeps_the_terms_that_tell_classes_apart():
    weights = csr_array(np.array([[0, 1.0, 2, 1], [0, 0, 3, 1], [0, 1, 0, 1], [0, 0, 0, 1]]))
    classes = np.array([0, 0, 1, 1])
    assert most_informative(weights, classes, 1).sum(axis=0).tolist() == [0, 0, 5, 0]
    assert most_informative(weights, classes, 3).nnz == weights.nnz
