"""Operations on sparse rows, without the checks and copies that cost SciPy more than the work."""

from copy import copy

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Values = NDArray[np.float32]


def with_values(matrix: csr_array, values: NDArray[np.floating]) -> csr_array:
    """Other values in the same cells."""
    twin = copy(matrix)
    twin.data = values
    return twin


def row_sums(matrix: csr_array, values: Values) -> Values:
    """Of `values`, which stand in the matrix's cells."""
    filled = (matrix.indptr[1:] > matrix.indptr[:-1]).nonzero()[0]
    sums = np.zeros(matrix.shape[0], values.dtype)
    sums[filled] = np.add.reduceat(values, matrix.indptr[filled])
    return sums


def column_sums(matrix: csr_array, values: Values) -> Values:
    """Of `values`, which stand in the matrix's cells."""
    sums = np.zeros(matrix.shape[1], values.dtype)
    np.add.at(sums, matrix.indices, values)
    return sums


def row_range(matrix: csr_array, start: int, end: int) -> csr_array:
    """`matrix[start:end]`."""
    return _between(matrix, matrix.indptr[start : end + 1])


def run_sums(matrix: csr_array, bounds: NDArray[np.intp]) -> Values:
    """Dense: a row for each run of rows, from one of the `bounds` to the next."""
    return _between(matrix, matrix.indptr[bounds]).toarray()  # which adds up repeated cells


def dense_columns(matrix: csr_array, columns: NDArray[np.intp]) -> Values:
    """`matrix[:, columns].toarray()`."""
    # The others all go to a spare last column, which is cheaper than selecting cells.
    places = np.full(matrix.shape[1], len(columns), np.int32)
    places[columns] = np.arange(len(columns))
    cells = matrix.data, places.take(matrix.indices), matrix.indptr
    return csr_array(cells, (matrix.shape[0], len(columns) + 1)).toarray()[:, :-1]


def only_columns(matrix: csr_array, wanted: NDArray[np.bool_]) -> csr_array:
    """The same shape, with the other columns emptied."""
    kept = wanted.take(matrix.indices).nonzero()[0]
    bounds = kept.searchsorted(matrix.indptr).astype(matrix.indptr.dtype)
    return csr_array((matrix.data.take(kept), matrix.indices.take(kept), bounds), matrix.shape)


def used_columns(matrix: csr_array) -> tuple[csr_array, NDArray[np.intp]]:
    """The matrix without its empty columns, and where the others were."""
    used = np.bincount(matrix.indices, minlength=matrix.shape[1]) > 0
    columns = np.flatnonzero(used)
    if used.all():
        return matrix, columns
    places = np.cumsum(used, dtype=np.int32) - 1
    cells = matrix.data, places.take(matrix.indices), matrix.indptr
    return csr_array(cells, (matrix.shape[0], len(columns))), columns


def _between(matrix: csr_array, bounds: NDArray[np.integer]) -> csr_array:
    cells = slice(bounds[0], bounds[-1])
    parts = matrix.data[cells], matrix.indices[cells], bounds - bounds[0]
    return csr_array(parts, (len(bounds) - 1, matrix.shape[1]))
