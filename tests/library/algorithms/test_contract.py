"""The promises that every algorithm keeps, under both presets."""

import json
import random
import re
from dataclasses import asdict, replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antheap import Plan, cluster, plain_document
from antheap.algorithms import ALGORITHMS
from antheap.parameters import Options
from antheap.plan import PRESETS, check_plan

THEMES = {
    "sky": "star planet orbit comet galaxy telescope nebula eclipse",
    "sea": "whale coral reef tide plankton lagoon dolphin kelp",
    "law": "court judge statute verdict appeal jury contract tort",
}
MANUAL = Path(__file__).parents[3] / "docs" / "algorithms.md"

each_algorithm = pytest.mark.parametrize("name", ALGORITHMS)


def themed(count):
    rng, common = random.Random(0), ["study", "result", "method", "review", "report", "survey"]
    classes = list(THEMES) * (count // len(THEMES))
    words = [rng.choices(THEMES[c].split(), k=14) + rng.sample(common, 2) for c in classes]
    return [plain_document(" ".join(w[:2]), " ".join(w[2:])) for w in words], classes


DOCUMENTS, CLASSES = themed(45)


@pytest.fixture(scope="module", params=[(a, p) for a in ALGORITHMS for p in PRESETS], ids="-".join)
def plan(request):
    name, preset = request.param
    return Plan(name, preset, options={"cycles": 20} if name == "ant-heap" else {})


def checked(documents, plan, classes=None):
    """Clusters, and checks what holds for any input."""
    found = cluster(documents, plan, classes)
    members = sorted(i for topic in found.topics for i in topic.members)
    assert members == list(range(len(documents)))
    assert all(topic.members and topic.label for topic in found.topics)
    assert not any(topic.other for topic in found.topics[:-1])
    assert min(found.quality.sse, found.quality.variance) >= 0
    json.dumps(asdict(found), allow_nan=False)  # no NaN, and no NumPy numbers
    return found


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "documents",
    [
        pytest.param([], id="none"),
        pytest.param(DOCUMENTS[:1], id="one"),
        pytest.param(DOCUMENTS[:4], id="four"),
        pytest.param([plain_document("", " ")] * 5, id="blank"),
        pytest.param(DOCUMENTS[:1] * 8, id="copies"),
        pytest.param(DOCUMENTS[:3] * 4 + [plain_document("", "")], id="few-distinct"),
        pytest.param([plain_document(f"word{i}") for i in range(8)], id="unrelated"),
    ],
)
def test_degenerate_lists_are_partitioned(plan, documents):
    checked(documents, plan)
    checked(documents, replace(plan, k=20))


@settings(derandomize=True, max_examples=8, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(THEMES["sky"].split()), max_size=5), min_size=3, max_size=15),
    st.none() | st.integers(1, 20),
)
def test_any_list_is_partitioned(plan, texts, k):
    checked([plain_document("", " ".join(words)) for words in texts], replace(plan, k=k))


def test_the_result_repeats_whatever_the_order(plan):
    def topics(documents):
        found = checked(documents, plan).topics
        return [(topic.label, {documents[i].fingerprint for i in topic.members}) for topic in found]

    assert topics(DOCUMENTS) == topics(random.Random(1).sample(DOCUMENTS, len(DOCUMENTS)))


def test_k_bounds_the_number_of_topics(plan):
    topics = [topic for topic in checked(DOCUMENTS, replace(plan, k=2)).topics if not topic.other]
    may_split = (plan.algorithm, plan.preset) == ("isodata", "paper")
    assert 1 <= len(topics) <= (4 if may_split else 2)


def test_only_the_ant_heap_gives_each_document_a_cell_of_its_own(plan):
    documents = [*DOCUMENTS, DOCUMENTS[0], plain_document("", ""), plain_document("", "")]
    grid = checked(documents, plan).grid
    assert len(set(grid)) == len(documents) if plan.algorithm == "ant-heap" else grid is None


@each_algorithm
@pytest.mark.parametrize("k", [None, 3])
def test_the_tuned_preset_finds_plain_themes(name, k):
    assert checked(DOCUMENTS, Plan(name, k=k), CLASSES).quality.agreement.ari == 1


@each_algorithm
@pytest.mark.parametrize("weighting", ["tf-idf", "tf-df"])
def test_every_algorithm_takes_the_papers_weights_and_feature_selection(name, weighting):
    plan = Plan(name, k=3, options={"weighting": weighting, "tag_weight": 5, "features": 24})
    found = checked(DOCUMENTS, plan)
    assert {term.stem for topic in found.topics for term in topic.terms} <= set(
        " ".join(THEMES.values()).split()
    )


@each_algorithm
@pytest.mark.filterwarnings("error")
def test_each_option_works_at_both_ends_of_its_range_and_is_refused_past_them(name):
    for option, field in ALGORITHMS[name].options.model_json_schema()["properties"].items():
        for bound, beyond in (("minimum", -1), ("maximum", 1)):
            if bound not in field:
                continue
            with pytest.raises(ValueError, match=option):
                check_plan(Plan(name, options={option: field[bound] + beyond}), 10)
            if option != "cycles":
                quick = {"cycles": 5} if name == "ant-heap" else {}
                checked(DOCUMENTS[:12], Plan(name, options=quick | {option: field[bound]}))


@each_algorithm
def test_the_size_limit_is_stated_and_the_presets_fit_within_it(name):
    limit = ALGORITHMS[name].max_size
    for preset in PRESETS:
        check_plan(Plan(name, preset), limit)
    with pytest.raises(ValueError, match=f"at most {limit:,} documents"):
        check_plan(Plan(name), limit + 1)


@each_algorithm
def test_every_option_has_a_range_a_line_of_help_and_a_row_in_the_manual(name):
    sections = {s.split("\n")[0]: s for s in re.split(r"^## ", MANUAL.read_text(), flags=re.M)}
    for option, field in ALGORITHMS[name].options.model_json_schema()["properties"].items():
        assert field["description"]
        if field.get("type") in ("integer", "number"):
            assert {"minimum", "exclusiveMinimum"} & set(field)
            assert {"maximum", "exclusiveMaximum"} & set(field)
        section = "Options of every algorithm" if option in Options.model_fields else f"`{name}`"
        assert (
            f"| `{option}` | {json.dumps(field['default']).strip(chr(34))} |" in sections[section]
        )
