"""RIS, as Scopus, Embase, EndNote, Zotero and RefWorks write it."""

from collections.abc import Iterator

from service.readers import tagged
from service.readers.columns import to_entry
from service.readers.entries import Entry
from service.readers.source import Source

TAG_PATTERN = r"(?i) *([A-Z][A-Z\d])(?:\s\s[-–]|\s[-–]\s)"
TAGS = {
    "id": ["ID"],
    "doi": ["DO"],
    "title": ["TI", "T1", "CT", "BT", "ST"],
    "authors": ["AU", "A1", "A2", "ED"],
    "year": ["PY", "Y1", "DA"],
    "type": ["TY"],
    "headings": ["KW"],
    "url": ["UR", "L2", "L1", "LK"],
    "abstract": ["AB", "N2"],
}


def read(source: Source) -> Iterator[Entry]:
    for where, tags in tagged.records(source, TAG_PATTERN, "TY", "ER"):
        yield to_entry(tagged.row_of(tags, one_a_line=("KW", "AU", "A1")), TAGS, where)
