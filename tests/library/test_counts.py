from collections import Counter

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antheap import Document, make_document, plain_document
from antheap.counts import count_terms

STEMS = st.sampled_from(["ant", "heap", "né", "蚁群", "x y", "🐜"])
ZONE = st.tuples(
    st.sampled_from(["title", "body", "h1"]), st.dictionaries(STEMS, st.integers(1, 100_000))
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.lists(ZONE, max_size=4), min_size=1, max_size=5))
def test_the_matrix_holds_what_plain_counting_gives(listed):
    weights = {"title": 3, "body": 1}
    counts = count_terms([make_document("", "", zones) for zones in listed], ["heap"])
    matrix = counts.matrix(weights).toarray()
    stems = counts.stems(range(matrix.shape[1]))
    for zones, row in zip(listed, matrix, strict=True):
        expected = Counter()
        for zone, counted in zones:
            expected.update({stem: n * weights.get(zone, 0) for stem, n in counted.items()})
        del expected["heap"]
        assert {stem: n for stem, n in zip(stems, row, strict=True) if n} == +expected


def test_a_document_survives_msgpack():
    document = plain_document("Ant heaps", "Ants sort their dead into heaps, one body at a time.")
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(document), type=Document) == document


def test_the_fingerprint_follows_the_text_and_the_counts():
    documents = [
        make_document("a", "b", [("body", {"b": 1})]),
        make_document("ab", "", [("body", {"b": 1})]),
        make_document("a", "b", [("body", {"b": 2})]),
        make_document("a", "b", [("title", {"b": 1})]),
    ]
    assert len({document.fingerprint for document in documents}) == 4


def test_an_unknown_zone_is_refused():
    with pytest.raises(ValueError, match="Unknown zone 'h7'"):
        make_document("", "", [("h7", {})])
