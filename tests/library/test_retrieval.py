import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antheap import plain_document
from antheap.retrieval import cosines, fit_centroids, retrieve, vectorise

TEXTS = ["reef coral algae", "coral reef fish", "reef lagoon wind", "wind rotor", "wind rotor gear"]
GROUPS = [[0, 1, 2], [3, 4]]
texts = st.lists(st.sampled_from("abcdefgh"), max_size=8).map(" ".join)


def documents(texts):
    return [plain_document("", text) for text in texts]


def found(query, **options):
    centroids = fit_centroids(documents(TEXTS), GROUPS)
    return retrieve(centroids, documents(TEXTS), plain_document("", query), **options)


def unit(weights):
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(texts, min_size=1, max_size=8), texts)
def test_cosines_match_a_plain_transcription(sample, later):
    df = Counter(word for text in sample for word in set(text.split()))

    def vector(text):
        idf = {word: math.log((len(sample) + 1) / max(df[word], 1)) for word in text.split()}
        return unit({w: (1 + math.log(n)) * idf[w] for w, n in Counter(text.split()).items()})

    groups = [range(0, len(sample), 2), range(1, len(sample), 2), range(len(sample))]
    expected = []
    for group in groups:
        total = sum((Counter(vector(sample[member])) for member in group), Counter())
        centroid = unit({word: weight for word, weight in total.items() if df[word] >= 2})
        expected.append(sum(centroid.get(word, 0) * w for word, w in vector(later).items()))

    centroids = fit_centroids(documents(sample), groups)
    actual = cosines(centroids, vectorise(centroids, documents([later])))
    np.testing.assert_allclose(actual, [expected], atol=1e-5)


def test_only_the_nearest_groups_are_searched():
    assert [position for position, _ in found("wind", nearest=1)] == [3, 4]
    assert {position for position, _ in found("wind", nearest=2)} == {2, 3, 4}


def test_the_threshold_cuts_the_ranking():
    ranked = found("coral algae", threshold=0, nearest=1)
    assert [position for position, _ in ranked] == [0, 1, 2]
    assert found("coral algae", threshold=ranked[1][1], nearest=1) == ranked[:2]
    assert found("reef coral algae")[0] == (0, pytest.approx(1))


@pytest.mark.parametrize("query", ["", "parchment", "lagoon"])
def test_a_query_like_no_centroid_finds_nothing(query):
    assert found(query, threshold=0) == []


def test_ignored_stems_weigh_nothing():
    centroids = fit_centroids(documents(TEXTS), GROUPS, ignored_stems=["wind", "gear"])
    vectors = vectorise(centroids, documents(["wind gear rotor"]))
    assert list(vectors.row(0).values()) == [pytest.approx(1)]


def test_a_query_far_from_everything_still_finds_the_closest():
    assert (
        found("rotor parchment ink scribes vellum quills gilt psalter codex", nearest=1)[0][1] < 0.2
    )


def test_the_default_threshold_falls_as_documents_grow():
    def threshold(words):
        text = " ".join(f"w{number}" for number in range(words))
        return fit_centroids(documents([text] * 2), [[0, 1]]).threshold

    assert [threshold(words) for words in (5, 100, 900)] == [0.2, 0.12, 0.04]
