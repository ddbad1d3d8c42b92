import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antheap.labels import Labeller, Phrases, extract_phrases
from antheap.labels.languages import LANGUAGES
from antheap.labels.openings import opening
from antheap.labels.words import TOKEN
from es_mappings import languages
from tests.library.label_samples import SAMPLES

OTHERS = ["Glaciers melt.", "Why glaciers retreat.", "On glaciers."]


def labeller(texts, language="en", query="", stop_words=(), banned=()):
    """A text is a body, or a title and a body."""
    pairs = [("", text) if isinstance(text, str) else text for text in texts]
    phrases = [extract_phrases(title, body, language) for title, body in pairs]
    return Labeller(phrases, language, query, stop_words, banned)


def names(*groups, taken=(), **options):
    positions = np.split(np.arange(sum(map(len, groups))), np.cumsum([len(g) for g in groups])[:-1])
    texts = [text for group in groups for text in group]
    return labeller(texts, **options).name(positions, taken=taken)


def about(subject):
    """Texts that share a subject and much scholarly filler, but no long passage."""
    return [
        f"In this paper we propose a novel method for {subject}, and results show that it helps.",
        f"Experimental results show how {subject} can improve on the proposed method.",
        f"We present a new approach to {subject}. The proposed method is efficient.",
    ]


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("fault tolerance", "Fault tolerance"),
        ("convolutional neural networks", "Convolutional neural networks"),
        ("CO2 capture", "CO2 capture"),
        ("CO₂ capture", "CO2 capture"),
        ("mRNA vaccines", "mRNA vaccines"),
        ("β-decay spectra", "β-decay spectra"),
        ("hidden Markov models", "Hidden Markov models"),
        ("Alzheimer’s disease", "Alzheimer’s disease"),
        ("peer-to-peer networks", "Peer-to-peer networks"),
        ("quality of service", "Quality of service"),
        ("medieval manuscripts", "Medieval manuscripts"),
        ("time series", "Time series"),
        ("social work", "Social work"),
        ("decision making", "Decision making"),
        ("New York", "New York"),
        ("C++ templates", "C++ templates"),
        ("🎉👩‍🔬 Schro\u0308dinger equations❤️", "Schrödinger equations"),
        ("ﬁnite ﬁelds", "Finite fields"),
        (r"$\mathcal{O}(n \log n)$ \emph{sorting networks}", "Sorting networks"),
        ("<b>caf&eacute; culture</b>&nbsp;", "Café culture"),
        ("https://example.org/a_b me@example.org coral reefs", "Coral reefs"),
    ],
)
def test_a_label_is_the_whole_subject_as_written_and_nothing_else(written, label):
    assert names(about(written), OTHERS)[0] == [label]


def test_a_phrase_that_siblings_share_names_neither():
    first = [f"Deep learning for {x}." for x in ("speech", "noisy speech", "speech")]
    second = [f"Deep learning and {x}." for x in ("tumours", "tumours", "benign tumours")]
    assert [found[0] for found in names(first, second)] == ["Speech", "Tumours"]


def test_a_subtopic_is_named_against_its_parent_alone():
    titles = ["Wheat and drought", "Drought in wheat", "Rice and drought", "Drought in rice"]
    texts = [(title, "") for title in titles + ["Wheat"] * 20]
    groups = [np.array([0, 1]), np.array([2, 3])]
    assert labeller(texts).name(groups)[0][0] == "Drought"
    assert labeller(texts).name(groups, within=np.arange(4))[0][0] == "Wheat"


@pytest.mark.parametrize(
    "options",
    [
        {"query": "solar cell"},
        {"query": '"Cells" AND solar'},
        {"taken": ["Solar cells"]},
        {"stop_words": ["solar", "CELL"]},
        {"stop_words": ["solar cells"]},
        {"banned": ["solar-cell", "Cells"]},
    ],
)
def test_what_is_ruled_out_gives_way_to_the_next_best(options):
    texts = ["Solar cells from perovskite.", "Perovskite in solar cells.", "On solar cells."]
    assert names(texts, OTHERS)[0][0] == "Solar cells"
    assert names(texts, OTHERS, **options)[0] == ["Perovskite"]


def test_a_stop_phrase_may_have_a_link_in_it():
    texts = [f"Faculty of Science. {x}." for x in ("Soil", "On soil", "Soil science")]
    assert "Faculty of Science" in names(texts, OTHERS)[0]
    found = names(texts, OTHERS, stop_words=["faculty of science"])[0]
    assert not any("Faculty" in phrase for phrase in found)


def test_a_label_may_extend_the_query():
    assert names(about("neural networks"), OTHERS, query="network")[0][0] == "Neural networks"


def test_siblings_neither_repeat_nor_echo_each_other():
    groups = about("brain networks"), ["Functional brain networks, by MRI"] * 2, ["Brain networks"]
    labels = [found[0].lower() for found in names(*groups)]
    assert len(set(labels)) == 3
    assert sum("brain networks" in label for label in labels) == 1


