"""A proxy in front of the real engine, with which a test delays, refuses or edits replies."""

import json
import threading
from collections import namedtuple
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import urllib3

Request = namedtuple("Request", "path headers body")


class EngineProxy(ThreadingHTTPServer):
    """`rules` maps part of a path to `rule(forward)`, which gives a status and a JSON body."""

    def __init__(self, engine_url, tls=None, prefix=""):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.engine_url = engine_url
        self.prefix = prefix
        self.url = f"http{'s' * bool(tls)}://127.0.0.1:{self.server_port}{prefix}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.rules = {}
        self.requests = []
        self._gates = []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def hold(self, part):
        """Holds matching requests until `reset`. The semaphore counts those that have arrived."""
        arrived, gate = threading.Semaphore(0), threading.Event()

        def rule(forward):
            arrived.release()
            gate.wait(60)
            return forward()

        self.rules[part] = rule
        self._gates.append(gate)
        return arrived

    def reset(self):
        self.rules.clear()
        self.requests.clear()
        while self._gates:
            self._gates.pop().set()


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        product = {}

        def forward():
            headers = {"Content-Type": self.headers.get("Content-Type", "application/json")}
            url = self.server.engine_url + self.path[len(self.server.prefix) :]
            reply = urllib3.request(self.command, url, body=body or None, headers=headers)
            product.update((k, v) for k, v in reply.headers.items() if "product" in k.lower())
            return reply.status, reply.json() if reply.data else {}

        self.server.requests.append(Request(self.path, self.headers, body))
        rule = next((r for part, r in list(self.server.rules.items()) if part in self.path), None)
        status, reply = rule(forward) if rule else forward()
        if status is None:  # the connection drops
            return
        with suppress(ConnectionError):  # the caller has given up, or been killed
            self.send_response(status)
            data = json.dumps(reply).encode()
            headers = {"Content-Type": "application/json", "Content-Length": len(data)}
            for name, value in (headers | product).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_POST = do_PUT = do_DELETE = relay  # noqa: N815

    def log_message(self, *_):
        pass
