"""Installs a program from conda-forge, once, into a folder of its own."""

import asyncio
import fcntl
import os
import shutil
import sys
from pathlib import Path

from service.problems import Unavailable
from service.settings import Settings

CHANNEL = "conda-forge"
OPENSEARCH = "opensearch=3.5"
REDIS = "redis-server=8"


def stack_home(settings: Settings) -> Path:
    # The engine runs as `nobody` when root starts it, and `nobody` cannot enter root's home.
    if os.geteuid() == 0 and "home" not in settings.model_fields_set:
        return Path("/var/lib/antheap")
    return settings.home.expanduser().resolve()


def install(spec: str, home: Path) -> Path:
    """The folder that holds the package `spec`, which is downloaded if it is not there yet."""
    prefix = home / "programs" / spec.replace("=", "-")
    complete = prefix / ".complete"
    if complete.exists():
        return prefix
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with (prefix.parent / f"{prefix.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not complete.exists():
            print(f"Installing {spec} from conda-forge into {prefix}, once.", file=sys.stderr)
            shutil.rmtree(prefix, ignore_errors=True)  # what an interrupted attempt left
            asyncio.run(_download(spec, prefix))
            complete.touch()
    return prefix


async def _download(spec: str, prefix: Path) -> None:
    import rattler  # only the first start pays for this import
    from rattler import exceptions

    cache = prefix / ".downloads"
    client = rattler.Client.default_client()
    try:
        records = await rattler.solve(
            [CHANNEL],
            [spec],
            gateway=rattler.Gateway(cache, client=client),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            records, prefix, cache, client=client, show_progress=sys.stderr.isatty()
        )
    except (exceptions.GatewayError, exceptions.SolverError, exceptions.InstallerError) as error:
        raise Unavailable(
            "install_failed",
            f"Could not install {spec} from conda-forge: {error}\n"
            "Check the network (HTTPS_PROXY is honoured) and that 1.5 GB of disk is free, then "
            "start again. Or set ANTHEAP_ES_URL and ANTHEAP_REDIS_URL to servers of your own.",
        ) from error
    shutil.rmtree(cache)
