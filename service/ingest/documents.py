"""A record as the engine stores it, less the id and origin that only `placing` can decide."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import mmh3
import msgspec

from service.readers import Deletion, Entry, Rejected
from service.records import Record

LEAD_CHARS = 2000  # antheap.LEAD_CHARS, which would cost every reading process NumPy and SciPy
MAX_RECORD_MB = 50  # some 20,000 pages
MAX_ID_BYTES = 400  # the engine takes 512, and `placing` may add suffixes
ORIGIN_KEY_LENGTH = 12


class Document(NamedTuple):
    key: str  # the id that it asks for
    digest: str
    fields: bytes  # a JSON object
    has_own_id: bool = True


Prepared = Document | Deletion | Rejected


def short_hash(text: str | bytes, length: int = 16) -> str:
    return mmh3.hash_bytes(text).hex()[:length]


def prepare(entries: Iterable[Entry]) -> Iterator[Prepared]:
    for entry in entries:
        if isinstance(entry, Record):
            yield _document(entry)
        else:
            yield Deletion(_fitting(entry.id)) if isinstance(entry, Deletion) else entry


def _document(record: Record) -> Document | Rejected:
    where = f"record {(record.id or record.title)[:80]!r}"
    try:
        fields = msgspec.to_builtins(record)
        fields.pop("id", None)
        if record.content:
            fields["lead"] = record.content[:LEAD_CHARS]
        encoded = msgspec.json.encode(fields)
        key = _fitting(record.id) or _derived_key(record)
    except UnicodeEncodeError:
        return Rejected(where, "its text is not valid Unicode")
    if len(encoded) > MAX_RECORD_MB * 1_000_000:
        return Rejected(where, f"its text is past the limit of {MAX_RECORD_MB} MB for one record")
    return Document(key, short_hash(encoded, 32), encoded, bool(record.id))


def _derived_key(record: Record) -> str:
    """Survives reordering of the file, and edits to anything but the title and year."""
    name = record.title or record.abstract or record.content[:LEAD_CHARS]
    return short_hash(f"{record.year} {name}".encode())


def _fitting(identifier: str) -> str:
    encoded = identifier.encode()
    return identifier if len(encoded) <= MAX_ID_BYTES else short_hash(encoded, 32)
