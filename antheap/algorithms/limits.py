"""Refuses options that are each in range, and together too costly."""

from collections.abc import Mapping
from math import prod

USUAL_K = 20  # stands in for an unset k in a cost


def refuse_above(limit: int, factors: Mapping[str, int]) -> None:
    if prod(factors.values()) > limit:
        values = " x ".join(f"{value:,}" for value in factors.values())
        raise ValueError(f"{' x '.join(factors)} must be at most {limit:,}; it is {values}.")
