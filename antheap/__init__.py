"""Sorts documents into named topics. Values in, values out: no network, no files."""

from antheap.algorithms import ALGORITHMS, Algorithm
from antheap.documents import LEAD_CHARS, Document, make_document, plain_document
from antheap.pipeline import cluster, term_weights
from antheap.plan import MAX_K, PRESETS, Plan, check_plan
from antheap.results import Clustering, Topic

__all__ = [
    "ALGORITHMS",
    "LEAD_CHARS",
    "MAX_K",
    "PRESETS",
    "Algorithm",
    "Clustering",
    "Document",
    "Plan",
    "Topic",
    "check_plan",
    "cluster",
    "make_document",
    "plain_document",
    "term_weights",
]
