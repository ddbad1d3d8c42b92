"""What a reader yields."""

from typing import NamedTuple

from service.records import Record


class Deletion(NamedTuple):
    """A record that its repository has withdrawn."""

    id: str


class Rejected(NamedTuple):
    """One bad record. The rest of its file is still read."""

    where: str
    reason: str


Entry = Record | Deletion | Rejected
