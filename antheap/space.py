"""The space in which the algorithms work, and the seeds that they start from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array

from antheap.geometry import Labels, Points, dense, squared_distances, unit_rows

PAPER_K = 5  # the number of clusters in paper 1's experiments


@dataclass(frozen=True)
class Partition:
    """What an algorithm returns."""

    labels: Labels  # LEFTOVER for a document that fits nowhere; numbers may be skipped
    grid: NDArray[np.intp] | None = None  # documents x 2, from the ant heap alone


@dataclass(frozen=True)
class Space:
    vectors: csr_array  # documents x terms
    by_neighbours: bool

    @cached_property
    def points(self) -> Points:
        if not self.by_neighbours:
            return self.vectors
        unit = unit_rows(self.vectors)
        n = unit.shape[0]
        similar = unit @ unit[:1000].T.toarray()
        reach = min(int(n**0.5) + 1, similar.shape[1] - 1)
        graph = unit_rows(similar * (similar >= np.partition(similar, -reach)[:, [-reach]]))
        steps = unit_rows(graph @ graph[:1000])
        steps -= steps.mean(axis=0)
        return unit_rows(steps @ np.linalg.eigh(steps.T @ steps)[1][:, -32:])

    def seeds(self, k: int | None, rng: np.random.Generator) -> Labels:
        """A first partition, into k clusters or as many as the data suggests."""
        n = self.vectors.shape[0]
        if not self.by_neighbours:
            chosen = rng.choice(n, min(k or PAPER_K, n), replace=False)
            return squared_distances(self.points, dense(self.points[chosen])).argmin(axis=1)
        tree = linkage(dense(self.points), "average", "sqeuclidean")
        cut = fcluster(tree, k, "maxclust") if k else fcluster(tree, 2, "distance")
        return cut.astype(np.intp) - 1