@pytest.mark.parametrize(
    "boilerplate",
    [
        "© {n} Acme Scholarly Press. ",
        "Distributed by Acme Press for {n} under a Creative Commons licence. ",
        "Acme Journal of Applied Soil Mechanics, volume {n}, number 2\n",
        "[Li, Acme Press, {n}] ",
        "(Ng, Acme Press 3 ({n}) 14) ",
        "ACME CITY (Acme Press) - ",
    ],
)
def test_boilerplate_names_nothing(boilerplate):
    bodies = ["On clay.", "Sand and clay.", "Why clay swells.", "Gravel.", "Peat.", "Silt."]
    texts = [boilerplate.format(n=2000 + n) + body for n, body in enumerate(bodies)]
    assert names(texts, OTHERS)[0][0] == "Clay"


def test_a_reference_list_names_nothing():
    texts = [f"Clay.\nReferences\n{name}, Acme Press. Acme Press." for name in ("Li", "Ng", "Wu")]
    assert names(texts, OTHERS)[0] == ["Clay"]


def test_headings_lose_their_capitals_but_names_keep_them():
    headed = [("Sampling For Markov Chains", ""), ("On Markov Chains", "")]
    shouted = [("NOTES ON SOIL EROSION", ""), ("WHY SOIL EROSION", "")]
    found = names(headed, shouted, ["Supply chains and more"])
    assert [found[0][0], found[1][0]] == ["Markov chains", "Soil erosion"]


def test_groups_with_no_words_still_get_different_labels():
    assert names([""], ["the of 12"], taken=["Topic 1"]) == [["Topic 2"], ["Topic 3"]]
    assert labeller([]).name([]) == []


def test_stems_are_spelled_as_words():
    spell = labeller([("Studies Of Technology", "Two studies of DNA technology")]).spell
    assert spell(["studi", "technolog", "dna", "absent"]) == [
        *("studies", "technology", "DNA", "absent")
    ]
    assert spell([]) == []
    assert labeller([]).spell(["absent"]) == ["absent"]
    assert labeller(["Las bibliotecas"], "es").spell(["bibliotec"]) == ["bibliotecas"]


def test_every_language_of_the_engine_has_label_data_and_a_sample():
    assert set(languages()) == set(LANGUAGES) == set(SAMPLES)


@pytest.mark.parametrize("language", SAMPLES)
def test_labels_are_whole_phrases_in_each_language(language):
    sample = SAMPLES[language]
    groups = [[(title, "") for title in sample.titles(subject)] for subject in sample.subjects]
    labels = [found[0] for found in names(*groups, language=language)]
    assert [label[1:] for label in labels] == [subject[1:] for subject in sample.subjects]
    assert not any(label[0].islower() for label in labels)


@pytest.mark.parametrize(
    ("language", "subject"), [("th", "น้ำท่วม"), ("ja", "機関リポジトリ"), ("ko", "전문가 평가")]
)
def test_awkward_words_are_not_cut(language, subject):
    frame = SAMPLES[language].frames[0]
    assert names([(frame.format(subject), "")] * 3, OTHERS, language=language)[0] == [subject]


@pytest.mark.parametrize("collection", ["en", "id", "de"])
@pytest.mark.parametrize("language", ["en", "id", "es", "de", "ru", "zh", "ja", "th"])
def test_function_words_of_another_language_name_nothing(collection, language):
    sample = SAMPLES[language]
    subject = sample.subjects[0]
    titles = [(title, "") for title in sample.titles(subject)]
    for phrase in names(titles, OTHERS, language=collection)[0]:
        assert phrase.lower() in subject.lower()


def test_a_word_that_is_a_function_word_elsewhere_still_names_a_short_title():
    assert names([("On war", ""), ("Why war", "")], OTHERS)[0] == ["War"]


def test_a_long_text_is_packed_small():
    phrases = extract_phrases("Half an emoji \ud83d", "some words, and more " * 10_000, "en")
    packed = msgspec.msgpack.encode(phrases)
    assert len(packed) < 3000
    assert msgspec.msgpack.decode(packed, type=Phrases) == phrases


awkward = st.sampled_from(
    [*" \n\x1f\0.,'’-$\\<>&İßﷺ\u0301\u200d\ufe0f½", "网络", "の", "การ", "학습을", "l'"]
)
texts = st.lists(st.one_of(awkward, st.just("soil"), st.text(max_size=3)), max_size=25).map("".join)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.lists(st.tuples(texts, texts), min_size=1, max_size=4), st.sampled_from([*SAMPLES]), texts
)
def test_any_text_is_tiled_by_its_tokens_and_can_be_named(documents, language, query):
    for title, body in documents:
        phrases = extract_phrases(title, body, language)
        assert np.frombuffer(phrases.tokens, TOKEN)["width"].sum() == len(phrases.text) + 1
    found = names(*([d] for d in documents), language=language, query=query, stop_words=[query])
    assert len({phrases[0] for phrases in found}) == len(documents)
    assert all(phrase and phrase == phrase.strip() for phrases in found for phrase in phrases)


@pytest.mark.parametrize(
    "sentence",
    [
        "蚁群算法，用于ＰＤＦ文档聚类。",
        "การเรียนรู้ของเครื่อง ",
        "网络 and some English words ",
        "één woord ",
    ],
)
@pytest.mark.parametrize("most", [1, 7, 120])
def test_an_opening_is_the_start_of_all_the_words(sentence, most):
    whole, every_word = opening(sentence * 200, "zh", 10**6)
    kept, chunks = opening(sentence * 200, "zh", most)
    assert len(chunks) == most and kept.split() == chunks and whole.startswith(kept)
    assert chunks[:-1] == every_word[: most - 1]
