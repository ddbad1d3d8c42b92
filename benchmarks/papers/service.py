"""The real service, and the labelled lists that are sent to it."""

import json
import lzma
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from redis import Redis

from service.engine.client import connect_engine
from tests.support.deployment import Deployment

Json = dict[str, Any]


@contextmanager
def running_service() -> Iterator[Deployment]:
    namespace = f"papers{secrets.token_hex(4)}"
    with TemporaryDirectory() as folder:
        service = Deployment(Path(folder), namespace=namespace)
        try:
            service.start("serve", "worker")
            yield service
        finally:
            service.stop()
            engine = connect_engine(service.settings)
            for index in engine.indices.get_alias(index=f"{namespace}*", expand_wildcards="all"):
                engine.indices.delete(index=index)
            redis = Redis.from_url(service.settings.redis_address)
            if keys := list(redis.scan_iter(f"*{namespace}*", count=10_000)):
                redis.unlink(*keys)


def ask(service: Deployment, path: str, body: Json | None = None) -> Json:
    """POSTs a body or else GETs, and waits for the job if that starts one."""
    response = service.get(path) if body is None else service.post(path, body)
    reply = response.json()
    if response.status == 202:
        return ask(service, f"{reply['job']['url']}?wait=30")
    if response.status != 200 or reply.get("job", {}).get("error"):
        raise click.ClickException(f"{path}: {reply.get('job', reply)}")
    return reply


def cluster(service: Deployment, documents: list[Json], algorithm: str, **asked: Any) -> Json:
    return ask(service, f"/cluster?cluster={algorithm}&wait=30", {"documents": documents, **asked})


def read_lines(path: Path) -> list[Json]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_suite(data: Path, name: str) -> list[list[Json]]:
    return [
        [{"title": d["title"], "text": d["text"], "category": d["label"]} for d in task["docs"]]
        for task in read_lines(data / "suites" / f"{name}.jsonl.xz")
    ]
