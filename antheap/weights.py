"""Term weights and feature selection. Every matrix is documents by terms."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import entr

from antheap.measures import membership
from antheap.parameters import Options

# Heaviest first, as paper 3 orders them. Text in the INLINE tags is part of the body too.
INLINE = ("h1", "h2", "h3", "h4", "h5", "h6", "b", "u", "i")
TAGS = ("title", *INLINE, "meta")


def term_weights(counts: Mapping[str, csr_array], options: Options) -> csr_array:
    """Weigh stem counts, given for "body" and for any of TAGS. Rows are not normalised.

    "tf-idf" is paper 2's eq. 3; "tf-df" is paper 3's eq. 1, or its eq. 2 when `tag_weight` is
    above 1. Columns keep their places: those of rare terms are left empty.
    """
    zones = _weighted_zones(counts, options.tag_weight)
    tf = sum((weight * zone for weight, zone in zones[1:]), zones[0][1].astype(np.float64))
    df = document_frequency(tf)
    if options.weighting != "tf-df":
        scale = np.log(tf.shape[0] / np.maximum(df, 1))
    elif options.tag_weight == 1:
        scale = 1 / np.maximum(df, 1)
    else:
        scale = 1 / np.maximum(sum(weight * document_frequency(zone) for weight, zone in zones), 1)
    if options.weighting == "log-tf-idf":
        tf.data = 1 + np.log(tf.data)
    return scale_terms(tf, scale * (df >= options.min_documents))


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
    having = (members @ weights.astype(bool)).tocoo()  # sparse, as a class field may have many values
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
    scaled = matrix.copy()
    scaled.data *= factors[scaled.indices]
    scaled.eliminate_zeros()
    return scaled


def _weighted_zones(counts: Mapping[str, csr_array], top: float) -> list[tuple[float, csr_array]]:
    """Untagged text at weight 1, then each tag's at a weight that falls evenly from `top`."""
    untagged = counts["body"]
    for tag in INLINE:
        if tag in counts:
            untagged = (untagged - counts[tag]).maximum(0)
    steps = zip(TAGS, np.linspace(top, 1, len(TAGS), endpoint=False), strict=True)
    return [(1, untagged), *((weight, counts[tag]) for tag, weight in steps if tag in counts)]
