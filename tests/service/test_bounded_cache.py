import pytest
from redis import Redis

from service.store.cache import BoundedCache

VALUE = b"x" * 10_000


@pytest.fixture
def redis(redis_url):
    with Redis.from_url(redis_url) as client:
        yield client


def test_it_stays_within_its_bound_and_keeps_what_is_read(redis, settings):
    name = f"{settings.namespace}:bounded"
    cache = BoundedCache(redis, name, megabytes=1)
    cache.put({"read": VALUE, "unread": VALUE})
    for number in range(500):
        cache.put({str(number): VALUE})
        assert cache.get(["read"]) == [VALUE]
    held = [value for key in redis.keys(f"{name}:*") for value in redis.hvals(key)]
    assert 2**19 < sum(map(len, held)) < 2**20 + 2 * len(VALUE)
    assert cache.missing(["unread", "read", "499", "0"]) == [0, 3]
