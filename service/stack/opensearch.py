"""Starts one OpenSearch node on loopback.

Java is called directly and loads few modules, which saves a quarter of the work of starting:
the stock script runs three other JVMs first.
"""

import os
import pwd
import shutil
import stat
from pathlib import Path

from service.problems import Invalid
from service.stack.processes import Child, start_child

MODULES = ["analysis-common", "lang-painless", "mapper-extras", "reindex", "transport-netty4"]

# The stock settings, but for a larger heap that is not touched in advance, and no GC log.
JVM_OPTIONS = [
    "-Xms2g",
    "-Xmx2g",
    "-XX:+UseG1GC",
    "-XX:G1ReservePercent=25",
    "-XX:InitiatingHeapOccupancyPercent=30",
    "-XX:+UseCompactObjectHeaders",
    "--add-modules=jdk.incubator.vector",
    "-Dio.netty.noUnsafe=true",
    "-Dio.netty.noKeySetOptimization=true",
    "-Dio.netty.recycler.maxCapacityPerThread=0",
    "-Dio.netty.allocator.numDirectArenas=0",
    "-Djava.locale.providers=SPI,CLDR",
    "-Djna.nosys=true",
    "-Dlog4j.shutdownHookEnabled=false",
    "-Dlog4j2.disable.jmx=true",
    "-Dopensearch.distribution.type=tar",
    "-Dorg.apache.lucene.store.MMapDirectory.sharedArenaMaxPermits=1",
]

LOG_TO_CONSOLE = """\
appender.console.type = Console
appender.console.name = console
appender.console.layout.type = PatternLayout
appender.console.layout.pattern = %d{ISO8601} %p [%node_name] %m%n
rootLogger.level = info
rootLogger.appenderRef.console.ref = console
"""


def start_engine(prefix: Path, folder: Path, port: int, log: Path, *jvm_options: str) -> Child:
    """OpenSearch from `prefix`, with its indices in `folder`."""
    program = prefix / "libexec/opensearch"
    home, data = folder / "node", folder / "data"
    _lay_out_home(home, program)
    data.mkdir(mode=0o700, exist_ok=True)
    command = [
        f"{prefix}/lib/jvm/bin/java",
        *JVM_OPTIONS,
        *jvm_options,
        f"-javaagent:{program}/agent/opensearch-agent.jar",
        f"-Djava.io.tmpdir={home}/tmp",
        f"-Dopensearch.path.home={home}",
        f"-Dopensearch.path.conf={home}/config",
        f"--class-path={program}/lib/*",
        "org.opensearch.bootstrap.OpenSearch",
        *node_options(port, data),
    ]
    user = hand_over(home, data)
    # With no variables, JAVA_TOOL_OPTIONS meant for another Java cannot break this one.
    return start_child("The search engine", command, log, {"LANG": "C.UTF-8"}, user, cwd=home)


def node_options(port: int, data: Path) -> list[str]:
    return [
        "-Enetwork.host=127.0.0.1",
        f"-Ehttp.port={port}",
        "-Etransport.port=0",
        "-Ediscovery.type=single-node",
        f"-Epath.data={data}",
        # A laptop's disk is often over 90% full, which would make every index read-only.
        "-Ecluster.routing.allocation.disk.threshold_enabled=false",
    ]


def engine_user() -> pwd.struct_passwd | None:
    """Who runs the engine in our place. It refuses to run as root."""
    return pwd.getpwnam("nobody") if os.geteuid() == 0 else None


def require_reachable(folder: Path) -> None:
    closed = [p for p in (folder, *folder.parents) if not p.stat().st_mode & stat.S_IXOTH]
    if closed and engine_user():
        raise Invalid(
            "home_unreachable",
            f"The search engine will not run as root, and `nobody` cannot enter {closed[0]}. "
            "Unset ANTHEAP_HOME, set it to a folder that everyone may enter, or do not use root.",
        )


def hand_over(*folders: Path) -> pwd.struct_passwd | None:
    """Gives `folders` and their subfolders to the engine's user, if it has one of its own."""
    if user := engine_user():
        for folder in folders:
            for path in (*folder.iterdir(), folder):
                os.chown(path, user.pw_uid, user.pw_gid, follow_symlinks=False)
    return user


def _lay_out_home(home: Path, program: Path) -> None:
    shutil.rmtree(home, ignore_errors=True)
    for name in ("config", "modules", "plugins", "tmp"):
        (home / name).mkdir(parents=True)
    (home / "config/log4j2.properties").write_text(LOG_TO_CONSOLE)
    for module in MODULES:
        (home / "modules" / module).symlink_to(program / "modules" / module)
