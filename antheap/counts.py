"""The stem counts of a whole result list."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from antheap.documents import STEM_SEPARATOR, ZONES, Document, hash_stems


@dataclass(frozen=True)
class Counts:
    """Every document's entries, sorted by term and then by document."""

    documents: Sequence[Document]
    vocabulary: NDArray[np.int32]  # each column's hash
    starts: NDArray[np.int32]  # where each column's entries begin
    rows: NDArray[np.int32]
    counts: NDArray[np.float32]
    zones: NDArray[np.uint8]
    positions: NDArray[np.int32]  # of each column's first entry, within its document

    def matrix(self, zone_weights: Mapping[str, float]) -> csr_array:
        """Documents x terms: the sum over zones of weight x count. Other zones weigh nothing."""
        weights = np.array([zone_weights.get(zone, 0) for zone in ZONES], np.float32)
        shape = len(self.documents), len(self.vocabulary)
        values = self.counts * weights.take(self.zones)
        matrix = csc_array((values, self.rows, self.starts), shape).tocsr()
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
        return matrix

    def terms_of(self, rows: NDArray[np.integer]) -> csr_array:
        """Documents x terms: True for the title's and body's terms, in these few rows alone."""
        wanted = np.zeros(len(self.documents), bool)
        wanted[rows] = True
        entries = wanted.take(self.rows).nonzero()[0]
        entries = entries[(self.counts[entries] > 0) & (self.zones[entries] <= ZONES.index("body"))]
        cells = self.rows[entries], self.starts.searchsorted(entries.astype(np.int32), "right") - 1
        shape = len(self.documents), len(self.vocabulary)
        return csr_array((np.ones(len(entries), bool), cells), shape)

    def stems(self, columns: Iterable[int]) -> list[str]:
        wanted = np.fromiter(columns, np.intp)
        rows = self.rows[self.starts[wanted]].tolist()
        separator = STEM_SEPARATOR.encode()
        spelled = {row: self.documents[row].stems.split(separator) for row in set(rows)}
        places = zip(rows, self.positions[wanted].tolist(), strict=True)
        return [spelled[row][position].decode() for row, position in places]

    def columns(self, stems: Iterable[str]) -> NDArray[np.intp]:
        """The columns of those of `stems` that occur."""
        return np.flatnonzero(np.isin(self.vocabulary, np.frombuffer(hash_stems(stems), np.int32)))


def count_terms(documents: Sequence[Document], ignored_stems: Iterable[str] = ()) -> Counts:
    hashes = np.frombuffer(b"".join([d.terms for d in documents]), np.int32)
    counts = np.frombuffer(b"".join([d.counts for d in documents]), np.uint32).astype(np.float32)
    zones = np.frombuffer(b"".join([d.zones for d in documents]), np.uint8)
    lengths = np.array([len(d.zones) for d in documents], np.int32)
    counts[np.isin(hashes, np.frombuffer(hash_stems(ignored_stems), np.int32))] = 0

    # Sorting hash and position as one integer is several times faster than argsort.
    order = hashes.astype(np.int64)
    order <<= 32
    order |= np.arange(len(hashes), dtype=np.uint32)
    order.sort()
    hashes = (order >> 32).astype(np.int32)
    order &= 0xFFFFFFFF
    begins = np.ones(len(hashes) + 1, bool)
    begins[1:-1] = hashes[1:] != hashes[:-1]
    starts = np.flatnonzero(begins).astype(np.int32)
    firsts = starts[:-1]
    rows = np.repeat(np.arange(len(documents), dtype=np.int32), lengths).take(order)
    positions = (order[firsts] - (np.cumsum(lengths) - lengths)[rows[firsts]]).astype(np.int32)
    return Counts(
        documents, hashes[firsts], starts, rows, counts.take(order), zones.take(order), positions
    )
