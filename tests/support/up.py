"""`antheap up` as a user runs it, in a home of its own."""

import os
import signal
import subprocess
from contextlib import contextmanager

import psutil
import urllib3

from service.stack.running import ANTHEAP
from tests.support.deployment import environment
from tests.support.processes import eventually
from tests.support.servers import free_port


def own_ports():
    return {name: free_port() for name in ("port", "local_es_port", "local_redis_port")}


class Up:
    def __init__(self, process, output, url):
        self.process, self.output, self.url = process, output, url

    def wait_until_running(self, seconds=120):
        eventually(lambda: self.url in self.said() or self.process.poll() is not None, seconds)
        assert self.process.poll() is None, self.said()
        return self

    def said(self):
        return self.output.read_text()

    def search(self, query):
        url = f"{self.url}/search?cluster=isodata&wait=30"
        reply = urllib3.request("POST", url, json={"query": query}, timeout=60)
        assert reply.status == 200, reply.data
        return reply.json()

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def press_ctrl_c(self):
        os.killpg(self.process.pid, signal.SIGINT)
        return self.process.wait(60)


@contextmanager
def running_up(output, settings, *files, command=(*ANTHEAP, "up"), env=None, **options):
    env = environment(api_processes=1, workers=1, **settings) | (env or {})
    with output.open("w") as file:
        process = subprocess.Popen(
            [*command, *files], env=env, stdout=file, stderr=file, start_new_session=True, **options
        )
    try:
        yield Up(process, output, f"http://127.0.0.1:{settings['port']}")
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
            process.wait(60)
