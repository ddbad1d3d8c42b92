from itertools import accumulate
from math import dist

import numpy as np
import pytest
from scipy.sparse import csr_array

from antheap.algorithms import aco
from antheap.plan import Plan, check_plan
from antheap.space import Space
from tests.library.algorithms.cases import groups, overlapping_rows, paper_options, run_paper


def plain_aco(rows, k, options, rng):
    """Paper 1's steps 1 to 10, drawing random numbers in the same order as the real thing."""

    def centres_of(labels):  # eq. 2
        return [rows[np.equal(labels, j)].sum(axis=0) / max(labels.count(j), 1) for j in range(k)]

    def objective(labels):  # eq. 1
        centres = centres_of(labels)
        return sum(dist(x, centres[j]) for x, j in zip(rows, labels, strict=True))

    def redraw(labels):
        centres, chosen = centres_of(labels), []
        for x, trail, q in zip(rows, tau, rng.random(len(rows)), strict=True):
            appeal = [
                (t / sum(trail)) ** options.alpha / max(dist(x, c), 1e-12) ** options.beta
                for t, c in zip(trail, centres, strict=True)
            ]
            if q < options.exploitation:  # eq. 5
                chosen.append(appeal.index(max(appeal)))
            else:  # eq. 6
                spin = rng.random() * sum(appeal)
                chosen.append(next(j for j, top in enumerate(accumulate(appeal)) if spin < top))
        return chosen

    ants = rng.integers(k, size=(options.ants, len(rows))).tolist()
    best = min(ants, key=objective)
    tau = np.full((len(rows), k), options.pheromone / objective(best))
    for _ in range(options.iterations):
        ants = [redraw(labels) for labels in ants]
        leader = min(ants, key=objective)
        deposit = np.eye(k)[leader] / objective(leader)
        tau = (1 - options.evaporation) * tau + options.evaporation * deposit  # eq. 7
        best = min(best, leader, key=objective)
    return best


@pytest.mark.parametrize("options", [{}, {"exploitation": 0.6, "alpha": 2, "evaporation": 0.4}])
@pytest.mark.parametrize("seed", range(3))
def test_the_paper_preset_takes_the_published_steps(seed, options):
    rows = overlapping_rows(seed)
    expected = plain_aco(rows, 4, paper_options("aco", **options), np.random.default_rng(seed))
    assert run_paper("aco", rows, 4, seed, **options).labels.tolist() == expected


def test_the_paper_preset_has_the_published_parameters():
    o = paper_options("aco")
    published = (5, 5, 1, 2, 0.1, 0.01)
    assert (o.ants, o.iterations, o.alpha, o.beta, o.evaporation, o.exploitation) == published


def test_the_colony_corrects_wrong_seeds(monkeypatch):
    themes = np.repeat(np.eye(3), 10, axis=0) + np.random.default_rng(0).random((30, 3)) / 10
    wrong = np.roll(np.arange(30) // 10, 3)
    monkeypatch.setattr(Space, "seeds", lambda *_: wrong)
    space = Space(csr_array(themes.astype(np.float32)), by_neighbours=True)
    found = aco.run(space, 3, aco.AcoOptions(), np.random.default_rng(0))
    assert groups(found.labels) == groups(np.arange(30) // 10)


def test_zero_distances_and_empty_clusters_do_no_harm():
    found = run_paper("aco", [[1, 0]] * 3 + [[0, 1]] * 3, 5, iterations=30)
    assert all(max(group) < 3 or min(group) >= 3 for group in groups(found.labels))


def test_too_costly_a_colony_is_refused():
    with pytest.raises(ValueError, match=r"x k x iterations must be at most 50,000,000"):
        check_plan(Plan("aco", options={"iterations": 1000}), 1000)
    with pytest.raises(ValueError, match="ants x documents x k must be at most 10,000,000"):
        check_plan(Plan("aco", options={"ants": 100, "iterations": 1}), 10_000)
