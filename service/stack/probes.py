"""Tells whether a server that is starting answers yet, and whether a port is free for one."""

import socket

import urllib3

from service.problems import Conflict


def answers(url: str) -> bool:
    try:
        return urllib3.request("GET", url, retries=False, timeout=5).status == 200
    except urllib3.exceptions.HTTPError:
        return False


def engine_is_ready(url: str) -> bool:
    return answers(f"{url}/_cluster/health?wait_for_status=yellow&timeout=1s")


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def require_free(port: int, setting: str, host: str = "127.0.0.1") -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise Conflict(
            "port_unavailable",
            f"Cannot listen on port {port} of {host}: {error.strerror}. "
            f"Stop what holds the port, or choose another with {setting}.",
        ) from None
