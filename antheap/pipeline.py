"""From documents to named topics."""

from collections.abc import Callable, Sequence
from time import perf_counter

import numpy as np

from antheap import measures, weights
from antheap.algorithms import ALGORITHMS
from antheap.counts import count_terms
from antheap.documents import Document
from antheap.geometry import LEFTOVER, renumber, unit_rows
from antheap.labels import Labeller
from antheap.plan import Plan, check_plan, options_of
from antheap.results import Clustering, Quality, Term, Topic
from antheap.space import Space


def cluster(
    documents: Sequence[Document],
    plan: Plan = Plan(),  # noqa: B008
    classes: Sequence[str | None] | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Clustering:
    check_plan(plan, len(documents))
    if not documents:
        return Clustering([], Quality(0.0, 0.0, None), None, {"cluster": 0.0})
    start = perf_counter()
    options = options_of(plan)
    order = np.array(sorted(range(len(documents)), key=lambda i: documents[i].fingerprint))
    ordered = [documents[i] for i in order]
    counts = count_terms(ordered, plan.ignored_stems)
    vectors = weights.term_weights(counts, options).astype(np.float32)
    unit = unit_rows(vectors)
    usable = np.flatnonzero(np.diff(vectors.indptr))
    labels = np.full(len(order), LEFTOVER)
    grid = None
    if len(usable) >= 3:
        space = Space(vectors[usable], options.space == "neighbourhood")
        k = plan.k and min(plan.k, len(usable))
        found = ALGORITHMS[plan.algorithm].run(
            space, k, options, np.random.default_rng(options.seed)
        )
        labels[usable] = renumber(found.labels)
        if found.grid is not None:
            cells = np.zeros((len(order), 2), int)
            cells[order[usable]] = found.grid
            grid = [(x, y) for x, y in cells.tolist()]
    timings = {"cluster": (perf_counter() - start) * 1e3}
    progress(0.5)
    groups = sorted((np.flatnonzero(labels == j) for j in range(labels.max() + 1)), key=len)[::-1]
    labeller = Labeller(
        [d.phrases for d in ordered], plan.language, plan.query, plan.stop_words, plan.banned_labels
    )
    names = labeller.name(groups) if groups else []
    if (labels == LEFTOVER).any():
        groups, names = [*groups, np.flatnonzero(labels == LEFTOVER)], [*names, ["Other topics"]]
    topics = []
    for group, name in zip(groups, names, strict=True):
        centre = unit[group].mean(axis=0)
        top = [c for c in np.argsort(-centre)[:10] if centre[c] > 0]
        stems = counts.stems(top)
        terms = list(map(Term, stems, labeller.spell(stems), centre[top].tolist()))
        typical = order[group[np.argsort(-(unit[group] @ centre))[:3]]].tolist()
        other = bool(labels[group[0]] == LEFTOVER)
        cohesion = float(np.linalg.norm(centre))
        members = sorted(order[group].tolist())
        topics.append(
            Topic(name[0], name[1:], members, other, typical, terms, cohesion, (0.5, 0.5), [])
        )
    known = [classes[i] for i in order] if classes else ()
    return Clustering(topics, measures.quality(vectors, labels + 1, known), grid, timings)


def term_weights(documents: Sequence[Document], plan: Plan, stem: str) -> list[float]:
    """A term's weight in each document (paper 2, figures 5 to 7)."""
    counts = count_terms(documents, plan.ignored_stems)
    vectors = weights.term_weights(counts, options_of(plan))
    found: list[float] = vectors[:, counts.columns([stem])].sum(axis=1).tolist()
    return found
