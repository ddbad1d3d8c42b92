"""Seeded fuzzing. Readers are called directly, where `read` would report a bug as damage."""

import csv
import io
import json
from contextlib import suppress
from datetime import date

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from service.problems import Invalid
from service.readers import bibtex, delimited, html, json_lines, marc, medline, ris, web_of_science
from service.readers.people import split_names
from service.readers.source import Source
from service.readers.values import year_of
from tests.readers import test_catalogues, test_citations, test_tables

seeded = settings(
    derandomize=True, max_examples=40, deadline=None, database=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
noise = st.text('"{}\\@#$,;=<>&/-\n\t\r \0é9AT', max_size=6)
json_values = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | noise,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["name", "family", "x"]), inner)
    ),
    max_leaves=5,
)
keys = st.sampled_from(
    ["id", "title", "authors", "year", "type", "keywords", "url", "text", "data"]
)


def assert_indexable_or_refused(reader, path):
    with suppress(Invalid):
        for entry in reader.read(Source(path)):
            assert msgspec.json.decode(msgspec.json.encode(entry), type=type(entry)) == entry


@pytest.mark.parametrize(
    ("reader", "sample"),
    [
        (ris, test_citations.RIS.encode()),
        (medline, test_citations.MEDLINE.encode()),
        (web_of_science, test_citations.WEB_OF_SCIENCE.encode()),
        (bibtex, test_citations.BIBTEX.encode()),
        (delimited, test_tables.CLEAN.encode() * 2),
        (marc, test_catalogues.BOOK.as_marc()),
        (html, b"<title>A</title><meta name=author content=B><nav><a href=x>C</a></nav><b>D</b>"),
    ],
    ids=["ris", "medline", "web of science", "bibtex", "csv", "marc", "html"],
)
@seeded
@given(edits=st.lists(st.tuples(st.integers(0, 400), st.integers(0, 9), noise), max_size=4))
def test_a_damaged_file_never_crashes_its_reader(tmp_path, reader, sample, edits):
    for position, length, text in edits:
        position %= len(sample) + 1
        sample = sample[:position] + text.encode() + sample[position + length :]
    (path := tmp_path / "file").write_bytes(sample)
    assert_indexable_or_refused(reader, path)


@seeded
@given(value=st.dictionaries(keys, json_values))
def test_any_json_object_is_read_or_refused(tmp_path, value):
    (path := tmp_path / "file").write_text(json.dumps({"abstract": "Ants"} | value))
    assert_indexable_or_refused(json_lines, path)


@seeded
@given(cells=st.lists(st.text('a",;|\t\n ', max_size=8)), separator=st.sampled_from(",;\t|"))
def test_a_written_table_reads_back(entries, cells, separator):
    texts = [f"<{cell}>" for cell in cells]
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([["id", "content"], *enumerate(texts)])
    assert [record.content for record in entries("a.csv", table.getvalue())] == texts


@seeded
@given(
    day=st.dates(date(1000, 1, 1), date(2099, 12, 31)),
    spelling=st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%B %d, %Y", "%Y%m%d"]),
)
def test_a_written_date_reads_back(day, spelling):
    assert year_of(day.strftime(spelling)) == day.year


@seeded
@given(
    names=st.lists(st.sampled_from(["Doe, J.", "Li, Wei", "van Dam, K. L.", "O'Hara, É."])),
    separator=st.sampled_from(["; ", "||", " and ", ", ", "\n"]),
)
def test_a_written_author_list_reads_back(names, separator):
    assert split_names(separator.join(names)) == names
