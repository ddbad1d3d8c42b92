"""Starts Redis on loopback. It saves nothing, because all that it holds can be recomputed."""

from pathlib import Path

from service.stack.processes import Child, start_child


def start_redis(prefix: Path, port: int, log: Path, *options: str) -> Child:
    command = [f"{prefix}/bin/redis-server", "--bind", "127.0.0.1", "--port", str(port)]
    return start_child("Redis", [*command, "--save", "", *options], log, cwd=log.parent)
