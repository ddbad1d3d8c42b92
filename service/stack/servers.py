"""Starts OpenSearch and Redis on loopback, and tells when they answer."""

import os
import pwd
import shutil
import socket
from pathlib import Path

import urllib3

from service.stack.processes import Child, start_child

JVM_OPTIONS = """\
-Xms1g
-Xmx1g
-XX:+UseG1GC
-Djava.io.tmpdir=${OPENSEARCH_TMPDIR}
20-:--add-modules=jdk.incubator.vector
"""


def start_engine(prefix: Path, folder: Path, port: int, log: Path) -> Child:
    """OpenSearch from `prefix`, with its configuration and data in `folder`."""
    program = prefix / "libexec/opensearch"
    (program / "plugins").mkdir(exist_ok=True)
    config = folder / "config"
    shutil.copytree(program / "config", config, dirs_exist_ok=True)
    agent = "-javaagent:agent/opensearch-agent.jar\n" if (program / "agent").exists() else ""
    (config / "jvm.options").write_text(JVM_OPTIONS + agent)
    (folder / "tmp").mkdir(exist_ok=True)
    user = pwd.getpwnam("nobody") if os.geteuid() == 0 else None  # it refuses to run as root
    if user:
        for path in (folder, folder / "tmp", config, *config.iterdir()):
            os.chown(path, user.pw_uid, user.pw_gid)
    options = {
        "http.port": port,
        "transport.port": 0,
        "network.host": "127.0.0.1",
        "discovery.type": "single-node",
        "path.data": folder / "data",
        "path.logs": folder / "logs",
        "cluster.routing.allocation.disk.threshold_enabled": "false",
    }
    env = {
        "PATH": os.environ["PATH"],
        "OPENSEARCH_JAVA_HOME": str(prefix / "lib/jvm"),
        "OPENSEARCH_PATH_CONF": str(config),
        "OPENSEARCH_TMPDIR": str(folder / "tmp"),
    }
    command = [str(program / "bin/opensearch"), *(f"-E{k}={v}" for k, v in options.items())]
    return start_child("The search engine", command, log, env, user)


def start_redis(prefix: Path, port: int, log: Path, *options: str) -> Child:
    """Redis from `prefix`. It saves nothing, because all that it holds can be recomputed."""
    command = [str(prefix / "bin/redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
    return start_child("Redis", [*command, "--save", "", "--dir", str(log.parent), *options], log)


def engine_is_ready(url: str) -> bool:
    return answers(f"{url}/_cluster/health?wait_for_status=yellow&timeout=1s")


def answers(url: str) -> bool:
    try:
        return urllib3.request("GET", url, retries=False, timeout=5).status == 200
    except urllib3.exceptions.HTTPError:
        return False


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
