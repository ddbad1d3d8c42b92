"""Runs the application under gunicorn."""

import gc
import os
import shutil
import tempfile
import threading
import time
from typing import Any

from flask import Flask
from gunicorn.app.base import BaseApplication
from threadpoolctl import threadpool_limits

from service.access import check_exposure
from service.backend import load_backend
from service.catalogue.lookup import FRESH_SECONDS, Catalogue
from service.logs import configure_logging, log
from service.search.requests import MAX_WAIT
from service.settings import Settings

DRAINED_BYTES = 2**16  # the most that gunicorn discards of an unread body


class Server(BaseApplication):  # type: ignore[misc]
    def __init__(self, app: Flask, options: dict[str, Any]) -> None:
        self._app, self._options = app, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return self._app


def _close_after_a_large_body(_worker: object, request: Any) -> None:
    """If we refuse it unread, gunicorn drops the connection, and the client should be told."""
    length = dict(request.headers).get("CONTENT-LENGTH", "0")
    if int(length) > DRAINED_BYTES:
        request.force_close()


def _keep_fresh(catalogue: Catalogue) -> None:
    while True:
        time.sleep(0.9 * FRESH_SECONDS)
        catalogue.renew_in_use()


def run_server(settings: Settings) -> None:
    configure_logging()
    backend = load_backend()  # it has opened no connection yet, so it can be forked
    check_exposure(settings, backend.config)
    scratch = os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="antheap-")
    # Only now, because prometheus_client reads that variable when it is imported.
    from service.api.app import create_app

    app = create_app(backend)
    threadpool_limits(1)
    gc.freeze()
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    options = {
        "bind": f"{host}:{settings.port}",
        "workers": settings.api_processes,
        "worker_class": "gthread",
        "threads": settings.api_threads,
        "graceful_timeout": MAX_WAIT + 5,
        "keepalive": 5,
        "limit_request_line": 8190,
        "limit_request_field_size": 2**15,  # a token carries its user's filter
        "worker_tmp_dir": scratch,
        "control_socket_disable": True,
        "loglevel": "warning",
        "pre_request": _close_after_a_large_body,
        "post_fork": lambda _server, _worker: threading.Thread(
            target=_keep_fresh, args=(backend.catalogue,), daemon=True
        ).start(),
        "when_ready": lambda _: log.info("listening", address=f"http://{host}:{settings.port}"),
        "on_exit": lambda _: shutil.rmtree(scratch, ignore_errors=True),
    }
    Server(app, options).run()
