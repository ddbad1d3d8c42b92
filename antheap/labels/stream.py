"""The tokens of a whole result list, end to end."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from antheap.labels.phrases import Phrases
from antheap.labels.words import TOKEN

Keys = NDArray[np.uint32]
Positions = NDArray[np.intp]


@dataclass(frozen=True)
class Stream:
    """Each title and each text ends in a full stop, so no phrase runs from one into the next."""

    size: int  # in documents
    text: str
    keys: Keys
    roles: NDArray[np.uint8]
    documents: NDArray[np.int32]
    offsets: NDArray[np.int32]  # token i is text[offsets[i] : offsets[i + 1]]

    def concordance(self, wanted: Keys) -> tuple[Keys, Keys]:
        """The keys, ascending, and positions of the `wanted` tokens, and of a few others."""
        places = sieve(self.keys, wanted)
        return sort_by_key(self.keys[places], places)

    def spellings(self, starts: Positions, ends: Positions) -> list[str]:
        spans = zip(self.offsets[starts].tolist(), self.offsets[ends].tolist(), strict=True)
        return [self.text[start:end].rstrip() for start, end in spans]


def join(phrases: Sequence[Phrases]) -> Stream:
    tokens = np.frombuffer(b"".join([document.tokens for document in phrases]), TOKEN)
    lengths = [len(document.tokens) // TOKEN.itemsize for document in phrases]
    offsets = np.zeros(len(tokens) + 1, np.int32)
    np.cumsum(tokens["width"], dtype=np.int32, out=offsets[1:])
    return Stream(
        size=len(phrases),
        text=" ".join([document.text for document in phrases]),
        keys=tokens["key"].copy(),
        roles=tokens["role"].copy(),
        documents=np.repeat(np.arange(len(phrases), dtype=np.int32), lengths),
        offsets=offsets,
    )


def sieve(keys: Keys, wanted: Keys) -> Positions:
    """Where `keys` may be among the `wanted`: a cheap way to leave less to sort."""
    holes = np.zeros(2**16, bool)
    holes[wanted.astype(np.uint16)] = True
    return holes.take(keys.astype(np.uint16)).nonzero()[0]


def sort_by_key(keys: Keys, values: Positions) -> tuple[Keys, Keys]:
    """Both arrays by key, then by value. Sorting the pairs is far quicker than an argsort."""
    pairs = np.empty((len(keys), 2), "<u4")
    pairs[:, 0], pairs[:, 1] = values, keys
    pairs.view("<u8").ravel().sort()
    return pairs[:, 1].copy(), pairs[:, 0]
