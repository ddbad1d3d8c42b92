"""The one table from which validation, the API's description, the CLI and the page derive."""

from antheap.algorithms import aco, forgy, isodata, kmeans
from antheap.algorithms.base import Algorithm

ALGORITHMS: dict[str, Algorithm] = {
    "isodata": isodata.ALGORITHM,
    "forgy": forgy.ALGORITHM,
    "kmeans": kmeans.ALGORITHM,
    "aco": aco.ALGORITHM,
}

__all__ = ["ALGORITHMS", "Algorithm"]
