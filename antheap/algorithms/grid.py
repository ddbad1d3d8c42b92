"""The board on which the ant heap's documents lie.

A cell is an index into the flattened board, whose empty margin lets every neighbourhood be read
without a bounds check.
"""

from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from antheap.geometry import Labels, renumber

Indices = NDArray[np.intp]

EMPTY = -1
TOUCHING = np.ones((3, 3), bool)  # cells that share a side or a corner
GAP = 1.5  # between the rims of two heaps: just over a cell's diagonal, so that they never touch


@dataclass(frozen=True)
class Grid:
    """Ants change both arrays in place."""

    width: int  # margins included
    margin: int  # also how far an ant sees
    occupant: Indices  # of each cell
    cell: Indices  # of each document; where it last lay, if it is being carried

    def places(self) -> Indices:
        """Documents x 2."""
        return np.column_stack(np.divmod(self.cell, self.width)).astype(np.intp) - self.margin

    def around(self, cells: Indices) -> Indices:
        """The occupants of the square about each cell."""
        span = np.arange(-self.margin, self.margin + 1)
        square = (span[:, None] * self.width + span).ravel()
        return np.asarray(self.occupant[cells[:, None] + square])

    def step(self, cells: Indices, moves: Indices) -> Indices:
        """The cells reached by `moves`, 2 x cells, stopping at the edge."""
        places = moves + np.divmod(cells, self.width)
        rows, columns = places.clip(self.margin, self.width - self.margin - 1)
        return np.asarray(rows * self.width + columns)

    def lift(self, documents: Indices) -> None:
        self.occupant[self.cell[documents]] = EMPTY

    def drop(self, documents: Indices, cells: Indices) -> None:
        self.occupant[cells] = documents
        self.cell[documents] = cells

    def lying(self, documents: Indices) -> NDArray[np.bool_]:
        return np.asarray(self.occupant[self.cell[documents]] == documents)

    def heaps(self) -> Labels:
        """Each document's connected region. One that is being carried is a heap by itself."""
        regions, count = ndimage.label((self.occupant != EMPTY).reshape(self.width, -1), TOUCHING)
        documents = np.arange(len(self.cell))
        alone = count + 1 + documents
        return renumber(np.where(self.lying(documents), regions.ravel()[self.cell], alone))

    def pile(self, heaps: Labels) -> None:
        """Lays each heap as a disc, largest first, at the clear spot nearest to its documents."""
        rows, columns = np.indices((self.width, self.width), np.float32).reshape(2, -1)
        edge = np.minimum(np.minimum(rows, columns), self.width - 1 - np.maximum(rows, columns))
        room = edge - self.margin  # the radius of the largest disc that fits about each cell
        middle = (self.width + 1) * (self.width // 2)
        reach = np.hypot(rows - rows[middle], columns - columns[middle])
        disc = np.argsort(reach, kind="stable")
        cells = np.empty_like(self.cell)
        for heap in np.argsort(-np.bincount(heaps), kind="stable"):
            members = np.flatnonzero(heaps == heap)
            radius = reach[disc[len(members) - 1]]
            row, column = rows[self.cell[members]].mean(), columns[self.cell[members]].mean()
            way = (rows - row) ** 2 + (columns - column) ** 2
            centre = np.where(room >= radius, way, np.inf).argmin()
            cells[members] = disc[: len(members)] - middle + centre
            apart = np.sqrt((rows - rows[centre]) ** 2 + (columns - columns[centre]) ** 2)
            np.minimum(room, apart - radius - GAP, out=room)
        self.occupant.fill(EMPTY)
        self.drop(np.arange(len(cells)), cells)


def scatter(count: int, cells_each: int, margin: int, rng: np.random.Generator) -> Grid:
    side = ceil(sqrt(cells_each * count))
    width = side + 2 * margin
    rows, columns = np.divmod(rng.choice(side**2, count, replace=False), side)
    grid = Grid(width, margin, np.full(width**2, EMPTY), (rows + margin) * width + columns + margin)
    grid.occupant[grid.cell] = np.arange(count)
    return grid
