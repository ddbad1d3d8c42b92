"""Term weights and feature selection. Every matrix is documents by terms."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import entr

from antheap.counts import Counts
from antheap.measures import membership
from antheap.parameters import Options
from antheap.sparse import only_columns

# Heaviest first, as paper 3 orders them. Text in the INLINE tags is part of the body too.
INLINE = ("h1", "h2", "h3", "h4", "h5", "h6", "b", "u", "i")
TAGS = ("title", *INLINE, "meta")


def term_weights(counts: Counts, options: Options) -> csr_array:
    """Rows are not normalised, and columns keep their places: those of rare terms are empty.

    "tf-idf" is paper 2's eq. 3; "tf-df" is paper 3's eq. 1, or its eq. 2 with tag weights on.
    """
    tags = tag_weights(options.tag_weight)
    tf = counts.matrix({"body": 1} | {tag: w - (tag in INLINE) for tag, w in tags.items()})
    df = document_frequency(tf)
    if options.weighting == "tf-df":
        scale = 1 / np.maximum(df if options.tag_weight == 1 else _tagged_df(counts, tags), 1)
    else:
        scale = np.log(tf.shape[0] / np.maximum(df, 1))
    if options.weighting == "log-tf-idf":
        tf.data = 1 + np.log(tf.data)
    return scale_terms(tf, scale * (df >= options.min_documents))


def tag_weights(top: float) -> dict[str, float]:
    """Falling evenly from `top` towards 1, which is the weight of untagged text."""
    return dict(zip(TAGS, np.linspace(top, 1, len(TAGS), endpoint=False).tolist(), strict=True))


def most_informative(weights: csr_array, classes: NDArray[np.intp], count: int) -> csr_array:
    """Empty all columns but the `count` that say most about the classes (-1 where unknown)."""
    gain = np.where(document_frequency(weights) > 0, information_gain(weights, classes), -np.inf)
    kept = np.zeros(len(gain))
    kept[np.argsort(-gain.round(12), kind="stable")[:count]] = 1
    return scale_terms(weights, kept)


def information_gain(weights: csr_array, classes: NDArray[np.intp]) -> NDArray[np.float64]:
    """Paper 3, eq. 3: the nats that a term's presence tells of a document's class (-1: unknown)."""
    members = membership(classes)
    sizes = members.sum(axis=1)
    total = sizes.sum()
    having = (members @ weights.astype(bool)).tocoo()  # sparse: there may be many classes
    df = having.sum(axis=0)
    # Mutual information is H(class) + H(term) - H(class, term). A class that lacks the term has
    # the same share in the first and the last, so only the stored cells count.
    size = sizes[having.row]
    cells = entr(size) - entr(having.data) - entr(size - having.data)
    shared = np.bincount(having.col, cells, minlength=weights.shape[1])
    return np.asarray((entr(df) + entr(total - df) - entr(total) + shared) / max(total, 1))


def document_frequency(matrix: csr_array) -> NDArray[np.intp]:
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def scale_terms(matrix: csr_array, factors: NDArray[np.float64]) -> csr_array:
    scaled = only_columns(matrix, factors != 0)
    scaled.data *= factors.astype(np.float32).take(scaled.indices)
    return scaled


def _tagged_df(counts: Counts, tags: Mapping[str, float]) -> NDArray[np.float64]:
    """The denominator of paper 3's eq. 2."""
    untagged = counts.matrix({"body": 1} | dict.fromkeys(INLINE, -1)).maximum(0)
    df = document_frequency(csr_array(untagged)).astype(np.float64)
    for tag, weight in tags.items():
        df += weight * document_frequency(counts.matrix({tag: 1}))
    return df
