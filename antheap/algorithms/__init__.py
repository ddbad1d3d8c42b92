"""The one table from which validation, the API's description, the CLI and the page derive."""

from antheap.algorithms import isodata
from antheap.algorithms.base import Algorithm

ALGORITHMS: dict[str, Algorithm] = {
    "isodata": isodata.ALGORITHM,
}

__all__ = ["ALGORITHMS", "Algorithm"]
