"""Documents described by their neighbours rather than by their words.

Two abstracts on one subject may share few words, but they have the same neighbours. Everything
here takes unit rows of term weights, and costs n² for n documents.
"""

from functools import cache

import numpy as np
from scipy.linalg.lapack import dpotrf, dtrtri
from scipy.sparse import csr_array

from antheap.geometry import Dense, squared_norms, unit_rows
from antheap.sparse import column_sums, dense_columns, only_columns, with_values

_DIMENSIONS = 32
_REACH = 1.5  # a document has this many neighbours, times the root of the list's length
_MOST_NEIGHBOURS = 20
_FAINT = 0.01  # the weight of other links, which relate neighbourhoods that do not touch
_COMMON = 0.04  # a term in this share of the documents is cheaper in a dense product
_DENSE_WORK = 10**8  # products; with fewer, SciPy's overhead outweighs what sparsity saves
_CHANCE = 1.2  # see `has_structure`; independent terms give 1


def similarities(unit: csr_array) -> Dense:
    """The cosine of every pair, and 0 for a document with itself."""
    n = unit.shape[0]
    found_in = np.bincount(unit.indices, minlength=unit.shape[1])
    shared = found_in > 1
    is_small = n * n * np.count_nonzero(shared) < _DENSE_WORK
    common = shared if is_small else shared & (found_in > _COMMON * n)
    block = dense_columns(unit, common.nonzero()[0])
    cosines: Dense = block @ block.T
    if not is_small:
        rare = only_columns(unit, shared & ~common)
        cosines += (rare @ rare.T).toarray()
    np.fill_diagonal(cosines, 0)
    return cosines


def embed(cosines: Dense) -> Dense:
    """Unit rows around the origin, close where short walks from two documents end alike."""
    n = len(cosines)
    reach = min(int(_REACH * n**0.5), _MOST_NEIGHBOURS, n - 1)
    near = cosines >= np.partition(cosines, n - reach)[:, n - reach, None]
    links: Dense = cosines * np.add(near, _FAINT, dtype=np.float32)
    links = links + links.T
    links /= np.maximum(links.sum(axis=1, keepdims=True), 1e-9)
    one_step = links if n <= _DIMENSIONS else links @ _broad_basis(links)
    places: Dense = unit_rows(links @ one_step + one_step)
    places -= places.mean(axis=0)
    return unit_rows(places)


def topicality(unit: csr_array, points: Dense) -> Dense:
    """For each term, how close together the documents that use it lie, from 0.1 to 1."""
    found_in = np.bincount(unit.indices, minlength=unit.shape[1]).astype(np.float32)
    sums = with_values(unit, np.ones_like(unit.data)).T @ points
    agreement = (squared_norms(sums) - found_in) / np.maximum(found_in - 1, 1)
    # `agreement` is the mean cosine times the count; two imagined documents steady a rare term.
    return np.asarray(np.sqrt(np.maximum((agreement + 0.2) / (found_in + 2), 0.01)))


def all_alike(cosines: Dense) -> bool:
    return bool(cosines.sum() > 0.9 * len(cosines) * (len(cosines) - 1))


def has_structure(unit: csr_array, cosines: Dense) -> bool:
    """False if the cosines vary no more than they would with terms scattered independently.

    Short lists, and records that seldom share a word, cannot be told from chance, and pass.
    """
    n = len(cosines)
    pairs = n * (n - 1)
    found_in = np.bincount(unit.indices)
    if n < 30 or found_in @ (found_in - 1) < pairs / 2:
        return True
    sums, squares, fourths = (
        column_sums(unit, values).astype(np.float64)
        for values in (unit.data, unit.data**2, np.square(unit.data**2))
    )
    # Both variances leave out what is due to some documents being like all others.
    means = cosines.sum(axis=1) / (n - 1)
    observed = np.vdot(cosines, cosines) / pairs - means.mean() ** 2 - 2 * means.var()
    products = (sums**2 - squares) / pairs
    expected = (squares**2 - fourths) / pairs - 2 * products * squares / n + products**2
    return bool(observed > _CHANCE * expected.sum())


def _broad_basis(links: Dense) -> Dense:
    """A few orthonormal directions: random ones, turned by walking towards the graph's features."""
    columns = _random_columns(1 << len(links).bit_length())[: len(links)]
    for _ in range(3):
        columns = links @ columns + 0.3 * columns
    # For so thin a matrix, Cholesky's method is many times faster than QR.
    precise = columns.astype(np.float64)
    products = precise.T @ precise
    products.flat[:: _DIMENSIONS + 1] += 1e-9 * products.trace()  # mutes what is rounding alone
    return np.asarray(columns @ dtrtri(dpotrf(products)[0])[0].astype(np.float32))


@cache
def _random_columns(rows: int) -> Dense:
    return np.random.default_rng(0).random((rows, _DIMENSIONS), np.float32) - np.float32(0.5)
