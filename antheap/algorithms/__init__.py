"""The one table from which validation, the API's description, the CLI and the page derive."""

from antheap.algorithms import aco, ant_forage, ant_heap, forgy, isodata, kmeans
from antheap.algorithms.base import Algorithm

ALGORITHMS: dict[str, Algorithm] = {
    "isodata": isodata.ALGORITHM,
    "forgy": forgy.ALGORITHM,
    "kmeans": kmeans.ALGORITHM,
    "aco": aco.ALGORITHM,
    "ant-heap": ant_heap.ALGORITHM,
    "ant-forage": ant_forage.ALGORITHM,
}

__all__ = ["ALGORITHMS", "Algorithm"]
