import numpy as np
import pytest

from tests.library.algorithms.cases import (
    groups,
    overlapping_rows,
    paper_options,
    plain_distances,
    run_paper,
)

# Two close pairs, 20 degrees apart, and a pair and a loner that share nothing with them.
ARCS = [[np.cos(a), np.sin(a), 0, 0] for a in np.radians([0, 2, 20, 22])]
PAIRS = [*ARCS, [0, 0, 1, 0], [0, 0, 2, 0], [0, 0, 0, 1]]


def plain_forage(rows, options):
    d = plain_distances(rows)
    parties = [[i] for i in range(len(rows))]

    def near(a, b):
        return a is not b and d[np.ix_(a, b)].mean() <= options.radius

    def pull(a, b):
        routes = d[np.ix_(a, b)]
        return (routes <= options.radius).mean() ** options.alpha / routes.mean() ** options.beta

    def likely(a, b):  # eq. 7
        rivals = [pull(s, b) for s in parties if near(s, b)]
        return pull(a, b) / sum(rivals) > options.threshold / len(rivals)

    for _ in range(options.iterations):
        labels = np.zeros(len(rows), int)
        for party in parties:
            labels[party] = party[0]
        for a in parties:
            if trails := [(pull(a, b), b) for b in parties if near(a, b) and likely(a, b)]:
                labels[labels == labels[a[0]]] = labels[max(trails)[1][0]]
        parties = groups(labels)
    return [party for party in parties if len(party) > 1]


@pytest.mark.parametrize(
    "options", [{}, {"radius": 0.7, "threshold": 1.5, "alpha": 3, "beta": 1, "iterations": 2}]
)
@pytest.mark.parametrize("seed", range(3))
def test_the_paper_preset_follows_equations_6_and_7(seed, options):
    rows = overlapping_rows(seed, count=24)
    expected = plain_forage(rows, paper_options("ant-forage", **options))
    assert groups(run_paper("ant-forage", rows, **options).labels) == expected


@pytest.mark.parametrize("options", [{"radius": 0.01}, {"iterations": 1}, {"error": 0.01}])
def test_radius_rounds_and_error_each_stop_the_merging(options):
    assert groups(run_paper("ant-forage", PAIRS).labels) == [[0, 1, 2, 3], [4, 5]]
    assert groups(run_paper("ant-forage", PAIRS, **options).labels) == [[0, 1], [2, 3], [4, 5]]


def test_k_caps_the_number_of_parties():
    assert groups(run_paper("ant-forage", PAIRS[:4], 1, radius=0.1).labels) == [[0, 1, 2, 3]]
