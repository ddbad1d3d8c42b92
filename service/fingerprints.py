"""Digests that cache keys are made of."""

import hashlib
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import msgspec

RELEASE = version("antheap")


def digest(*values: object) -> str:
    """Cryptographic, because callers choose some values and must not forge another's key."""
    return hashlib.sha256(msgspec.msgpack.encode(values)).hexdigest()[:32]


@cache
def code_version() -> str:
    """Changes with the code, so that nothing cached before an upgrade is served after it."""
    roots = (Path(str(files(name))) for name in ("antheap", "service", "workers", "es_mappings"))
    paths = sorted(p for root in roots for p in root.rglob("*") if p.suffix in (".py", ".json"))
    return digest([path.read_bytes() for path in paths])
