"""Runs a command while standard input stays open: `guard.py SECONDS UID:GID COMMAND...`.

The kernel closes that pipe however its owner ends, so not even SIGKILL leaves a server behind.
The command then gets SIGTERM and SECONDS to drain. This file runs as a script and imports nothing
of ours, to stay small.
"""

import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress


def stop_at_end_of_input(child: subprocess.Popen[bytes], grace: float) -> None:
    os.read(0, 1)
    child.terminate()
    threading.Event().wait(grace)
    child.kill()


def main(grace: str, user: str, *command: str) -> int:
    uid, gid = map(int, user.split(":")) if user else (None, None)
    child = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        process_group=0,
        user=uid,
        group=gid,
        extra_groups=[] if user else None,
    )
    signal.signal(signal.SIGTERM, lambda *_: child.terminate())
    threading.Thread(target=stop_at_end_of_input, args=(child, float(grace)), daemon=True).start()
    status = child.wait()
    with suppress(ProcessLookupError, PermissionError):  # macOS gives the latter for zombies
        os.killpg(child.pid, signal.SIGKILL)  # a child that crashed may leave its own children
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
