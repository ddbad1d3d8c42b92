import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.engine.sources import strip_html, values_at
from service.search.snippets import CLOSE, LENGTH, OPEN, from_fragment, from_matches, from_text
from service.search.tables import as_csv

PIECES = st.sampled_from([OPEN, CLOSE, "<", ">", "&", "<b>", "</p", '"', "reef ", "é😀", "x" * 200])


@settings(derandomize=True)
@given(text=st.lists(PIECES).map("".join))
def test_only_balanced_marks_are_markup(text):
    for snippet in (from_fragment(text), from_matches(text, [text]), from_text(text, "reefs")):
        assert snippet.count("<mark>") == snippet.count("</mark>")
        rest = snippet.replace("<mark>", "").replace("</mark>", "")
        assert not set(rest) & {"<", ">", OPEN, CLOSE}
        assert len(html.unescape(rest)) < 2 * LENGTH


def test_a_late_match_is_brought_into_view():
    snippet = from_text("word " * 500 + "Coral reefs end.", "reef")
    assert snippet.startswith("…word")
    assert snippet.endswith("Coral <mark>reefs</mark> end.")


def test_only_the_marked_words_of_a_fragment_of_html_are_used():
    fragment = f"the referee disliked the {OPEN}reef{CLOSE} --> <a hr"
    assert from_matches("The reef & its fish", [fragment]) == "The <mark>reef</mark> &amp; its fish"


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        ("<p>One</p><p>two</p>", ["One", "two"]),
        ("CO<sub>2</sub><script>x()</script> &lt; 5", ["CO2", "<", "5"]),
        ("Why n<m and k>1 <!-- note -->", ["Why", "n<m", "and", "k>1"]),
        ("p < 0.05 & q > 1", ["p", "<", "0.05", "&", "q", ">", "1"]),
    ],
)
def test_html_is_stripped(markup, words):
    assert strip_html(markup).split() == words


def test_paths_go_through_arrays_and_dotted_keys():
    source = {"a": [{"b": {"c": 1}}, {"b.c": [2, None, [3]]}, {"b": 4}, {"bc": 5}]}
    assert list(values_at(source, "a.b.c")) == [1, 2, 3]


def test_csv_cells_never_become_formulas():
    assert as_csv([["=1+1", " @x", "", -1, "a=b"]]) == "'=1+1,' @x,,-1,a=b\r\n"
