"""The best few of many scores."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray


def best_in_rows(
    scores: NDArray[np.floating], bounds: NDArray[np.integer], count: int
) -> list[NDArray[np.intp]]:
    """For each run between two `bounds`, the places of its best scores, best first.

    Of equal scores the first wins, on any processor.
    """
    costs = -scores
    return [start + _lowest(costs[start:end], count) for start, end in pairwise(bounds.tolist())]


def _lowest(costs: NDArray[np.floating], count: int) -> NDArray[np.intp]:
    if len(costs) < 200 + count:  # quicker to sort them all
        return costs.argsort(kind="stable")[:count]
    places = (costs <= np.partition(costs, count)[count]).nonzero()[0]
    return np.asarray(places[costs[places].argsort(kind="stable")[:count]])
