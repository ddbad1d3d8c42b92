"""The space in which the algorithms work, and the seeds that they start from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap import neighbours
from antheap.geometry import (
    LEFTOVER,
    Dense,
    Labels,
    Points,
    dense,
    squared_distances,
    unit_rows,
)
from antheap.sparse import row_range, with_values
from antheap.tree import tree_seeds

PAPER_K = 5  # the number of clusters in paper 1's experiments
SAMPLE = 500  # neighbours are sought among this many documents; the rest are placed by terms
_STRAY = 0.25  # a document that fits less well than this share of the median fits nowhere


@dataclass(frozen=True)
class Partition:
    """What an algorithm returns."""

    labels: Labels  # LEFTOVER for a document that fits nowhere; numbers may be skipped
    grid: NDArray[np.intp] | None = None  # documents x 2, from the ant heap alone


@dataclass(frozen=True)
class Space:
    """Rows come in the order of their content's hash, so the first few are a fair sample."""

    vectors: csr_array  # documents x terms
    by_neighbours: bool

    @cached_property
    def unit(self) -> csr_array:
        return unit_rows(self.vectors)

    @cached_property
    def sample(self) -> csr_array:
        return self.unit if self.unit.shape[0] <= SAMPLE else row_range(self.unit, 0, SAMPLE)

    @cached_property
    def cosines(self) -> Dense:
        """Of every pair in the sample."""
        return neighbours.similarities(self.sample)

    @cached_property
    def sample_points(self) -> Dense:
        return neighbours.embed(self.cosines)

    @cached_property
    def points(self) -> Points:
        """Where the algorithms work: the term weights, or dense unit rows around the origin."""
        if not self.by_neighbours:
            return self.vectors
        if self.sample is self.unit:
            return self.sample_points
        rest = self.topical[SAMPLE:] @ (self.topical[:SAMPLE].T @ self.sample_points)
        return np.vstack([self.sample_points, unit_rows(np.asarray(rest))])

    @cached_property
    def topical(self) -> csr_array:
        """Unit rows in which a term counts for more the more it belongs to one neighbourhood."""
        weights = neighbours.topicality(self.sample, self.sample_points)
        return unit_rows(with_values(self.unit, self.unit.data * weights.take(self.unit.indices)))

    def seeds(self, k: int | None, rng: np.random.Generator) -> Labels:
        """A first partition, into k clusters or as many as the data suggests."""
        if self.by_neighbours:
            return tree_seeds(dense(self.points), k)
        n = self.vectors.shape[0]
        chosen = rng.choice(n, min(k or PAPER_K, n), replace=False)
        return np.asarray(squared_distances(self.points, dense(self.points[chosen])).argmin(axis=1))

    def assign_by_terms(self, sample_labels: Labels, passes: int = 2) -> Labels:
        """Puts every document with the cluster whose other members' terms are most like its own.

        Neighbours find clusters well, and terms draw their borders better.
        """
        labels = np.full(self.unit.shape[0], LEFTOVER)
        labels[: len(sample_labels)] = sample_labels
        clusters = np.arange(labels.max() + 1)
        by_term = self.topical.T
        for _ in range(passes if len(clusters) else 0):
            members = (labels[:, None] == clusters).astype(np.float32)
            sums = by_term @ members
            products = self.topical @ sums - members  # a document's product with itself is 1
            squares = np.einsum("ij,ij->j", sums, sums) - members * (2 * products + 1)
            cosines = products / np.sqrt(np.maximum(squares, 0.5))
            best = cosines.max(axis=1)
            fits = best > max(_STRAY * np.median(best), 1e-4)
            labels = np.where(fits, cosines.argmax(axis=1), LEFTOVER)
        return labels
