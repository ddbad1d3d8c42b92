import numpy as np
import pytest

from antheap.algorithms import ant_heap
from antheap.algorithms.grid import scatter
from antheap.plan import Plan, check_plan
from tests.library.algorithms.cases import (
    groups,
    overlapping_rows,
    paper_options,
    plain_distances,
    run_paper,
)

KINDS = np.arange(120) % 4
BINARY = (KINDS[:, None] != KINDS).astype(np.float32)  # the paper's own distance, 0 or 1


@pytest.mark.parametrize("radius", [1, 2])
def test_the_paper_preset_follows_equations_8_to_10(radius):
    options = paper_options("ant-heap", radius=radius, alpha=0.8, drop=0.03)
    rng = np.random.default_rng(0)
    distances = plain_distances(overlapping_rows(0))
    grid, speeds = scatter(40, 2, radius, rng), rng.integers(1, options.max_speed + 1, 40)
    places, expected = grid.places(), []
    for i, v in enumerate(speeds):
        seen = [j for j in range(40) if j != i and abs(places[j] - places[i]).max() <= radius]
        scale = options.alpha * (1 + (v - 1) / options.max_speed)
        f = max(0, sum(1 - distances[i, j] / scale for j in seen) / (2 * radius + 1) ** 2)
        k1, k2 = options.pick_up, options.drop
        expected.append((f, (k1 / (k1 + f)) ** 2, 2 * f if f < k2 else 1))
    f = ant_heap.density(distances, np.arange(40), grid.around(grid.cell), speeds, options)
    found = [f, ant_heap.pick_up_chance(f, options), ant_heap.drop_chance(f, options)]
    assert np.transpose(found) == pytest.approx(np.array(expected))
    assert {0, 1} < set(found[2])  # every branch of eq. 10 was met


def sorted_heaps(**options):
    rng = np.random.default_rng(0)
    grid = scatter(len(KINDS), 30, 1, rng)
    ant_heap.sort_documents(grid, BINARY, ant_heap.HeapOptions(**options), rng)
    lying = np.flatnonzero(grid.lying(np.arange(len(KINDS))))
    assert sorted(grid.occupant[grid.occupant >= 0]) == lying.tolist()
    assert len(KINDS) - len(lying) <= len(KINDS) / 4  # at most one for each ant
    return groups(grid.heaps())


def test_ants_alone_gather_scattered_documents_into_pure_heaps():
    heaps = sorted_heaps()
    assert len(heaps) < len(sorted_heaps(cycles=1)) / 2
    assert all(len(set(KINDS[heap])) == 1 for heap in heaps)


def test_memory_speeds_the_sorting():
    assert len(sorted_heaps(cycles=100)) < 0.75 * len(sorted_heaps(cycles=100, memory=0))


@pytest.mark.parametrize(("heap_alpha", "expected"), [(0.9, KINDS), (0, np.arange(120) % 12)])
def test_whole_heaps_are_carried_to_their_like(heap_alpha, expected):
    options = paper_options("ant-heap", heap_alpha=heap_alpha)
    moved = ant_heap.move_heaps(np.arange(120) % 12, BINARY, options, np.random.default_rng(0))
    assert groups(moved) == groups(expected)


def test_the_paper_preset_finds_distinct_kinds_as_connected_regions():
    found = run_paper("ant-heap", np.eye(4)[KINDS], strict=True)
    assert groups(found.labels) == groups(KINDS)
    touching = abs(found.grid[:, None] - found.grid).max(axis=2) == 1
    assert touching.any(axis=1).all()
    assert not (touching & (BINARY == 1)).any()


def test_too_many_steps_are_refused():
    with pytest.raises(ValueError, match=r"cycles x ants .* at most 100,000,000"):
        check_plan(Plan("ant-heap", options={"cycles": 20_000, "ants": 1000}), 100)
