"""What the table of algorithms holds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from antheap.parameters import Options
from antheap.space import Partition, Space


@dataclass(frozen=True)
class Algorithm:
    summary: str
    options: type[Options]  # its defaults are the tuned preset
    paper: Mapping[str, Any]  # the values that the paper preset changes
    run: Callable[[Space, int | None, Any, np.random.Generator], Partition]
    max_size: int = 10_000  # documents
    check: Callable[[Any, int, int | None], None] | None = None  # refuses too costly a request
