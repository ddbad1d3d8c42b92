"""`_bulk` requests that wait for a busy engine and answer for each action."""

import time
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import msgspec
from elasticsearch import ApiError, Elasticsearch

from service.engine.client import Json
from service.problems import Conflict, Unavailable

BATCH_BYTES = 5_000_000
BATCH_ACTIONS = 2000
LANES = 2  # requests at a time; the engine gives one thread to a request's part for each shard
REQUEST_SECONDS = 300
BUSY_PAUSES = (0.2, 0.5, 1, 2, 4, 8, 15, 30)  # seconds


class Reply(NamedTuple):
    status: int
    error: str = ""


def patient(engine: Elasticsearch) -> Elasticsearch:
    """A batch of books takes far longer than the searches that the client is set up for."""
    return engine.options(request_timeout=REQUEST_SECONDS)


def action(verb: str, identifier: str, body: bytes = b"") -> bytes:
    header = msgspec.json.encode({verb: {"_id": identifier}})
    return b"%b\n%b\n" % (header, body) if body else header + b"\n"


def send(engine: Elasticsearch, target: str, actions: list[bytes], *, alias: bool) -> list[Reply]:
    """With `alias`, a target that has been deleted is not created again by the write."""
    replies: list[Reply] = []
    for pause in BUSY_PAUSES:
        replies += _attempt(engine, target, actions[len(replies) :], alias)
        statuses = [reply.status for reply in replies]
        if 429 not in statuses:
            return replies
        # Resend all that follows too: a deletion must not overtake the record before it.
        del replies[statuses.index(429) :]
        time.sleep(pause)
    raise Unavailable("engine_busy", "The search engine stays too busy to index. Try again later.")


def send_parallel(
    engine: Elasticsearch, alias: str, actions: list[tuple[str, bytes]]
) -> list[Reply]:
    """Each action comes with its id. Those on one id share a request, which keeps their order."""
    lane_of = [zlib.crc32(identifier.encode()) % LANES for identifier, _ in actions]
    lanes: list[list[bytes]] = [[] for _ in range(LANES)]
    for lane, (_, each) in zip(lane_of, actions, strict=True):
        lanes[lane].append(each)
    with ThreadPoolExecutor(LANES) as pool:
        replies = list(pool.map(lambda lane: iter(send(engine, alias, lane, alias=True)), lanes))
    return [next(replies[lane]) for lane in lane_of]


def send_all(engine: Elasticsearch, index: str, actions: Iterable[bytes]) -> None:
    """For writes that only a faulty engine would refuse."""
    for batch in batches(actions):
        for reply in send(engine, index, batch, alias=False):
            if reply.error:
                raise Unavailable("engine_failed", f"The engine refused a write: {reply.error}")


def batches(actions: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for each in actions:
        batch.append(each)
        size += len(each)
        if size >= BATCH_BYTES or len(batch) >= BATCH_ACTIONS:
            yield batch
            batch, size = [], 0
    yield batch


def _attempt(engine: Elasticsearch, target: str, actions: list[bytes], alias: bool) -> list[Reply]:
    if not actions:
        return []
    try:
        response = engine.bulk(
            index=target,
            operations=b"".join(actions),  # type: ignore[arg-type]
            require_alias=alias,
            filter_path="items.*.status,items.*.error",
        )
    except ApiError as error:
        if error.status_code == 429:
            return [Reply(429)]
        if error.status_code != 413:
            raise
        if len(actions) == 1:
            return [Reply(413, "larger than the engine accepts in one request")]
        halves = actions[: len(actions) // 2], actions[len(actions) // 2 :]
        return [reply for half in halves for reply in send(engine, target, half, alias=alias)]
    return [_reply(outcome) for item in response["items"] for outcome in item.values()]


def _reply(outcome: Json) -> Reply:
    error = outcome.get("error")
    if error is None:
        return Reply(outcome["status"])
    if error["type"] == "cluster_block_exception":
        raise Conflict(
            "collection_read_only",
            "The collection is read-only: the engine's disk is full, or a rebuild is running. "
            "If a rebuild was killed, run `antheap collections rebuild` again. "
            f"The engine says: {error['reason']}",
        )
    if error["type"] == "index_not_found_exception":
        raise Conflict("collection_deleted", "The collection was deleted while it was written to.")
    cause = error.get("caused_by", {}).get("reason")
    return Reply(outcome["status"], error["reason"] + (f": {cause}" if cause else ""))
