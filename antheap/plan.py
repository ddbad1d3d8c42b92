"""What a caller asks for, and the check that it can be done."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from antheap.algorithms import ALGORITHMS
from antheap.parameters import Options

PRESETS = ("tuned", "paper")
MAX_K = 200


@dataclass(frozen=True)
class Plan:
    algorithm: str = "isodata"
    preset: str = "tuned"
    k: int | None = None  # None lets the algorithm choose
    options: Mapping[str, Any] = field(default_factory=dict)  # these override the preset's
    language: str = "en"
    query: str = ""  # kept out of labels
    stop_words: tuple[str, ...] = ()  # kept out of labels
    banned_labels: tuple[str, ...] = ()
    ignored_stems: tuple[str, ...] = ()  # kept out of the space


def options_of(plan: Plan) -> Options:
    """The preset's options with the plan's own laid over them."""
    if plan.algorithm not in ALGORITHMS:
        raise ValueError(f"Unknown algorithm {plan.algorithm!r}. Use {', '.join(ALGORITHMS)}.")
    if plan.preset not in PRESETS:
        raise ValueError(f"Unknown preset {plan.preset!r}. Use {' or '.join(PRESETS)}.")
    algorithm = ALGORITHMS[plan.algorithm]
    known = algorithm.options.model_fields
    if unknown := [name for name in plan.options if name not in known]:
        raise ValueError(
            f"{plan.algorithm} has no option {unknown[0]!r}. Its options are {', '.join(known)}."
        )
    preset = algorithm.paper if plan.preset == "paper" else {}
    return algorithm.options.model_validate({**preset, **plan.options})


def check_plan(plan: Plan, size: int) -> None:
    """Raises ValueError, saying what is valid, unless `plan` can run on `size` documents."""
    options = options_of(plan)
    algorithm = ALGORITHMS[plan.algorithm]
    if plan.k is not None and not 1 <= plan.k <= MAX_K:
        raise ValueError(f"k must be from 1 to {MAX_K}, or unset; it is {plan.k}.")
    if size > algorithm.max_size:
        raise ValueError(
            f"{plan.algorithm} clusters at most {algorithm.max_size:,} documents, not {size:,}."
        )
    if algorithm.check:
        algorithm.check(options, size, plan.k)
