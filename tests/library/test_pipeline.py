import math
import random
from dataclasses import replace

import numpy as np
import pytest

from antheap import Plan, cluster, plain_document, term_weights
from antheap.profiles import map_places
from antheap.space import SAMPLE
from tests.library.lists import FILLER, hit, members, themed, walk, words

DOCUMENTS, CLASSES = themed({"sky": 40, "sea": 25, "law": 15})


@pytest.fixture(scope="module")
def nested():
    """Two themes of three parts each, and more hits than the sample holds."""
    rng = random.Random(0)
    parts = [(theme, f"{theme}part{i}x") for theme in ("sky", "sea") for i in range(3)] * 100
    documents = [hit(rng, *part) for part in parts]
    assert len(documents) > SAMPLE
    return documents, parts, cluster(documents, Plan(k=2))


def test_topics_come_largest_first_with_their_own_terms_and_members():
    topics = cluster(DOCUMENTS).topics
    assert [len(topic.members) for topic in topics] == [40, 25, 15]
    for topic, theme in zip(topics, ("sky", "sea", "law"), strict=True):
        weights = [term.weight for term in topic.terms]
        assert weights == sorted(weights, reverse=True)
        assert [term.stem[:3] for term in topic.terms] == [theme] * 10
        assert [CLASSES[i] for i in topic.representatives] == [theme] * 3


def test_cohesion_is_the_mean_cosine_to_the_centroid():
    texts = ["a b", "a c", "b c", "x y", "x y", "x y"]
    found = cluster([plain_document("", text) for text in texts], Plan(k=2))
    assert sorted(topic.cohesion for topic in found.topics) == [round(math.sqrt(2 / 3), 4), 1]


def test_large_topics_unfold_into_partitions_down_to_small_groups(nested):
    _, parts, found = nested
    assert members(found) == [[i for i in range(600) if i % 6 // 3 == j] for j in range(2)]
    for topic in walk(found.topics):
        if topic.subtopics:
            assert sorted(i for sub in topic.subtopics for i in sub.members) == topic.members
        else:
            assert len(topic.members) <= 30
            assert len({parts[i] for i in topic.members}) == 1


def test_a_long_list_gives_the_same_tree_in_any_order(nested):
    documents, _, found = nested

    def restated(topic):
        return replace(
            topic,
            members=[599 - i for i in reversed(topic.members)],
            representatives=[599 - i for i in topic.representatives],
            subtopics=[restated(sub) for sub in topic.subtopics],
        )

    assert [restated(topic) for topic in cluster(documents[::-1], Plan(k=2)).topics] == found.topics


def test_hits_that_fit_nowhere_are_left_over():
    strays = [plain_document(""), plain_document("unheard of"), plain_document("", FILLER[0])]
    last = cluster(DOCUMENTS + strays).topics[-1]
    assert (last.other, last.members, last.label) == (True, [80, 81, 82], "Other topics")


def test_a_list_with_no_structure_is_given_none():
    rng = random.Random(0)
    noise = [plain_document("", " ".join(rng.choices(FILLER, k=40))) for _ in range(100)]
    assert [topic.other for topic in cluster(noise).topics] == [True]
    assert len(members(cluster(noise, Plan(k=4)))) == 4


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        ([], []),
        (["Coral reefs"], [(False, [0])]),
        (["Coral reefs", "Coral bleaching"], [(False, [0, 1])]),
        (["Coral reefs", "Tax law"], [(True, [0, 1])]),
        (["Coral reefs"] * 40 + [""], [(False, [*range(40)]), (True, [40])]),
        (["", " "], [(True, [0, 1])]),
    ],
)
def test_the_smallest_and_flattest_lists(titles, expected):
    topics = cluster([plain_document(title) for title in titles]).topics
    assert [(topic.other, topic.members) for topic in topics] == expected
    assert not any(topic.subtopics for topic in topics)


def test_ignored_stems_leave_the_space():
    found = cluster(DOCUMENTS, Plan(ignored_stems=tuple(words("sky"))))
    assert not any("sky" in term.stem for topic in found.topics for term in topic.terms)


def test_progress_rises_to_one():
    shares = []
    cluster(DOCUMENTS, progress=shares.append)
    assert shares == [0.25, 0.5, 0.75, 1]


def test_classes_must_match_the_documents():
    with pytest.raises(ValueError, match="2 classes for 80 documents"):
        cluster(DOCUMENTS, classes=["a", "b"])


def test_a_terms_weights_follow_the_callers_order():
    documents = [plain_document("", text) for text in ("ant ant", "bee", "ant", "wasp")]
    plan, idf = Plan(preset="paper"), math.log(2)
    assert term_weights(documents, plan, "ant") == pytest.approx([2 * idf, 0, idf, 0], abs=1e-4)
    assert term_weights(documents, plan, "moth") == [0] * 4
    assert term_weights([], plan, "ant") == []


def test_the_map_keeps_like_topics_together_within_the_unit_square():
    centres = np.array([[1, 0.1, 0], [1, 0, 0.1], [0, 1, 0], [0, 0, 1]])
    places = map_places(centres @ centres.T)
    assert math.dist(places[0], places[1]) < math.dist(places[0], places[2]) / 3
    assert (np.min(places), np.max(places)) == (0, 1)
    assert map_places(np.ones((1, 1))) == [(0.5, 0.5)]
