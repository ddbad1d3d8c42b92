"""Ant heaps (paper 3, sections III.B, IV and VI). Documents lie scattered on a grid. Ants carry
them to their like, and then carry whole heaps. A cluster is a connected region of the grid.
"""

from math import ceil

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from antheap.algorithms import pairwise
from antheap.algorithms.base import Algorithm
from antheap.algorithms.grid import EMPTY, Grid, Indices, scatter
from antheap.algorithms.limits import refuse_above
from antheap.geometry import Dense, Labels, renumber
from antheap.parameters import PAPER_3, Options
from antheap.space import Partition, Space

Floats = NDArray[np.floating]

MAX_LOOKS = 100_000_000
RECALL = 0.3  # the chance at each step that a laden ant turns back to what it remembers
HEAP_ROUNDS = 50  # the chances that each heap has to be moved


class HeapOptions(Options):
    ants: int = Field(
        default=250, ge=1, le=1000, description="Ants at work, up to one for every four documents."
    )
    cycles: int = Field(default=300, ge=1, le=20_000, description="Steps that each ant takes.")
    cells: int = Field(
        default=30, ge=25, le=60, description="Grid cells for each document; more parts the heaps."
    )
    radius: int = Field(
        default=1, ge=1, le=5, description="r: an ant sees a square of side s = 2r + 1."
    )
    alpha: float = Field(
        default=0.45,
        ge=0.01,
        le=2,
        description="The distance that the slowest ant finds unlike, over the list's mean.",
    )
    max_speed: int = Field(
        default=6, ge=1, le=50, description="vmax: a fast ant strides far and sorts roughly."
    )
    pick_up: float = Field(
        default=0.1, gt=0, le=1, description="k1: larger makes ants readier to pick up."
    )
    drop: float = Field(
        default=0.15, gt=0, le=1, description="k2: the density from which an ant always drops."
    )
    memory: int = Field(
        default=20,
        ge=0,
        le=100,
        description="Drops that an ant recalls; it goes to the most alike.",
    )
    strict: bool = Field(
        default=True, description="One unlike neighbour makes the density 0, so heaps stay pure."
    )
    heap_alpha: float = Field(
        default=0.96,
        ge=0,
        le=2,
        description="alpha for whole heaps: larger gives fewer topics, and 0 moves no heap.",
    )
    passes: int = Field(
        default=1, ge=0, le=20, description="How often strays are then carried to the nearest heap."
    )


def run(space: Space, k: int | None, options: HeapOptions, rng: np.random.Generator) -> Partition:
    distances = pairwise.relative_distances(space.points)
    grid = scatter(len(distances), options.cells, options.radius, rng)
    sort_documents(grid, distances, options, rng)
    heaps = move_heaps(grid.heaps(), distances, options, rng)
    grid.pile(pairwise.gather(distances, heaps, k, options.passes))
    places = grid.places()
    return Partition(pairwise.without_loners(grid.heaps()), places - places.min(axis=0))


def sort_documents(
    grid: Grid, distances: Dense, options: HeapOptions, rng: np.random.Generator
) -> None:
    """Steps 3 to 12, with all ants stepping at once. An idle ant goes to a random document."""
    n = len(distances)
    ants = np.arange(min(options.ants, ceil(n / 4)))
    speed = rng.integers(1, options.max_speed + 1, len(ants))
    memory = rng.integers(n, size=(len(ants), options.memory))  # random until it has dropped some
    load, at, laden = np.zeros_like(ants), np.zeros_like(ants), np.zeros(len(ants), bool)
    for _ in range(options.cycles):
        idle = ants[~laden]
        load[idle] = rng.integers(n, size=len(idle))
        at[idle] = grid.cell[load[idle]]
        f = density(distances, load, grid.around(at), speed, options)
        chance = np.where(laden, drop_chance(f, options), pick_up_chance(f, options))
        acts = rng.random(len(ants)) < chance
        drops = _one_each(ants[acts & laden & (grid.occupant[at] == EMPTY)], at)
        picks = _one_each(ants[acts & grid.lying(load)], load)
        grid.drop(load[drops], at[drops])
        grid.lift(load[picks])
        laden[drops], laden[picks] = False, True
        stride = speed.copy()
        if options.memory:
            memory[drops] = np.column_stack([load[drops], memory[drops, :-1]])
            guided = np.union1d(picks, ants[laden & (rng.random(len(ants)) < RECALL)])
            at[guided] = grid.cell[_most_alike(distances, load[guided], memory[guided])]
            stride[guided] = 1  # to land beside what it remembered
        at = grid.step(at, rng.integers(-stride, stride + 1, (2, len(ants))))


