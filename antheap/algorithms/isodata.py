"""ISODATA (paper 1): k-means that discards small clusters, splits wide and merges close ones.

Among terms it follows the published steps and thresholds. In the neighbourhood space one
threshold, `overlap`, decides both splits and merges, and either may happen on any pass.
"""

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from scipy.sparse import csr_array

from antheap import neighbours
from antheap.algorithms.base import Algorithm
from antheap.geometry import (
    LEFTOVER,
    Dense,
    Labels,
    Points,
    centroids,
    cluster_sums,
    directions,
    renumber,
    squared_distances,
    unit_rows,
)
from antheap.parameters import PAPER_1, Options
from antheap.space import PAPER_K, Partition, Space
from antheap.sparse import with_values
from antheap.tree import tree_seeds

Pairs = list[tuple[int, int]]


class IsodataOptions(Options):
    iterations: int = Field(default=30, ge=1, le=100, description="I: the most passes.")
    min_size: int = Field(
        default=2, ge=1, le=1000, description="θN: a cluster with fewer members is discarded."
    )
    max_merges: int = Field(
        default=4, ge=1, le=100, description="P: the most pairs of clusters merged in one pass."
    )
    overlap: float = Field(
        default=0.2,
        ge=-1,
        le=1,
        description="Among neighbours, clusters more alike merge and halves less alike split; "
        "higher gives more topics.",
    )
    split_deviation: float = Field(
        default=1,
        ge=0,
        le=1000,
        description="θS: among terms, a cluster may split if a term's deviation is above this.",
    )
    split_offset: float = Field(
        default=0.5,
        gt=0,
        le=10,
        description="α: among terms, a split moves the centroid this many deviations each way.",
    )
    merge_distance: float = Field(
        default=0.5, ge=0, le=1000, description="θC: among terms, closer centroids may merge."
    )


def run(
    space: Space, k: int | None, options: IsodataOptions, rng: np.random.Generator
) -> Partition:
    if not space.by_neighbours:
        seeds = renumber(space.seeds(k, rng))
        return Partition(published(space.vectors, seeds, k or PAPER_K, options))
    n = space.vectors.shape[0]
    if k is None and neighbours.all_alike(space.cosines):
        return Partition(np.zeros(n, np.intp))
    if k is None and not neighbours.has_structure(space.sample, space.cosines):
        return Partition(np.full(n, LEFTOVER))
    points = space.sample_points
    seeds = tree_seeds(points, max(k or 2, int(len(points) ** 0.5)))
    found = tuned(points, seeds, k, options)
    labels = space.assign_by_terms(found)
    dwindled = np.bincount(labels + 1, minlength=found.max() + 2)[1:] < options.min_size
    if k is None:
        labels[dwindled[labels]] = LEFTOVER
    elif dwindled.any():  # k clusters were asked for, so the neighbours' borders stand
        labels[: len(found)] = found
    return Partition(labels)


def published(points: csr_array, seeds: Labels, wanted: int, options: IsodataOptions) -> Labels:
    """Steps 2 to 14. The last pass only assigns, so that no split or merge is left half done."""
    centres = centroids(points, seeds, seeds.max() + 1)
    for _ in range(options.iterations):
        labels = _assign(-squared_distances(points, centres), options.min_size)
        k = int(labels.max()) + 1
        centres = centroids(points, labels, k)
        if k <= wanted / 2:
            centres = _split_along_a_term(points, labels, centres, options)
        elif k >= 2 * wanted:
            closeness = -np.sqrt(squared_distances(centres, centres))
            pairs = _closest_pairs(closeness, -options.merge_distance, options.max_merges)
            centres = centroids(points, _merge(labels, pairs), k - len(pairs))
    return labels


