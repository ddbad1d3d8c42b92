"""Repeated text, which would otherwise be the strongest topic in a list."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import connected_components

from antheap.counts import Counts
from antheap.documents import ZONES

_BOILERPLATE_DOCUMENTS = 5
_BOILERPLATE_SHARE = 0.02
_MOST_PASSAGES = 10
_PASSAGE_TERMS = 12
_COPY_OVERLAP = 0.85  # the share of each other's terms that two copies have
_SIGNATURE = 3  # terms


def without_boilerplate(counts: Counts) -> Counts:
    """Where many documents have the same passage, takes out the text that they all share.

    Titles are left alone. A document can lose every term of its body.
    """
    fewest = max(_BOILERPLATE_DOCUMENTS, _BOILERPLATE_SHARE * len(counts.documents))
    found = chain(_holders_of_sentences(counts, fewest), _holders_of_terms(counts, fewest))
    holders = list({rows.tobytes(): rows for rows in found}.values())[:_MOST_PASSAGES]
    if not holders:
        return counts
    remaining = counts.counts.copy()
    holds = np.array([np.bincount(rows, minlength=len(counts.documents)) > 0 for rows in holders])
    in_body = counts.zones == ZONES.index("body")
    suspects = np.flatnonzero(holds.max(axis=0)[counts.rows] & in_body)
    for rows, held in zip(holders, holds, strict=True):
        entries = suspects[held[counts.rows[suspects]] & (remaining[suspects] > 0)]
        columns = counts.starts.searchsorted(entries, side="right")
        firsts, uses = np.unique(columns, return_index=True, return_counts=True)[1:]
        shared = np.minimum.reduceat(remaining[entries], firsts) * (uses >= len(rows))
        remaining[entries] -= shared.repeat(uses)
    return replace(counts, counts=remaining)


def originals(counts: Counts, vectors: csr_array) -> NDArray[np.intp]:
    """For each document, the first of its near-duplicates, which is usually itself.

    The documents must be in the order of their fingerprints.
    """
    n = vectors.shape[0]
    prints = np.array([document.fingerprint for document in counts.documents])
    same = np.flatnonzero(prints[1:] == prints[:-1])
    likely = _likely_copies(vectors)
    likely = likely[:, prints[likely[0]] != prints[likely[1]]]
    firsts, seconds = np.hstack([[same, same + 1], _true_copies(counts, likely)])
    if not len(firsts):
        return np.arange(n)
    links = coo_array((np.ones(len(firsts)), (firsts, seconds)), (n, n))
    families = connected_components(links, directed=False)[1]
    return np.unique(families, return_index=True)[1][families]


def _true_copies(counts: Counts, pairs: NDArray[np.intp]) -> NDArray[np.intp]:
    """Judged on counts, as weights leave out the rare terms that tell two short records apart."""
    if not pairs.size:
        return pairs
    terms = counts.terms_of(pairs)
    one, other = terms[pairs[0]], terms[pairs[1]]
    longer = np.maximum(np.diff(one.indptr), np.diff(other.indptr))
    return pairs[:, np.diff(one.multiply(other).indptr) >= _COPY_OVERLAP * longer]


def _likely_copies(vectors: csr_array) -> NDArray[np.intp]:
    """Pairs of rows, as 2 x pairs, that have a signature in common.

    Columns are in hash order, so a row's first or last few terms are a MinHash signature.
    """
    lengths = np.diff(vectors.indptr)
    rows = np.flatnonzero(lengths >= _SIGNATURE)
    steps = np.minimum(np.arange(2 * _SIGNATURE)[:, None], lengths[rows] - 1)
    heads = vectors.indices[vectors.indptr[rows] + steps]
    tails = vectors.indices[vectors.indptr[rows + 1] - 1 - steps]
    found = []
    for one_end, other_end in ((heads, tails), (tails, heads)):
        order = np.lexsort(one_end[::-1])
        signatures = one_end[:_SIGNATURE, order]
        alike = np.flatnonzero((signatures[:, 1:] == signatures[:, :-1]).all(axis=0))
        pairs = order[np.array([alike, alike + 1])]
        # A signature of common words proves little, so the other end must half agree too.
        shared = (other_end[:, None, pairs[0]] == other_end[:, pairs[1]]).sum(axis=(0, 1))
        found.append(rows[pairs[:, shared > _SIGNATURE]])
    return np.hstack(found)


def _holders_of_sentences(counts: Counts, fewest: float) -> Iterator[NDArray[np.intp]]:
    """The sets of documents whose openings share a sentence, largest first."""
    packed = [document.sentences for document in counts.documents]
    sentences = np.frombuffer(b"".join(packed), np.int32)
    distinct, repeats = np.unique(sentences, return_counts=True)
    often = repeats >= fewest
    rows = np.repeat(np.arange(len(packed)), [len(hashes) // 4 for hashes in packed])
    for sentence in distinct[often][np.argsort(-repeats[often], kind="stable")]:
        yield rows[sentences == sentence]


def _holders_of_terms(counts: Counts, fewest: float) -> Iterator[NDArray[np.intp]]:
    """The sets of documents that have a dozen terms to themselves, each exactly as often.

    That finds a shared passage, such as a reference list, however deep in the text it lies.
    """
    columns = np.flatnonzero(np.diff(counts.starts) >= fewest)
    marks = np.random.default_rng(0).random(len(counts.documents))
    shape = len(counts.vocabulary), len(counts.documents)
    by_term = csr_array((counts.counts, counts.rows, counts.starts), shape)
    signatures = np.asarray(by_term @ marks)[columns]
    distinct, firsts, repeats = np.unique(signatures, return_index=True, return_counts=True)
    for column in columns[firsts[(repeats >= _PASSAGE_TERMS) & (distinct > 0)]][:_MOST_PASSAGES]:
        rows = np.unique(counts.rows[counts.starts[column] : counts.starts[column + 1]])
        if len(rows) >= fewest and not _are_copies(counts, rows):
            yield rows.astype(np.intp)


def _are_copies(counts: Counts, rows: NDArray[np.int32]) -> bool:
    terms = counts.terms_of(rows)
    shared = np.count_nonzero(np.bincount(terms.indices) == len(rows))
    return bool(shared >= _COPY_OVERLAP * terms.nnz / len(rows))
