"""The connections and caches that one process works with."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from redis import RedisError

from service.catalogue.config import load_config
from service.catalogue.lookup import Catalogue
from service.engine.client import connect_engine, engine_failures
from service.settings import Settings, load_settings
from service.store.board import Board
from service.store.cache import BoundedCache
from service.store.client import connect_redis, is_full, redis_failures


class Backend:
    def __init__(self, settings: Settings) -> None:
        namespace = settings.namespace
        self.settings = settings
        self.config = load_config(settings.config)
        self.engine = connect_engine(settings)
        self.redis = connect_redis(settings)
        self.catalogue = Catalogue(self.engine, namespace, self.config)
        self.board = Board(self.redis, namespace, settings.max_queued)
        self.vectors = BoundedCache(self.redis, f"{namespace}:vectors", settings.vector_cache_mb)
        self.results = BoundedCache(self.redis, f"{namespace}:results", settings.result_cache_mb)
        # Apart from the results, so that a job outlives its result, which can be recomputed.
        self.tickets = BoundedCache(
            self.redis, f"{namespace}:tickets", settings.result_cache_mb / 4
        )

    def key(self, *parts: str) -> str:
        """A Redis key of this deployment."""
        return ":".join((self.settings.namespace, *parts))

    @contextmanager
    def failures(self) -> Iterator[None]:
        """Turns the engine's and Redis's errors into problems, and makes room in a full Redis."""
        with engine_failures(), redis_failures():
            try:
                yield
            except RedisError as error:
                if is_full(error):
                    with suppress(RedisError):
                        for each in (self.vectors, self.results, self.tickets):
                            each.clear()
                raise


@cache
def load_backend() -> Backend:
    return Backend(load_settings())