def tuned(points: Dense, labels: Labels, wanted: int | None, options: IsodataOptions) -> Labels:
    """Passes until nothing is left to merge or split. With `wanted`, until there are so many."""
    seen = set()
    for _ in range(options.iterations):
        labels = _assign(points @ directions(points, labels).T, options.min_size)
        if (state := labels.tobytes()) in seen:
            break
        seen.add(state)
        k = int(labels.max()) + 1
        if wanted is None:
            merged = _merge_alike(points, labels, options.overlap, min(options.max_merges, k - 2))
            settled = merged is labels
            labels = (
                _split_unlike(points, labels, options.overlap, k, options) if settled else merged
            )
        elif k > wanted:
            most = max(options.max_merges, k // 8)  # or a distant `wanted` would use up the passes
            labels = _merge_alike(points, labels, -np.inf, min(most, (k - wanted + 1) // 2))
        elif k < wanted:
            labels = _split_unlike(points, labels, np.inf, wanted - k, options)
    if wanted is None:
        return labels
    # An assignment may have undone the last split, or the passes run out.
    while labels.max() >= wanted:
        labels = _merge_alike(points, labels, -np.inf, 1)
    return _split_unlike(points, labels, np.inf, wanted - int(labels.max()) - 1, options)


def _assign(closeness: Dense, min_size: int) -> Labels:
    """Steps 2 and 3. The members of a discarded cluster go to the nearest that remains."""
    labels = closeness.argmax(axis=1)
    sizes = np.bincount(labels, minlength=closeness.shape[1])
    kept = sizes >= min(min_size, sizes.max())
    return np.asarray(labels if kept.all() else closeness[:, kept].argmax(axis=1))


def _wide(points: Points, labels: Labels, centres: Dense) -> NDArray[np.bool_]:
    """Steps 5 and 6: whose members lie further from their centroid than the average, D."""
    own = np.sqrt(squared_distances(points, centres)[np.arange(len(labels)), labels])
    sizes = np.bincount(labels)
    # A lone cluster is the average, and could otherwise never split.
    return np.asarray((np.bincount(labels, own) / sizes > own.mean()) | (len(sizes) == 1))


def _split_along_a_term(
    points: csr_array, labels: Labels, centres: Dense, options: IsodataOptions
) -> Dense:
    """Steps 8 to 10."""
    squares = centroids(with_values(points, points.data**2), labels, len(centres))
    deviations = np.sqrt(np.maximum(squares - centres**2, 0))
    splitting = np.flatnonzero(
        (deviations.max(axis=1) > options.split_deviation)
        & _wide(points, labels, centres)
        & (np.bincount(labels) > 2 * options.min_size)
    )
    terms = deviations[splitting].argmax(axis=1)
    offsets = np.zeros_like(centres)
    offsets[splitting, terms] = options.split_offset * deviations[splitting, terms]
    return np.vstack([centres + offsets, (centres - offsets)[splitting]])


def _split_unlike(
    points: Dense, labels: Labels, overlap: float, most: int, options: IsodataOptions
) -> Labels:
    """Cuts clusters across their widest direction, where the halves would not merge again."""
    k = int(labels.max()) + 1
    members = np.eye(k, dtype=np.float32).take(labels, axis=0)
    offsets = points - members @ centroids(points, labels, k)
    axes = offsets[members.argmax(axis=0)]
    for _ in range(3):
        axes = (np.sign(offsets @ axes.T) * members).T @ offsets
    halves = labels + k * (np.vecdot(offsets, members @ axes) > 0)
    sizes = np.bincount(halves, minlength=2 * k)
    alike = _likeness(points, halves, 2 * k).diagonal(k)
    able = (alike < overlap) & (np.minimum(sizes[:k], sizes[k:]) >= options.min_size)
    splitting = np.flatnonzero(able)[np.argsort(alike[able], kind="stable")[:most]]
    is_split = np.bincount(splitting, minlength=k)
    return renumber(np.where(is_split[labels], halves, labels))


def _merge_alike(points: Dense, labels: Labels, overlap: float, most: int) -> Labels:
    pairs = _closest_pairs(_likeness(points, labels, int(labels.max()) + 1), overlap, most)
    return _merge(labels, pairs) if pairs else labels


def _likeness(points: Dense, labels: Labels, k: int) -> Dense:
    """The cosines of the centroids, with an allowance for size.

    The points average to zero, which by itself turns large clusters away from each other: two
    that fill the list have a cosine of -1, however alike they are. Half of that is given back.
    """
    unit = unit_rows(cluster_sums(points, labels, k))
    sizes = np.bincount(labels, minlength=k).astype(np.float32)
    odds = np.sqrt(sizes / np.maximum(len(labels) - sizes, 1))
    return np.asarray(unit @ unit.T + 0.5 * odds[:, None] * odds)


def _closest_pairs(closeness: Dense, threshold: float, most: int) -> Pairs:
    """Steps 11 to 13: of the `most` closest pairs past the threshold, those that are disjoint."""
    order = np.arange(len(closeness))
    firsts, seconds = np.nonzero((closeness > threshold) & (order[:, None] < order))
    best = np.argsort(-closeness[firsts, seconds], kind="stable")[: max(most, 0)]
    pairs: Pairs = []
    used: set[int] = set()
    for pair in zip(firsts[best].tolist(), seconds[best].tolist(), strict=True):
        if used.isdisjoint(pair):
            used.update(pair)
            pairs.append(pair)
    return pairs


def _merge(labels: Labels, pairs: Pairs) -> Labels:
    merged = np.arange(labels.max() + 1)
    for kept, dropped in pairs:
        merged[dropped] = kept
    return renumber(merged[labels])


ALGORITHM = Algorithm(
    summary="k-means that discards, splits and merges clusters, and so finds their number.",
    options=IsodataOptions,
    paper=PAPER_1 | {"iterations": 5, "max_merges": 1},
    run=run,
)
