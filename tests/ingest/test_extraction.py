import multiprocessing
import os
import threading

from service.ingest.extraction import Task, extract
from tests.ingest.support import write


def entries_of(*paths, seconds=30):
    entries = {}
    for path, chunk in extract((path, Task(path, "key", {}, seconds)) for path in paths):
        entries.setdefault(path, []).extend(chunk.entries)
    return entries


def never_ending(path):
    os.mkfifo(path)
    return path


def test_a_reader_that_hangs_is_stopped(tmp_path):
    stuck, good = never_ending(tmp_path / "stuck.jsonl"), write(tmp_path / "a.jsonl", ("1", "Ants"))
    entries = entries_of(stuck, good, seconds=1.5)
    assert "took more than 1.5 seconds" in entries[stuck][0].reason
    assert entries[good][0].key == "1"


def test_a_reader_that_dies_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 1)
    fatal, good = never_ending(tmp_path / "fatal.jsonl"), write(tmp_path / "a.jsonl", ("1", "Ants"))
    others = set(multiprocessing.active_children())

    def kill_its_reader():
        with fatal.open("w"):  # returns once the reader has opened the other end
            [reader] = set(multiprocessing.active_children()) - others
            reader.kill()
            multiprocessing.connection.wait([reader.sentinel])

    threading.Thread(target=kill_its_reader, daemon=True).start()
    entries = entries_of(fatal, good)
    assert entries[fatal][0].reason == "crashed its reader (exit code -9)"
    assert entries[good][0].key == "1"


def test_files_come_in_order_however_long_each_takes(tmp_path):
    sizes = [5000, *[1] * 70]
    paths = [write(tmp_path / f"{n}.jsonl", *[(1, "Ants")] * size) for n, size in enumerate(sizes)]
    entries = entries_of(*paths)
    assert list(entries) == paths and list(map(len, entries.values())) == sizes


def test_a_long_file_streams_and_can_be_abandoned(tmp_path):
    path = write(tmp_path / "a.jsonl", *[{"title": "Ants", "text": "ant " * 1000}] * 2000)
    others = set(multiprocessing.active_children())
    chunks = extract([(path, Task(path, "key", {}, 30))])
    _, first = next(chunks)
    assert 0 < len(first.entries) < 200 and not first.is_last
    chunks.close()
    assert set(multiprocessing.active_children()) == others
