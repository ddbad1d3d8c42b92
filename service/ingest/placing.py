"""Decides which id a record is stored under, and what must be written. No I/O.

A stored document lists its origins: the files or repositories that supplied it. A record gets the
id that it asks for, unless another origin holds a different record there; then its own origin is
appended to the id. So origins never overwrite each other, and an identical record is kept once.
"""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

import msgspec

from service.ingest.bulk import action
from service.ingest.documents import Document
from service.readers import Deletion

# A repository's identifier names one record wherever it turns up, so the latest word on it wins.
# Repositories left at their default settings all call themselves localhost.
REPOSITORY_ID = re.compile(r"oai:(?!localhost\b)[^:]+:|hdl:\d")


class Release(NamedTuple):
    """The origin no longer supplies this stored document."""

    id: str


class Change(NamedTuple):
    origin: str
    entry: Document | Deletion | Release


class Held(NamedTuple):
    origins: list[str]
    digest: str


class Result(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    DUPLICATE = "duplicate"
    REMOVED = "removed"
    IGNORED = "ignored"


class Step(NamedTuple):
    id: str
    result: Result
    action: bytes = b""
    held: Held | None = None  # what is stored under `id` once `action` has run


def candidate_ids(change: Change) -> list[str]:
    """The ids that `place` needs to know about, the wanted one first."""
    key = change.entry.key if isinstance(change.entry, Document) else change.entry.id
    if isinstance(change.entry, Release) or REPOSITORY_ID.match(key):
        return [key]
    return [key, f"{key}~{change.origin}"]


def place(change: Change, stored: Mapping[str, Held | None]) -> Step:
    origin, entry = change
    ids = candidate_ids(change)
    # A record that once gave way keeps its longer id, even after the short one has come free.
    identifier = ids[-1] if stored.get(ids[-1]) else ids[0]
    held = stored.get(identifier)
    has_no_rival = identifier == ids[-1]

    if not isinstance(entry, Document):
        if held and isinstance(entry, Deletion) and has_no_rival:
            held = held._replace(origins=[origin])
        return _release(identifier, origin, held)
    if held is None:
        return _write(identifier, Result.ADDED, entry, [origin])
    origins = sorted({*held.origins, origin})
    if held.digest == entry.digest:
        if origin in held.origins:
            return Step(identifier, Result.UNCHANGED, held=held)
        return _write(identifier, Result.DUPLICATE, entry, origins)
    if has_no_rival or held.origins == [origin]:
        return _write(identifier, Result.UPDATED, entry, origins)
    return _write(ids[-1], Result.ADDED, entry, [origin])


def _write(identifier: str, result: Result, document: Document, origins: list[str]) -> Step:
    head = msgspec.json.encode({"id": identifier, "origin": origins, "digest": document.digest})
    body = head if document.fields == b"{}" else b"%b,%b" % (head[:-1], document.fields[1:])
    # `create` fails if the id is taken after all, by a run beside this one for instance.
    verb = "create" if result is Result.ADDED else "index"
    return Step(identifier, result, action(verb, identifier, body), Held(origins, document.digest))


def _release(identifier: str, origin: str, held: Held | None) -> Step:
    if held is None or origin not in held.origins:
        return Step(identifier, Result.IGNORED, held=held)
    others = [other for other in held.origins if other != origin]
    if not others:
        return Step(identifier, Result.REMOVED, action("delete", identifier))
    update = action("update", identifier, msgspec.json.encode({"doc": {"origin": others}}))
    return Step(identifier, Result.IGNORED, update, held._replace(origins=others))
