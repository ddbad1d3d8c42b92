"""Prometheus metrics. Each gunicorn process writes its own file, and a scrape adds them up."""

from collections.abc import Iterator

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Histogram,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector
from redis import RedisError

from service.backend import Backend
from service.search.replies import Reply

CONTENT_TYPE = CONTENT_TYPE_LATEST
BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

REQUESTS = Histogram(
    "antheap_request_seconds", "Time to answer.", ["route", "status"], buckets=BUCKETS
)
STAGES = Histogram(
    "antheap_stage_seconds", "Time in each stage of a new result.", ["stage"], buckets=BUCKETS
)
RESULT_CACHE = Counter("antheap_result_cache", "Requests to cluster, by cache use.", ["result"])


def observe(reply: Reply) -> Reply:
    RESULT_CACHE.labels("hit" if reply.cached else "miss").inc()
    if not reply.cached:
        for stage, milliseconds in reply.timings_ms.items():
            STAGES.labels(stage).observe(milliseconds / 1000)
    return reply


class BoardCollector(Collector):
    """What Redis knows, which covers the workers on every host."""

    def __init__(self, backend: Backend) -> None:
        self._board = backend.board

    def collect(self) -> Iterator[Metric]:
        depth = GaugeMetricFamily("antheap_queue_depth", "Jobs waiting.", labels=["queue"])
        staffed = GaugeMetricFamily(
            "antheap_queue_staffed", "1 if it has workers.", labels=["queue"]
        )
        ended = CounterMetricFamily("antheap_jobs", "Jobs that have ended.", labels=["status"])
        try:
            for lane, queue in self._board.queues.items():
                depth.add_metric([lane], queue.count)
                staffed.add_metric([lane], self._board.is_staffed(lane))
            for status, count in ({"done": 0, "failed": 0} | self._board.ended_counts()).items():
                ended.add_metric([status], count)
        except RedisError:  # the other metrics matter most just then
            return
        yield from (depth, staffed, ended)


def exposition(backend: Backend) -> bytes:
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    registry.register(BoardCollector(backend))
    return generate_latest(registry)
