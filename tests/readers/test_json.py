import bz2
import gzip
import json
import lzma

import pytest

from service.readers import Rejected
from service.records import Record

OBJECTS = [{"id": 1, "title": "Ants"}, {"id": 2, "title": "Cafés"}]
RECORDS = [Record(id="1", title="Ants"), Record(id="2", title="Cafés")]
LINES = "".join(json.dumps(item, ensure_ascii=False) + "\n" for item in OBJECTS)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.jsonl", LINES),
        ("a.jsonl", LINES.encode("utf-16")),
        ("a.json", LINES),
        ("a.jsonl.gz", gzip.compress(LINES.encode(), mtime=0)),
        ("a.JSONL.xz", lzma.compress(LINES.encode())),
        ("a.jsonl.bz2", bz2.compress(LINES.encode())),
        ("a.jsonl", json.dumps(OBJECTS)),
        ("a.json", json.dumps({"title": "Export", "message": {"items": OBJECTS}})),
        ("a.json", json.dumps({"papers": OBJECTS})),
        ("a.json", json.dumps({"hits": {"hits": [{"_source": item} for item in OBJECTS]}})),
        ("a.json", json.dumps({"id": {0: 1, 1: 2}, "title": {0: "Ants", 1: "Cafés"}})),
    ],
    ids=lambda value: value if len(value) < 15 else "",
)
def test_every_wrapping(entries, name, data):
    assert entries(name, data) == RECORDS


def test_text_is_the_abstract_only_when_short_and_alone(entries):
    long = "ants " * 2000 + "end"
    rows = [{"text": "a", "label": 0}, {"text": long}, {"text": "a", "abstract": "b"}]
    assert entries("a.json", json.dumps(rows)) == [
        Record(abstract="a", category="0"),
        Record(content=long),
        Record(abstract="b", content="a"),
    ]


def test_bad_lines_spoil_no_others(entries):
    data = b'{"title": \n\n[1]\n{"title": "caf\xe9"}\n{"title": "Ants", "year": NaN}\n'
    *bad, good = entries("a.jsonl", data)
    assert all(isinstance(entry, Rejected) for entry in bad)
    assert [entry.where for entry in bad] == ["line 1", "line 3", "line 4"]
    assert good == Record(title="Ants")


def test_nested_values(entries):
    open_alex = {
        "display_name": "Ants",
        "authorships": [{"author_position": "first", "author": {"display_name": "Doe, Jane"}}],
        "publication_year": 2019,
        "abstract_inverted_index": {"sort": [1], "Ants": [0], "data": [2]},
    }
    csl = {
        "title": ["Ants"],
        "author": [{"family": "Doe", "given": "Jane"}],
        "issued": {"date-parts": [[2019, 3]]},
        "abstract": "<jats:p>Ants sort data</jats:p>",
    }
    expected = [Record(title="Ants", authors=["Doe, Jane"], year=2019, abstract="Ants sort data")]
    assert entries("a.json", json.dumps(open_alex)) == expected
    assert entries("a.json", json.dumps(csl)) == expected


def test_a_mapped_key_may_be_a_path(entries):
    assert entries("a.jsonl", '{"a": {"b": "Ants"}}', title="a.b") == [Record(title="Ants")]
