import gzip
import random
import subprocess
import sys
import tracemalloc

import pytest

from service.problems import Invalid
from service.readers import docx, read, source, spreadsheet
from tests.readers import builders

RECORD = '{"title": "Ants"}\n'
MARC = builders.marc("245$aAnts").as_marc()


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0", "unknown format"),
        ("a.xml", b"<svg/>", "unknown format"),
        ("a.txt", bytes(range(32)) * 9, "binary data"),
        ("a.csv", b"", "is empty"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.ris", b"Session expired", "holds no records"),
        ("a.bib", b"Session expired", "holds no records"),
        ("a.pdf", b"<html>Not found</html>", "does not start as a PDF"),
        ("a.pdf", builders.pdf([[(10, "Ants")]])[:-20], "cut short"),
        ("a.docx", builders.docx("")[:-30], "cut short"),
        ("a.jsonl.gz", gzip.compress(RECORD.encode())[:-9], "cut short"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_reported_with_its_reason(entries, name, data, reason):
    with pytest.raises(Invalid, match=reason):
        entries(name, data)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.ris", b"TY  - JOUR\nTI  - Ants\nER  - \nTY  - JOUR\nTI  - An"),
        ("a.json", b'[{"title": "Ants"}, {"title": "An'),
        ("a.mrc", MARC + MARC[:30]),
    ],
)
def test_a_file_cut_short_gives_its_whole_records_first(tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data)
    records = read(path)
    assert next(records).title == "Ants"
    with pytest.raises(Invalid):
        next(records)


def test_bombs_are_refused(entries, monkeypatch):
    monkeypatch.setattr(source, "ALWAYS_UNPACKED", source.MB)
    monkeypatch.setattr(docx, "LARGEST_MARKUP", source.MB)
    monkeypatch.setattr(spreadsheet, "LARGEST_FILE", source.MB)
    monkeypatch.setattr(source, "LARGEST_UNPACKING_RATIO", 5)
    padding = " " * 2 * source.MB
    noise = random.Random(0).randbytes(source.MB).hex()
    for name, data in {
        "a.jsonl.gz": gzip.compress((RECORD + padding).encode()),
        "late.jsonl.gz": gzip.compress(f'{{"text": "{noise}"}}\n'.encode())
        + gzip.compress(padding.encode()) * 9,
        "a.docx": builders.docx(padding),
        "a.xlsx": builders.xlsx([["title"], [padding]]),
    }.items():
        with pytest.raises(Invalid, match=r"unpacked .* past the limit"):
            entries(name, data)


@pytest.mark.parametrize(
    ("name", "head", "record"),
    [
        ("a.jsonl", "", '{"text": "%s"}\n'),
        ("a.csv", "text\n", "%s\n"),
        ("a.ris", "", "TY  - JOUR\nAB  - %s\nER  - \n"),
    ],
)
def test_records_stream(tmp_path, monkeypatch, name, head, record):
    monkeypatch.setattr(source, "ENCODING_SAMPLE", 1000)
    (path := tmp_path / name).write_text(head + record % ("ants " * 4000) * 800)
    next(read(path))  # imports and caches are not the file's
    tracemalloc.start()
    count = sum(1 for _ in read(path))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 800
    assert peak < path.stat().st_size / 2


def test_no_parser_is_imported_until_it_is_needed(pytestconfig):
    code = "import sys, service.readers; print(*sys.modules)"
    loaded = subprocess.check_output(
        [sys.executable, "-c", code], cwd=pytestconfig.rootpath, text=True
    )
    assert {"lxml", "pypdfium2", "chardet", "xopen", "selectolax"}.isdisjoint(loaded.split())
