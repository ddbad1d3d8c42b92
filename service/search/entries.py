"""The vector cache: each document version is analysed and packed once."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import ceil
from typing import Protocol

import msgspec

from antheap import Document
from es_mappings import languages
from service.backend import Backend
from service.engine.analysis import Analyzer, Counts, analyse, stems_of

BATCH = 128  # documents in one request to the engine
SMALLEST_BATCH = 64
FEWEST_SHARED = 40  # documents; a worker loads fewer by itself
WORKERS_SHARE = 0.55  # over half, so that the API has finished when the worker looks for the rest
PROBES = 40  # asking after every key would hold up Redis while the worker reads
THREADS = 2  # so that the engine works on some batches while Python packs another
ANALYSED_CHARS = 500_000  # of one text that has no stored term vector


class Outdated(Exception):
    """A record changed or went away after the search that found it."""


class Entry(msgspec.Struct, frozen=True, array_like=True, gc=False):
    document: Document
    id: str
    title: str
    category: str
    facets: dict[str, list[str]]


class Source(Protocol):
    def keys(self) -> list[str]:
        """A key for each document, which changes whenever its text or analysis could."""

    def entries(self, backend: Backend, positions: Sequence[int]) -> list[Entry]:
        """Asks the engine. Raises Outdated."""


_decode = msgspec.msgpack.Decoder(Entry).decode


def help_worker(backend: Backend, source: Source, seconds: float) -> None:
    """Caches what the worker would load last, unless little of it is missing.

    TimeoutError after `seconds`.
    """
    keys = source.keys()
    start = _workers_share(len(keys))
    share = keys[start:]
    if backend.vectors.missing(share[:: len(share) // PROBES + 1]):
        missing = [start + offset for offset in backend.vectors.missing(share)]
        _fetch(backend, source, keys, missing, seconds=seconds)


def _workers_share(documents: int) -> int:
    """How many a worker loads first. The API fetches the others meanwhile, on another core."""
    return documents if documents < FEWEST_SHARED else round(WORKERS_SHARE * documents)


def load_entries(
    backend: Backend, source: Source, progress: Callable[[float], None] = lambda _: None
) -> list[Entry]:
    keys = source.keys()
    entries = _cached(backend, keys, range(len(keys)))

    def fetch(positions: range) -> None:
        missing, held = [p for p in positions if p not in entries], len(entries)
        fetched = _fetch(backend, source, keys, missing, lambda n: progress((held + n) / len(keys)))
        entries.update(fetched)

    if len(entries) < len(keys):
        share = _workers_share(len(keys))
        fetch(range(share))
        entries |= _cached(backend, keys, [p for p in range(share, len(keys)) if p not in entries])
        fetch(range(share, len(keys)))
    return [entries[position] for position in range(len(keys))]


def analysed_zones(
    backend: Backend, analyzer: Analyzer, language: str, documents: list[dict[str, str]]
) -> list[list[tuple[str, Counts]]]:
    """Stem counts by zone, for documents given as text by zone."""
    texts = [text[:ANALYSED_CHARS] for zones in documents for text in zones.values() if text]
    counted = analyse(backend.engine, analyzer, texts)
    if analyzer.builtin:  # its own stop list is too short for clustering
        stop_stems = set(
            stems_of(backend.engine, analyzer, " ".join(languages()[language].stop_words))
        )
        for counts in counted:
            for stem in stop_stems.intersection(counts):
                del counts[stem]
    results = iter(counted)
    return [[(zone, next(results)) for zone, text in zones.items() if text] for zones in documents]


def _cached(backend: Backend, keys: list[str], positions: Sequence[int]) -> dict[int, Entry]:
    packed = backend.vectors.get([keys[position] for position in positions])
    return {p: _decode(value) for p, value in zip(positions, packed, strict=True) if value}


def _fetch(
    backend: Backend,
    source: Source,
    keys: list[str],
    positions: list[int],
    advance: Callable[[int], None] = lambda _: None,
    seconds: float | None = None,
) -> dict[int, Entry]:
    def fetch_batch(batch: list[int]) -> dict[int, Entry]:
        entries = dict(zip(batch, source.entries(backend, batch), strict=True))
        backend.vectors.put({keys[p]: msgspec.msgpack.encode(e) for p, e in entries.items()})
        return entries

    if not positions:
        return {}
    size = min(BATCH, max(SMALLEST_BATCH, ceil(len(positions) / THREADS)))
    batches = [positions[start : start + size] for start in range(0, len(positions), size)]
    fetched: dict[int, Entry] = {}
    pool = ThreadPoolExecutor(THREADS)
    try:
        for entries in pool.map(fetch_batch, batches, timeout=seconds):
            fetched |= entries
            advance(len(fetched))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return fetched
