"""Replies as JSON. A job's topics are encoded once, by the worker, and passed on as they are."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import msgspec

from service.search.replies import Cluster


class EncodedClusters(Sequence[Cluster]):
    """Decoded only if somebody looks inside."""

    def __init__(self, json: bytes) -> None:
        self.json = json

    @cached_property
    def _clusters(self) -> list[Cluster]:
        return msgspec.json.decode(self.json, type=list[Cluster])

    def __len__(self) -> int:
        return len(self._clusters)

    def __getitem__(self, index: Any) -> Any:
        return self._clusters[index]


def as_json(reply: object) -> bytes:
    return msgspec.json.encode(reply, enc_hook=_as_it_is)


def _as_it_is(clusters: EncodedClusters) -> msgspec.Raw:
    return msgspec.Raw(clusters.json)
