"""Retrieval by cluster (paper 3, section IV): centroids that can place any later text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap.counts import count_terms
from antheap.documents import Document, hash_stems
from antheap.geometry import Dense, unit_rows

NEAREST = 3  # how many topics a query looks into
ZONE_WEIGHTS = {"title": 2, "body": 1, "meta": 1}
MIN_DOCUMENTS = 2  # a term of one document alone says nothing about a topic
# A short query's cosine to a document of n terms goes as 1 / sqrt(n), so no one R suits both
# abstracts and books. The default is this multiple of it, and no more than MAX_THRESHOLD.
THRESHOLD_FACTOR = 1.2
MAX_THRESHOLD = 0.2


@dataclass(frozen=True)
class Centroids:
    """`idf` and `weights` have a row for each of `terms`, and a last one for any other term."""

    terms: NDArray[np.int32]  # hashes, ascending
    idf: Dense
    weights: csr_array  # terms x groups; a column has length 1, or is empty
    threshold: float  # a cosine at which a document of the usual length answers a query

    def rows(self, terms: NDArray[np.int32]) -> NDArray[np.intp]:
        places = np.searchsorted(self.terms, terms)
        return np.where(np.append(self.terms, 0)[places] == terms, places, len(self.terms))


@dataclass(frozen=True)
class Vectors:
    """Sublinear TF-IDF at length 1. Terms that the centroids lack are kept, as the rarest."""

    terms: NDArray[np.int32]  # each column's hash
    matrix: csr_array  # documents x terms

    def row(self, position: int) -> dict[int, float]:
        """One document's weights, by the hash of the term. They are rounded, and none is zero."""
        span = slice(*self.matrix.indptr[position : position + 2])
        terms, weights = self.terms[self.matrix.indices[span]], self.matrix.data[span]
        rounded = weights.astype(np.float64).round(5)
        return dict(zip(terms[rounded > 0].tolist(), rounded[rounded > 0].tolist(), strict=True))


def fit_centroids(
    documents: Sequence[Document],
    groups: Sequence[Sequence[int]],
    ignored_stems: Iterable[str] = (),
) -> Centroids:
    """A centroid for each group of positions. Groups may overlap, as a topic and its subtopics."""
    terms, frequencies = _frequencies(documents)
    df = np.bincount(frequencies.indices, minlength=len(terms))
    ignored = np.isin(terms, np.frombuffer(hash_stems(ignored_stems), np.int32))
    idf = np.log((len(documents) + 1) / np.maximum(df, 1)).astype(np.float32) * ~ignored
    kept = (df >= MIN_DOCUMENTS) | ignored

    members = np.fromiter(chain.from_iterable(groups), np.intp)
    starts = np.cumsum([0, *map(len, groups)])
    shape = len(groups), len(documents)
    membership = csr_array((np.ones(len(members), np.float32), members, starts), shape)
    weights = unit_rows((membership @ _weigh(frequencies, idf))[:, kept]).T.tocsr()
    weights.resize(kept.sum() + 1, len(groups))
    idf = np.append(idf[kept], np.float32(np.log(len(documents) + 1)))
    length = max(1.0, float(np.median(np.diff(frequencies.indptr))))
    threshold = min(MAX_THRESHOLD, round(THRESHOLD_FACTOR / length**0.5, 3))
    return Centroids(terms[kept], idf, weights, threshold)


def vectorise(centroids: Centroids, documents: Sequence[Document]) -> Vectors:
    terms, frequencies = _frequencies(documents)
    return Vectors(terms, _weigh(frequencies, centroids.idf[centroids.rows(terms)]))


def cosines(centroids: Centroids, vectors: Vectors) -> Dense:
    """Documents x groups (eq. 11)."""
    return np.asarray((vectors.matrix @ centroids.weights[centroids.rows(vectors.terms)]).toarray())


def nearest_groups(similarities: Dense, count: int) -> list[int]:
    """From one text's cosines: the nearest groups that share a term with it, nearest first."""
    order = np.argsort(-similarities, kind="stable")[:count].tolist()
    return [group for group in order if similarities[group] > 0]


def default_threshold(centroids: Centroids, best: float) -> float:
    """R, given the best cosine to the query: one of common words is far from every document."""
    return min(centroids.threshold, round(best / 2, 4)) if best else centroids.threshold


def retrieve(
    centroids: Centroids,
    documents: Sequence[Document],
    query: Document,
    threshold: float | None = None,
    nearest: int = NEAREST,
) -> list[tuple[int, float]]:
    """The documents of the groups nearest to the query, at cosine `threshold` or more to it.

    Each belongs to its own nearest group. Gives positions and cosines, the most similar first.
    """
    vectors = vectorise(centroids, [*documents, query])
    to_groups = cosines(centroids, vectors)
    chosen = nearest_groups(to_groups[-1], nearest)
    inside = np.isin(to_groups[:-1].argmax(axis=1), chosen) & to_groups[:-1].any(axis=1)
    to_query = vectors.matrix[:-1] @ vectors.matrix[[-1]].toarray()[0]
    if threshold is None:
        threshold = default_threshold(centroids, float(to_query[inside].max(initial=0)))
    found = np.flatnonzero(inside & (to_query >= threshold))
    ranked = found[np.argsort(-to_query[found], kind="stable")]
    return list(zip(ranked.tolist(), to_query[ranked].tolist(), strict=True))


def _frequencies(documents: Sequence[Document]) -> tuple[NDArray[np.int32], csr_array]:
    counts = count_terms(documents)
    return counts.vocabulary, counts.matrix(ZONE_WEIGHTS)


def _weigh(frequencies: csr_array, idf: Dense) -> csr_array:
    weighted = frequencies.copy()
    weighted.data = (1 + np.log(weighted.data)) * idf[weighted.indices]
    weighted.eliminate_zeros()
    return unit_rows(weighted)
