import pytest

from antheap import Plan, check_plan
from antheap.plan import options_of


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (Plan(algorithm="lingo"), "Use isodata, forgy"),
        (Plan(preset="fast"), "Use tuned or paper"),
        (Plan(k=0), "from 1 to 200"),
        (Plan(k=201), "from 1 to 200"),
        (Plan(options={"ants": 5}), "no option 'ants'.*min_size"),
        (Plan(options={"overlap": 2}), "less than or equal to 1"),
        (Plan(options={"overlap": float("nan")}), "overlap"),
    ],
)
def test_a_bad_plan_is_refused_with_what_is_valid(plan, message):
    with pytest.raises(ValueError, match=message):
        check_plan(plan, 100)


def test_options_override_the_preset():
    options = options_of(Plan(preset="paper", options={"iterations": 9}))
    assert (options.iterations, options.max_merges, options.space) == (9, 1, "terms")
