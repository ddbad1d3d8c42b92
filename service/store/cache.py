"""A cache with a bound in bytes, which needs no eviction policy: those can drop queued jobs.

Entries go into a young hash. When it holds half the budget it replaces the old hash, whose entries
are gone unless a read has copied them forward. That approximates least-recently-used, and reading a
thousand entries is one command.
"""

from collections.abc import Mapping, Sequence
from typing import cast

import msgspec
from redis import Redis

ENTRY_OVERHEAD = 100  # bytes that Redis spends on a field, beyond its name and value

# The field with the empty name counts the young hash's bytes.
_ACCOUNT = """
if redis.call('HINCRBY', KEYS[1], '', ARGV[1]) >= tonumber(ARGV[2]) then
    redis.call('UNLINK', KEYS[2])
    redis.call('RENAME', KEYS[1], KEYS[2])
end
"""
_MISSING = """
local missing = {}
for i, key in ipairs(cmsgpack.unpack(ARGV[1])) do
    if redis.call('HEXISTS', KEYS[1], key) == 0 and redis.call('HEXISTS', KEYS[2], key) == 0 then
        missing[#missing + 1] = i - 1
    end
end
return missing
"""


class BoundedCache:
    def __init__(self, redis: Redis, name: str, megabytes: float) -> None:
        self._redis = redis
        self._young, self._old = f"{name}:young", f"{name}:old"
        self._half = int(megabytes * 2**19)

    def put(self, entries: Mapping[str, bytes]) -> None:
        if not entries:
            return
        size = sum(len(key) + len(value) + ENTRY_OVERHEAD for key, value in entries.items())
        with self._redis.pipeline() as transaction:
            transaction.hset(self._young, mapping=entries)  # type: ignore[arg-type]
            transaction.eval(_ACCOUNT, 2, self._young, self._old, size, self._half)
            transaction.execute()

    def get(self, keys: Sequence[str]) -> list[bytes | None]:
        values = self._read(self._young, keys)
        absent = [key for key, value in zip(keys, values, strict=True) if value is None]
        aged = {k: v for k, v in zip(absent, self._read(self._old, absent), strict=True) if v}
        if not aged:
            return values
        self.put(aged)
        return [value or aged.get(key) for key, value in zip(keys, values, strict=True)]

    def missing(self, keys: Sequence[str]) -> list[int]:
        """Positions of the keys that are not held."""
        packed = msgspec.msgpack.encode(keys)  # the client is slow to send many arguments
        return cast(list[int], self._redis.eval(_MISSING, 2, self._young, self._old, packed))

    def clear(self) -> None:
        self._redis.unlink(self._young, self._old)

    def _read(self, generation: str, keys: Sequence[str]) -> list[bytes | None]:
        fields = list(map(str.encode, keys))
        return cast(list[bytes | None], self._redis.hmget(generation, fields)) if keys else []
