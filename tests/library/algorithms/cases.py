"""Small inputs with a known structure, and a way to run a paper's preset on them."""

import numpy as np
from scipy.sparse import csr_array

from antheap.algorithms import ALGORITHMS
from antheap.plan import Plan, options_of
from antheap.space import Space


def overlapping_rows(seed, count=40, terms=12, classes=4):
    """Term weights whose classes, by row number, overlap enough to take several passes."""
    rng = np.random.default_rng(seed)
    themes = rng.random((classes, terms)) ** 4
    rows = themes[np.arange(count) % classes] + rng.random((count, terms)) ** 4
    return (rows * rng.uniform(0.5, 2, (count, 1))).astype(np.float32)


def paper_options(algorithm, **options):
    return options_of(Plan(algorithm, "paper", options=options))


def run_paper(algorithm, rows, k=None, seed=0, **options):
    space = Space(csr_array(np.array(rows, np.float32)), by_neighbours=False)
    rng = np.random.default_rng(seed)
    return ALGORITHMS[algorithm].run(space, k, paper_options(algorithm, **options), rng)


def groups(labels):
    """A partition, whatever its numbering. Leftovers are left out."""
    return sorted(np.flatnonzero(np.equal(labels, j)).tolist() for j in set(labels) - {-1})


def plain_distances(rows):
    """Cosine distances over their mean."""
    unit = [row / np.linalg.norm(row) for row in np.array(rows, float)]
    distances = np.array([[max(1 - a @ b, 0) for b in unit] for a in unit])
    return distances / distances[~np.eye(len(rows), dtype=bool)].mean()
