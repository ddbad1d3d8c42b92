"""A whole stack of a benchmark's own, with default settings, and a client that times it."""

import os
import random
import re
import secrets
import subprocess
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import urllib3

from es_mappings import languages
from service.backend import Backend
from service.settings import Settings
from service.stack.probes import engine_is_ready
from service.stack.running import ANTHEAP
from tests.support.deployment import Deployment
from tests.support.processes import process_of
from tests.support.servers import RedisServer, free_port, running_engine


@contextmanager
def running_rig(key=None, **settings):
    """On the engine that ANTHEAP_ES_URL names, or else on a new one. Redis is always new."""
    defaults = Settings()
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory()))
        if not (engine_url := os.environ.get("ANTHEAP_ES_URL")):
            port = free_port()
            engine_url = f"http://127.0.0.1:{port}"
            engine = cleanup.enter_context(running_engine(port))
            engine.wait_until(lambda: engine_is_ready(engine_url))
        redis = RedisServer(folder)
        cleanup.callback(redis.stop)
        chosen = {
            "es_url": engine_url,
            "redis_url": redis.url,
            "namespace": f"bench{secrets.token_hex(3)}",
            "api_processes": defaults.api_processes,
            "workers": defaults.workers,
            "rate_limit": 100_000,
        }
        rig = Rig(Deployment(folder, **chosen | settings), key)
        cleanup.callback(rig.close)
        rig.deployment.start("serve", "worker")
        yield rig


class Rig:
    def __init__(self, deployment, key):
        self.deployment = deployment
        self.backend = Backend(deployment.settings)
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._http = urllib3.PoolManager(headers=headers, maxsize=64, retries=False, timeout=120)

    def close(self):
        self.deployment.stop()
        engine = self.backend.engine
        for index in engine.indices.get_alias(index=f"{self.backend.settings.namespace}*"):
            engine.indices.delete(index=index)

    def cli(self, *args):
        command = [*ANTHEAP, *map(str, args)]
        done = subprocess.run(command, env=self.deployment.env, capture_output=True, text=True)
        if done.returncode not in (0, 3):  # 3: some files could not be read
            raise RuntimeError(done.stderr)
        return done.stdout

    def request(self, path, body=None):
        data = None if body is None else msgspec.json.encode(body)
        method = "GET" if body is None else "POST"
        return self._http.request(method, self.deployment.url + path, body=data)

    def call(self, path, body=None):
        """The finished reply."""
        response = self.request(path, body)
        while response.status == 202:
            response = self.request(response.headers["Location"] + "?wait=30")
        reply = msgspec.json.decode(response.data)
        if response.status != 200 or reply.get("job", {}).get("status", "done") != "done":
            raise RuntimeError(f"{path}: {reply}")
        return reply

    def forget(self, vectors):
        """Drops every cached result, and the documents' vectors too if asked."""
        backend = self.backend
        backend.results.clear()
        for kind in ("fresh", "lease", "state"):
            if keys := backend.redis.keys(backend.key(kind, "*")):
                backend.redis.delete(*keys)
        if vectors:
            backend.vectors.clear()

    def processes(self, command):
        """The API's or the workers' own processes, without their supervisors."""
        family = process_of(self.deployment.children[command]).children(recursive=True)
        return [
            p for p in family if not p.children() and "resource_tracker" not in str(p.cmdline())
        ]

    def records(self, collection, size):
        """A random sample of a collection's titles and texts."""
        reply = self.backend.engine.search(
            index=self.backend.catalogue.find(collection).index,
            query={"function_score": {"random_score": {"seed": 0, "field": "_seq_no"}}},
            size=size,
        )
        return [title_and_text(hit) for hit in reply["hits"]["hits"]]

    def queries(self, collection, hits, count, seed=0):
        """Different /search bodies that each have at least `hits` hits, and rarely many more."""
        total = self._total({"collection": collection})
        if total < hits:
            return []
        sample = self.records(collection, 300)
        stop_words = set(languages()["en"].stop_words)
        spread = Counter(
            word
            for title, text in sample
            for word in set(re.findall(r"\b[a-z]{4,}\b", f"{title} {text}")) - stop_words
        )
        share = hits / total * len(sample)
        words = sorted(spread, key=lambda word: (abs(spread[word] - 1.3 * share), word))[
            : 4 * count
        ]
        chance, bodies = random.Random(seed), {}
        for _ in range(4 * count):
            chance.shuffle(words)
            for used in range(1, len(words) + 1):
                body = {"collection": collection, "query": " OR ".join(words[:used]), "size": hits}
                body["mode"] = "advanced" if used > 1 else "keywords"
                if self._total(body) >= hits:
                    bodies[body["query"]] = body
                    break
            if len(bodies) == count:
                break
        return list(bodies.values())

    def _total(self, body):
        return self.call("/search?cluster=none", body | {"size": 1, "page_size": 0})["total"]


def title_and_text(hit):
    source = hit["_source"]
    return source.get("title", ""), source.get("content") or source.get("abstract", "")


def timed(function, *args):
    """Milliseconds, and what the function returned."""
    started = time.perf_counter()
    result = function(*args)
    return (time.perf_counter() - started) * 1000, result


def resident_mb(processes):
    return [p.memory_info().rss / 2**20 for p in processes]


def print_table(title, heading, rows):
    def cell(value):
        if isinstance(value, float):
            return f"{value:,.{0 if value >= 100 else 1}f}"
        return "" if value is None else str(value)

    lines = [heading, ["---"] * len(heading), *([cell(value) for value in row] for row in rows)]
    print(f"\n## {title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)
