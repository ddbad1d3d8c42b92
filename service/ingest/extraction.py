"""Reads files on all cores, in processes that may crash or hang without harming the run."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from queue import Full, Queue, SimpleQueue
from typing import NamedTuple, TypeVar

import psutil

from service.ingest.documents import Document, Prepared, prepare
from service.problems import Problem
from service.readers import Rejected, format_of, read

MAX_SECONDS = 120  # for one document, or between two records of a longer file
CHUNK_BYTES = 500_000
CHUNKS_AHEAD = 4  # of one file
FILES_AHEAD = 32  # for each process, so that one slow file does not idle the others

Tag = TypeVar("Tag")


class Task(NamedTuple):
    path: Path
    key: str  # the id of the file's document, if it is one
    mapping: Mapping[str, str]
    seconds: float


class Chunk(NamedTuple):
    entries: list[Prepared]
    position: int = 0  # bytes of the file that have been read, where the system tells
    is_last: bool = False


def extract(tasks: Iterable[tuple[Tag, Task]]) -> Generator[tuple[Tag, Chunk]]:
    """Each task's chunks, in the order of the tasks, so that ids never depend on timing.

    A file that cannot be read ends in a `Rejected` with no place.
    """
    todo: SimpleQueue[tuple[Task, Queue[Chunk]] | None] = SimpleQueue()
    readers = [_Supervisor(todo) for _ in range(os.cpu_count() or 1)]
    window: deque[tuple[Tag, Queue[Chunk]]] = deque()

    def drain(down_to: int) -> Iterator[tuple[Tag, Chunk]]:
        while len(window) > down_to:
            tag, chunks = window[0]
            yield tag, (chunk := chunks.get())
            if chunk.is_last:
                window.popleft()

    try:
        for tag, task in tasks:
            chunks: Queue[Chunk] = Queue(CHUNKS_AHEAD)
            window.append((tag, chunks))
            todo.put((task, chunks))
            yield from drain(FILES_AHEAD * len(readers))
        yield from drain(0)
    finally:
        for reader in readers:
            reader.stop()
            todo.put(None)
        for reader in readers:
            reader.join()


class _Supervisor(threading.Thread):
    """Feeds one reading process, and replaces it when it dies."""

    def __init__(self, todo: "SimpleQueue[tuple[Task, Queue[Chunk]] | None]") -> None:
        super().__init__(daemon=True)
        self._todo = todo
        self._stopping = threading.Event()
        self._process: multiprocessing.context.SpawnProcess | None = None
        self.start()

    def stop(self) -> None:
        self._stopping.set()

    def run(self) -> None:
        while (job := self._todo.get()) and not self._stopping.is_set():
            task, chunks = job
            for chunk in self._read(task):
                while not self._stopping.is_set():
                    with suppress(Full):
                        chunks.put(chunk, timeout=0.1)
                        break
        self._end_process()

    def _read(self, task: Task) -> Iterator[Chunk]:
        try:
            if self._process is None:
                self._start_process()
            self._pipe.send(task)
            while not self._stopping.is_set():
                if self._pipe.poll(0.1):
                    yield (chunk := self._pipe.recv())
                    if chunk.is_last:
                        return
        except (EOFError, OSError) as error:
            code = self._end_process()
            if code == -signal.SIGALRM:
                reason = f"took more than {task.seconds:g} seconds to read; see --max-seconds"
            else:
                reason = f"crashed its reader ({error if code is None else f'exit code {code}'})"
            yield Chunk([Rejected("", reason)], is_last=True)

    def _start_process(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        with theirs:
            process.start()
        self._process = process

    def _end_process(self) -> int | None:
        process, self._process = self._process, None
        if process is None:
            return None
        self._pipe.close()
        process.kill()
        process.join()
        return process.exitcode


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    with suppress(EOFError, OSError):  # the parent is gone
        while True:
            for chunk in _chunks(pipe.recv()):
                signal.setitimer(signal.ITIMER_REAL, 0)  # waiting for the engine is not reading
                pipe.send(chunk)


def _chunks(task: Task) -> Iterator[Chunk]:
    entries, size = [], 0
    # Unhandled, SIGALRM ends the process even inside a C library, and with no parent left to do it.
    signal.setitimer(signal.ITIMER_REAL, task.seconds)
    for entry in _entries(task):
        entries.append(entry)
        size += 200 + (len(entry.fields) if isinstance(entry, Document) else 0)
        if size >= CHUNK_BYTES:
            yield Chunk(entries, _position(task.path))
            entries, size = [], 0
        signal.setitimer(signal.ITIMER_REAL, task.seconds)
    yield Chunk(entries, is_last=True)


def _entries(task: Task) -> Iterator[Prepared]:
    try:
        kind, entry = format_of(task.path), None
        for entry in prepare(read(task.path, task.mapping)):
            if kind.is_document and isinstance(entry, Document):
                entry = entry._replace(key=task.key)
            yield entry
        if entry is None and kind.module != "oai":  # where "no records match" is a proper answer
            yield Rejected("", "holds no records")
    except Problem as problem:
        yield Rejected("", problem.message)
    except Exception as error:  # a parser may fail in any way on a damaged file
        yield Rejected("", f"cannot be read: {type(error).__name__}: {error}")


def _position(path: Path) -> int:
    real = str(path.resolve())
    files = psutil.Process().open_files()
    return max((getattr(file, "position", 0) for file in files if file.path == real), default=0)
