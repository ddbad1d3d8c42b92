"""Real `antheap serve` and `antheap worker` processes, and short ways to call them."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import msgspec
import urllib3

from service.engine.client import connect_engine
from service.ingest.collections import open_collection
from service.ingest.writer import index_records
from service.readers import read
from service.settings import Settings
from service.stack.probes import answers
from service.stack.processes import Child, start_child
from service.stack.running import ANTHEAP
from tests.support.servers import free_port


def environment(**settings):
    return os.environ | {f"ANTHEAP_{name.upper()}": str(value) for name, value in settings.items()}


def run_cli(env, *args, input=None):
    command = [*ANTHEAP, *map(str, args)]
    return subprocess.run(command, env=env, input=input, capture_output=True, text=True, timeout=90)


class Deployment:
    def __init__(self, folder, **settings):
        settings = {"port": free_port(), "api_processes": 1, "workers": 1} | settings
        self.folder = folder
        self.settings = Settings(**settings)
        self.env = environment(**settings)
        self.url = f"http://127.0.0.1:{self.settings.port}"
        self.children = {}

    def start(self, *commands):
        """Starts "serve", "worker" or both, and waits until the API says that they are there."""
        for name in commands:
            log = self.folder / f"{name}.log"
            self.children[name] = start_child(name, [*ANTHEAP, name], log, self.env)
        if "serve" in self.children:
            self.children["serve"].wait_until(lambda: answers(f"{self.url}/health"))
            if "worker" in self.children:
                self.children["worker"].wait_until(lambda: answers(f"{self.url}/ready"))

    def stop(self, *commands):
        """SIGTERM to those named, or to all. Returns their exit statuses."""
        children = [self.children.pop(name) for name in commands or list(self.children)]
        with ThreadPoolExecutor() as together:
            return list(together.map(Child.stop, children))

    def log(self, command):
        return (self.folder / f"{command}.log").read_text()

    def request(self, method, path, json=None, **options):
        options = {"timeout": 60, "retries": False} | options
        return urllib3.request(method, self.url + path, json=json, **options)

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, json=None, **options):
        return self.request("POST", path, json, **options)

    def delete(self, path, **options):
        return self.request("DELETE", path, **options)

    def cli(self, *args, input=None):
        return run_cli(self.env, *args, input=input)

    def index(self, name, records, language="en"):
        """In this process, since `antheap index` spends most of a small run on starting."""
        path = self.folder / f"{name}.jsonl"
        path.write_bytes(msgspec.json.Encoder().encode_lines(records))
        with connect_engine(self.settings) as engine:
            collection = open_collection(engine, self.settings.namespace, name, language)
            assert not index_records(engine, collection, read(path)).failures
