"""Turns groups of rows into topics, each with its names and its profile."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap.counts import Counts
from antheap.labels import Labeller
from antheap.profiles import profiles
from antheap.results import Term, Topic
from antheap.subtopics import Branch, Rows

LEFTOVER_LABEL = "Other topics"


@dataclass(frozen=True)
class Listing:
    """A result list, with its documents in the order of their content's hash."""

    counts: Counts
    unit: csr_array  # documents x the terms that have any weight
    columns: NDArray[np.intp]  # of those terms in `counts`
    positions: NDArray[np.intp]  # of the documents in the caller's list
    labeller: Labeller


def describe(listing: Listing, branches: list[Branch], leftovers: Rows) -> list[Topic]:
    """The branches as topics, and then the leftovers, if there are any."""
    others = [Branch(leftovers, [])] if len(leftovers) else []
    # Leftovers are unlike everything, and would take up an axis of the topics' map.
    found = dict([*profiles(listing.unit, branches), *profiles(listing.unit, others)])
    columns = sorted({column for profile in found.values() for column in profile.columns})
    stems = listing.counts.stems(listing.columns[columns])
    spelled = dict(
        zip(columns, zip(stems, listing.labeller.spell(stems), strict=True), strict=True)
    )

    def topic(branch: Branch, names: list[str], taken: Sequence[str], other: bool) -> Topic:
        profile = found[id(branch)]
        terms = zip(profile.columns, profile.weights, strict=True)
        return Topic(
            label=names[0],
            phrases=names[1:],
            members=np.sort(listing.positions[branch.rows]).tolist(),
            other=other,
            representatives=listing.positions[profile.typical].tolist(),
            terms=[Term(*spelled[column], weight) for column, weight in terms],
            cohesion=profile.cohesion,
            place=profile.place,
            subtopics=family(branch.branches, branch.rows, [*taken, names[0]]),
        )

    def family(siblings: list[Branch], parent: Rows | None, taken: Sequence[str]) -> list[Topic]:
        if not siblings:
            return []
        named = listing.labeller.name([sibling.rows for sibling in siblings], parent, taken)
        return [topic(b, names, taken, False) for b, names in zip(siblings, named, strict=True)]

    rest = [topic(branch, [LEFTOVER_LABEL], (), True) for branch in others]
    return family(branches, None, ()) + rest
