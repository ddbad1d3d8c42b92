"""Digests that cache keys are made of."""

import hashlib
from pathlib import Path

import msgspec

PACKAGES = ("antheap", "es_mappings", "service", "workers")


def digest(*values: object) -> str:
    """Cryptographic, because callers choose some values and must not forge another's key."""
    return hashlib.sha256(msgspec.msgpack.encode(values)).hexdigest()[:32]


def _digest_of_code() -> str:
    roots = (Path(__file__).parents[1] / name for name in PACKAGES)
    paths = sorted(p for root in roots for p in root.rglob("*") if p.suffix in (".py", ".json"))
    return digest([path.read_bytes() for path in paths])


# Part of every cache key, so that nothing computed before an upgrade is served after it.
CODE_VERSION = _digest_of_code()
