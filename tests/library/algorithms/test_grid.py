import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from antheap.algorithms.grid import scatter
from tests.library.algorithms.cases import groups


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.integers(1, 3) | st.integers(1, 80), min_size=1, max_size=30), st.integers(1, 5))
def test_piled_heaps_are_exactly_the_connected_regions_on_the_tightest_grid(sizes, margin):
    heaps = np.repeat(np.arange(len(sizes)), sizes)
    grid = scatter(len(heaps), 25, margin, np.random.default_rng(0))
    grid.pile(heaps)
    assert groups(grid.heaps()) == groups(heaps)
    assert grid.lying(np.arange(len(heaps))).all()
    assert 0 <= grid.places().min() <= grid.places().max() < grid.width - 2 * margin


def test_a_step_stops_at_the_edge():
    grid = scatter(4, 25, 2, np.random.default_rng(0))
    grid.drop(np.arange(4), grid.step(grid.cell, np.array([[99, 99, -99, -99], [99, -99] * 2])))
    assert grid.places().tolist() == [[9, 9], [9, 0], [0, 9], [0, 0]]
