"""MEDLINE tagged text, which PubMed saves as .nbib and .txt."""

from collections.abc import Iterator

from service.readers import tagged
from service.readers.columns import to_entry
from service.readers.entries import Entry
from service.readers.source import Source

TAGS = {
    "pmid": ["PMID"],
    "doi": ["doi"],
    "title": ["TI", "BTI", "TT"],
    "authors": ["FAU", "AU", "CN", "FED"],
    "year": ["DP", "DEP"],
    "type": ["PT"],
    "headings": ["OT", "MH"],
    "abstract": ["AB", "OAB"],
}


def read(source: Source) -> Iterator[Entry]:
    for where, tags in tagged.records(source, r"(?=[A-Z\s]{4}[-–])([A-Z]{2,4})\s*[-–]", "PMID"):
        row = tagged.row_of(tags)
        row["doi"] = [id for id in row.get("LID", []) + row.get("AID", []) if id.endswith("[doi]")]
        # In "*Fossils/anatomy", a star marks a main topic and a slash starts a qualifier.
        row["MH"] = [heading.partition("/")[0].lstrip("*") for heading in row.get("MH", [])]
        # Types are in alphabetical order, so "Comparative Study" precedes the one that matters.
        row["PT"] = sorted(row.get("PT", []), key=lambda name: name != "Journal Article")
        yield to_entry(row, TAGS, where)
