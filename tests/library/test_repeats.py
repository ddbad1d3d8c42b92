import random

import pytest

from antheap import LEAD_CHARS, Plan, cluster, plain_document
from tests.library.lists import FILLER, hit, members, themed, words

LICENCE = ". " + " ".join(words("licence", 60)) + "."


@pytest.mark.parametrize("depth", [0, LEAD_CHARS])
def test_boilerplate_forms_no_topic(depth):
    rng = random.Random(0)
    classes = ["sky", "sea", "law"] * 30
    documents = [
        hit(rng, theme, extra=" " * depth + LICENCE * (i % 5 == 0))
        for i, theme in enumerate(classes)
    ]
    found = cluster(documents, classes=classes)
    assert found.quality.agreement.ari == 1
    assert not any("licence" in term.stem for topic in found.topics for term in topic.terms)


def test_near_duplicates_form_no_topic_and_stay_together():
    documents, _ = themed({"sky": 30, "sea": 30})
    text = " ".join(words("sky", 8) + words("own", 40) + FILLER[:10])
    copies = [plain_document("own0 own1", f"{text} edition{i}") for i in range(20)]
    assert members(cluster(documents + copies)) == [
        [*range(30), *range(60, 80)],
        [*range(30, 60)],
    ]


def test_short_records_that_differ_in_their_rare_words_are_not_copies():
    subjects = ["red giant star", "deep coral reef", "high court appeal"]
    titles = [f"{s} a{i}{s[0]} b{i}{s[0]}" for s in subjects for i in range(10)]
    found = cluster([plain_document(title) for title in titles])
    assert members(found) == [[*range(i, i + 10)] for i in (0, 10, 20)]


def test_a_list_of_nothing_but_copies_is_sorted_by_them():
    texts = [" ".join(words(theme, 20)) for theme in ("sky", "sea", "law")]
    found = cluster([plain_document(f"Item {i}", texts[i // 10]) for i in range(30)])
    assert members(found) == [[*range(i, i + 10)] for i in (0, 10, 20)]


def test_identical_hits_are_not_parted_to_make_up_k():
    documents = [plain_document(title) for title in ["coral reef", "tax law"] * 6]
    assert members(cluster(documents, Plan(k=5))) == [[*range(0, 12, 2)], [*range(1, 12, 2)]]
