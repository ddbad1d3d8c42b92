"""Lists the files under some paths, and tells which of them are new, changed or merely moved."""

import hashlib
import os
import re
import stat
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from msgspec.structs import replace

from service.ingest.documents import ORIGIN_KEY_LENGTH, short_hash
from service.ingest.ledger import FileState
from service.ingest.report import Report


class Found(NamedTuple):
    path: Path  # as the user gave it
    uri: str  # the same from any working directory
    size: int
    stamp: str


def find_files(paths: Iterable[Path], report: Report) -> list[Found]:
    """Folders are read in natural order, without their hidden files."""
    visited: set[Path] = set()

    def visit(path: Path) -> Iterator[Found]:
        try:
            status, real = path.stat(), path.resolve()
            if real in visited:
                return
            visited.add(real)
            if stat.S_ISDIR(status.st_mode):
                for child in sorted(path.iterdir(), key=_natural):
                    if not child.name.startswith("."):
                        yield from visit(child)
            elif stat.S_ISREG(status.st_mode):
                stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
                yield Found(path, real.as_uri(), status.st_size, stamp)
            else:
                report.fail(str(path), "not a regular file")
        except OSError as error:
            report.fail(str(path), f"cannot be read: {error.strerror}")

    return [file for path in paths for file in visit(path)]


def path_of(state: FileState) -> Path:
    return Path(os.fsdecode(unquote_to_bytes(state.uri.removeprefix("file://"))))


def is_gone(state: FileState) -> bool:
    """A file that we are not allowed to look at is not gone."""
    try:
        path_of(state).stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def states_under(states: Iterable[FileState], paths: Iterable[Path]) -> list[FileState]:
    folders = tuple(path.resolve().as_uri().rstrip("/") + "/" for path in paths)
    return [state for state in states if f"{state.uri}/".startswith(folders)]


class KnownFiles:
    def __init__(self, states: Iterable[FileState]) -> None:
        self.by_uri = {state.uri: state for state in states}
        self._keys = {state.key for state in self.by_uri.values()}
        self._by_digest = defaultdict(list)
        for state in self.by_uri.values():
            self._by_digest[state.digest].append(state)

    def recognise(self, file: Found) -> tuple[FileState | None, FileState]:
        """The file's state when it was last seen, here or elsewhere, and its state now."""
        before = self.by_uri.get(file.uri)
        if before and before.stamp == file.stamp:
            return before, before
        with file.path.open("rb") as data:
            digest = hashlib.file_digest(data, "sha256").hexdigest()
        before = before or self._take_moved(digest)
        if before is None:
            return None, FileState(self._new_key(file.uri), file.uri, file.stamp, digest)
        read_with = before.read_with if digest == before.digest else ""
        now = replace(before, uri=file.uri, stamp=file.stamp, digest=digest, read_with=read_with)
        return before, now

    def _take_moved(self, digest: str) -> FileState | None:
        moved = next(filter(is_gone, self._by_digest.get(digest, [])), None)
        if moved:
            self._by_digest[digest].remove(moved)
            del self.by_uri[moved.uri]
        return moved

    def _new_key(self, uri: str) -> str:
        key = short_hash(uri, ORIGIN_KEY_LENGTH)
        while key in self._keys:  # a file that moved away from this path took the key along
            key = short_hash(key, ORIGIN_KEY_LENGTH)
        self._keys.add(key)
        return key


def _natural(path: Path) -> list[str | int]:
    """Puts page2 before page10: a later page may delete a record of an earlier one."""
    parts = re.split(r"(\d+)", path.name)
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]
