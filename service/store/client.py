"""The Redis connection."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, OutOfMemoryError, ResponseError
from redis.retry import Retry

from service.problems import Unavailable
from service.settings import Settings


def connect_redis(settings: Settings) -> Redis:
    options: dict[str, Any] = {}
    if settings.redis_ca_file:
        options["ssl_ca_certs"] = str(settings.redis_ca_file)
    return Redis.from_url(
        settings.redis_address,
        socket_connect_timeout=1,
        socket_timeout=3,
        max_connections=4 * settings.api_threads,
        retry=Retry(NoBackoff(), 1),  # once, for a connection that a restart has closed
        **options,
    )


def is_full(error: BaseException) -> bool:
    # In a transaction, the refusal arrives wrapped in a plain ResponseError.
    wrapped = isinstance(error, ResponseError) and "maxmemory" in str(error)
    return wrapped or isinstance(error, OutOfMemoryError)


@contextmanager
def redis_failures() -> Iterator[None]:
    try:
        yield
    except AuthenticationError as error:
        raise Unavailable(
            "redis_refused", "Redis refused the password. Check ANTHEAP_REDIS_URL."
        ) from error
    except RedisError as error:
        if is_full(error):
            raise Unavailable("redis_full", "Redis is out of memory. Try again shortly.") from error
        raise Unavailable(
            "redis_unavailable",
            "Redis cannot be reached. Run `antheap up`, or check ANTHEAP_REDIS_URL.",
        ) from error
