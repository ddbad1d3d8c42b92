"""A proxy in front of the real engine, with which a test delays, refuses or edits replies."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import urllib3


class EngineProxy(ThreadingHTTPServer):
    """`rules` maps part of a path to `rule(forward)`, which gives a status and a JSON body."""

    def __init__(self, engine_url):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.engine_url = engine_url
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.rules = {}
        self.paths = []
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
        self.paths.clear()
        while self._gates:
            self._gates.pop().set()


class _Handler(BaseHTTPRequestHandler):
    def relay(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        product = {}

        def forward():
            headers = {"Content-Type": self.headers.get("Content-Type", "application/json")}
            url = self.server.engine_url + self.path
            reply = urllib3.request(self.command, url, body=body or None, headers=headers)
            product.update((k, v) for k, v in reply.headers.items() if "product" in k.lower())
            return reply.status, reply.json() if reply.data else {}

        self.server.paths.append(self.path)
        rule = next((r for part, r in list(self.server.rules.items()) if part in self.path), None)
        status, reply = rule(forward) if rule else forward()
        if status is None:  # the connection drops
            return
        with suppress(ConnectionError):  # the caller has given up, or been killed
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", **product}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PUT = do_DELETE = relay  # noqa: N815

    def log_message(self, *_):
        pass
