"""From documents to named topics."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from time import perf_counter

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap import measures, repeats, weights
from antheap.algorithms import ALGORITHMS
from antheap.counts import Counts, count_terms
from antheap.documents import Document
from antheap.geometry import LEFTOVER, Dense, Labels, renumber, unit_rows
from antheap.labels import Labeller
from antheap.parameters import Options
from antheap.plan import Plan, check_plan, options_of
from antheap.results import Clustering, Quality
from antheap.space import SAMPLE, Space
from antheap.sparse import used_columns
from antheap.subtopics import unfold
from antheap.topics import Listing, describe

_FEWEST = 3  # documents that an algorithm can be run on
_FEWEST_ORIGINALS = 10  # a list with fewer is about its copies, and they are all clustered
_WORTH_A_THREAD = 300  # documents
_DEFAULT_PLAN = Plan()


@dataclass(frozen=True)
class _Found:
    labels: Labels
    cells: NDArray[np.intp] | None = None
    cosines: Dense | None = None  # of all pairs, where the algorithm's space had to work them out


def cluster(
    documents: Sequence[Document],
    plan: Plan = _DEFAULT_PLAN,
    classes: Sequence[str | None] | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Clustering:
    """Sorts documents into topics, which depend on their content and not on their order.

    `classes`, one for each document, are scored against the topics and guide feature selection.
    """
    check_plan(plan, len(documents))
    if classes is not None and len(classes) != len(documents):
        raise ValueError(f"There are {len(classes)} classes for {len(documents)} documents.")
    stages = "weights", "cluster", "subtopics", "labels"
    if not documents:
        return Clustering([], Quality(0.0, 0.0, None), None, dict.fromkeys(stages, 0.0))
    clock = [perf_counter()]

    def finish_stage() -> None:
        clock.append(perf_counter())
        progress((len(clock) - 1) / len(stages))

    options = options_of(plan)
    order = sorted(range(len(documents)), key=[d.fingerprint for d in documents].__getitem__)
    known = [classes[i] for i in order] if classes else []
    documents = [documents[i] for i in order]
    labeller = _start_labeller(documents, plan)
    counts, vectors = _weigh(documents, plan, options)
    if options.features:
        guide = (
            _class_numbers(known) if any(known) else _find(counts, vectors, plan, options).labels
        )
        vectors = weights.most_informative(vectors, guide, options.features)
    vectors, columns = used_columns(vectors)
    finish_stage()

    found = _find(counts, vectors, plan, options)
    finish_stage()

    unit = unit_rows(vectors)
    branches = unfold(unit, found.labels, found.cosines)
    finish_stage()

    listing = Listing(counts, unit, columns, np.array(order), labeller())
    topics = describe(listing, branches, np.flatnonzero(found.labels == LEFTOVER))
    quality = measures.quality(vectors, found.labels + 1, known)
    finish_stage()

    grid = None
    if found.cells is not None:
        grid = [(x, y) for x, y in found.cells[np.argsort(order)].tolist()]
    elapsed = [round((end - start) * 1e3, 2) for start, end in pairwise(clock)]
    return Clustering(topics, quality, grid, dict(zip(stages, elapsed, strict=True)))


def term_weights(documents: Sequence[Document], plan: Plan, stem: str) -> list[float]:
    """A term's weight in each document (paper 2, figures 5 to 7)."""
    if not documents:
        return []
    counts, vectors = _weigh(documents, plan, options_of(plan))
    column = vectors[:, counts.columns([stem])].sum(axis=1)
    return [round(weight, 4) for weight in column.tolist()]


def _start_labeller(documents: Sequence[Document], plan: Plan) -> Callable[[], Labeller]:
    """Its candidates do not depend on the topics, so another core can find them meanwhile."""
    phrases = [document.phrases for document in documents]
    make = partial(
        Labeller, phrases, plan.language, plan.query, plan.stop_words, plan.banned_labels
    )
    if len(documents) < _WORTH_A_THREAD:
        return make
    pool = ThreadPoolExecutor(1)
    future = pool.submit(make)
    pool.shutdown(wait=False)
    return future.result


def _weigh(documents: Sequence[Document], plan: Plan, options: Options) -> tuple[Counts, csr_array]:
    counts = count_terms(documents, plan.ignored_stems)
    if options.space == "neighbourhood":
        cleaned = repeats.without_boilerplate(counts)
        vectors = weights.term_weights(cleaned, options)
        # Where repeated text is all that most documents have, it is what the list is about.
        if cleaned is counts or np.median(np.diff(vectors.indptr)) > 1:
            return cleaned, vectors
    return counts, weights.term_weights(counts, options)


def _find(counts: Counts, vectors: csr_array, plan: Plan, options: Options) -> _Found:
    """Runs the algorithm on the documents that have terms. A copy follows its original."""
    n = vectors.shape[0]
    by_neighbours = options.space == "neighbourhood"
    usable = np.diff(vectors.indptr) > 0
    original = repeats.originals(counts, vectors) if by_neighbours else np.arange(n)
    rows = np.flatnonzero(usable & (original == np.arange(n)))
    if len(rows) < _FEWEST_ORIGINALS:
        rows = np.flatnonzero(usable)
    if len(rows) < _FEWEST:
        return _Found(_one_topic_or_none(counts))

    space = Space(vectors if len(rows) == n else vectors[rows], by_neighbours)
    k = plan.k and min(plan.k, len(rows))
    partition = ALGORITHMS[plan.algorithm].run(
        space, k, options, np.random.default_rng(options.seed)
    )
    labels = np.full(n, LEFTOVER)
    labels[rows] = partition.labels
    cells = None if partition.grid is None else _cells(partition.grid, rows, n)
    paired = by_neighbours and n == len(rows) <= SAMPLE
    return _Found(renumber(labels[original]), cells, space.cosines if paired else None)


def _one_topic_or_none(counts: Counts) -> Labels:
    """With too little to tell documents apart, those that have a term in common are a topic."""
    terms = counts.matrix({"title": 1, "body": 1})
    has_text = np.diff(terms.indptr) > 0
    related = (np.bincount(terms.indices) == has_text.sum()).any()
    return np.where(has_text & related, 0, LEFTOVER)


def _cells(grid: NDArray[np.intp], rows: NDArray[np.intp], n: int) -> NDArray[np.intp]:
    """Documents that the algorithm did not see are laid out in lines below its grid."""
    width, height = grid.max(axis=0) + 1
    unseen = np.setdiff1d(np.arange(n), rows)
    lines, places = np.divmod(np.arange(len(unseen)), width)
    cells = np.empty((n, 2), np.intp)
    cells[rows], cells[unseen] = grid, np.column_stack([places, height + 1 + lines])
    return cells


def _class_numbers(classes: Sequence[str | None]) -> Labels:
    numbers = {name: number for number, name in enumerate(sorted(set(filter(None, classes))))}
    return np.array([numbers[name] if name else LEFTOVER for name in classes])