def density(
    distances: Dense, documents: Indices, around: Indices, speed: Indices, options: HeapOptions
) -> Floats:
    """Eq. 8 for each ant's document, among the occupants of the s x s cells around the ant."""
    tolerance = options.alpha * (1 + (speed - 1) / options.max_speed)
    likeness = 1 - distances[documents[:, None], around] / tolerance[:, None]
    likeness *= (around != EMPTY) & (around != documents[:, None])
    f = np.maximum(likeness.mean(axis=1), 0)
    return np.asarray(f * (likeness.min(axis=1) >= 0) if options.strict else f)


def pick_up_chance(f: Floats, options: HeapOptions) -> Floats:
    return (options.pick_up / (options.pick_up + f)) ** 2  # eq. 9


def drop_chance(f: Floats, options: HeapOptions) -> Floats:
    return np.where(f < options.drop, 2 * f, 1)  # eq. 10


def move_heaps(
    heaps: Labels, distances: Dense, options: HeapOptions, rng: np.random.Generator
) -> Labels:
    """Carries each heap, as one object, to the heap most like it if that is the larger.

    Nothing touches a heap, so eq. 9 always lets it be picked up; eq. 10 decides the drop.
    """
    groups = pairwise.shares(heaps)
    for _ in range(HEAP_ROUNDS):
        distances = pairwise.between_groups(distances, groups)
        sizes = np.bincount(heaps)
        own = np.arange(len(sizes))
        others = np.where(own == own[:, None], np.inf, distances)
        host, gap = others.argmin(axis=1), others.min(axis=1)
        if gap.min() >= options.heap_alpha:
            break
        dropped = rng.random(len(own)) < drop_chance(1 - gap / options.heap_alpha, options)
        rank = sizes * len(own) + own
        moves = dropped & (rank < rank[host])
        moves[host[moves]] = False  # a heap stays put while another is dropped on it
        merged = renumber(np.where(moves, host, own))
        heaps, groups = merged[heaps], pairwise.shares(merged, sizes)
    return heaps


def _most_alike(distances: Dense, documents: Indices, recalled: Indices) -> Indices:
    apart = np.where(
        recalled == documents[:, None], np.inf, distances[documents[:, None], recalled]
    )
    return np.asarray(recalled[np.arange(len(documents)), apart.argmin(axis=1)])


def _one_each(ants: Indices, wishes: Indices) -> Indices:
    """Of ants that want the same cell or document, the first gets it."""
    return ants[np.unique(wishes[ants], return_index=True)[1]]


def check(options: HeapOptions, size: int, k: int | None) -> None:
    seen = (2 * options.radius + 1) ** 2 + options.memory
    factors = {"cycles": options.cycles, "ants": options.ants, "(cells in view + memory)": seen}
    refuse_above(MAX_LOOKS, factors)


ALGORITHM = Algorithm(
    summary="Ants pile similar documents into heaps on a grid; needs no k.",
    options=HeapOptions,
    paper=PAPER_3 | {"alpha": 0.55, "drop": 0.002, "heap_alpha": 1, "strict": False, "passes": 0},
    run=run,
    max_size=pairwise.MAX_SIZE,
    check=check,
)
