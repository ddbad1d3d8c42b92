"""What the fields of a MARC bibliographic record mean, in either of its encodings."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from service.readers import columns
from service.readers.entries import Rejected
from service.records import Record


class Field(NamedTuple):
    tag: str
    subfields: list[tuple[str, str]]  # a control field has one, with the code ""


# For each role, its tags and their subfield codes.
MARC_21 = {
    "id": {"001": ""},
    "title": {"245": "abknp", "240": "a", "130": "a"},
    "authors": {"100": "a", "110": "ab", "111": "a", "700": "a", "710": "ab", "711": "a"},
    "year": {"264": "c", "260": "c"},
    "headings": dict.fromkeys(("600", "610", "611", "630", "650", "651", "653"), "abtvxyz"),
    "url": {"856": "u"},
    "abstract": {"520": "ab"},
    "content": {"505": "at"},
    "thesis note": {"502": "abc"},
    "fixed data": {"008": ""},
}
# Union catalogues mix in records of this other dialect, whose title is in 200.
UNIMARC = MARC_21 | {
    "title": {"200": "ae"},
    "authors": dict.fromkeys(("700", "701", "702", "710", "711"), "ab"),
    "year": {"210": "d", "214": "d"},
    "headings": dict.fromkeys(("600", "601", "606", "607", "610"), "abjxyz"),
    "abstract": {"330": "a"},
    "content": {"327": "a"},
    "thesis note": {"328": "abc"},
}
TAGS = {tag for dialect in (MARC_21, UNIMARC) for tags in dialect.values() for tag in tags}
KIND_BY_RECORD_TYPE = {
    "c": "score", "d": "score", "e": "map", "f": "map", "g": "video", "i": "audio", "j": "audio",
    "k": "image", "m": "software", "o": "other", "p": "other", "r": "other", "t": "manuscript",
}  # fmt: skip
KIND_BY_LEVEL = {"a": "article", "b": "article", "s": "journal"}
ELECTRONIC_FORMS = ("o", "q", "s")
_LAYOUT = {role: [role] for role in (*MARC_21, "type")}
_CLOSING_STOP = re.compile(r"(?<!\b\w)(?<!\.)\.$")  # not an initial's or an ellipsis


def to_entry(leader: str, fields: Iterable[Field], where: str) -> Record | Rejected:
    by_tag: dict[str, list[Field]] = {}
    for field in fields:
        # An added entry with a title names another work, not a maker of this one.
        if not (field.tag.startswith("7") and "t" in dict(field.subfields)):
            by_tag.setdefault(field.tag, []).append(field)
    dialect = UNIMARC if "200" in by_tag and "245" not in by_tag else MARC_21
    parts = {
        role: [
            [text for code, text in field.subfields if code in codes]
            for tag, codes in tags.items()
            for field in by_tag.get(tag, ())
        ]
        for role, tags in dialect.items()
    }
    row = {role: [" ".join(field) for field in found] for role, found in parts.items()}
    fixed = "".join(row["fixed data"])
    row |= {
        "title": [_trimmed(title) for title in row["title"] if title],
        "authors": list(dict.fromkeys(", ".join(map(_trimmed, name)) for name in parts["authors"])),
        "year": [fixed[7:11], *row["year"]],
        "type": ["thesis" if row["thesis note"] else _kind(leader, fixed)],
        "headings": [" -- ".join(map(_trimmed, heading)) for heading in parts["headings"]],
    }
    return columns.to_entry(row, _LAYOUT, where)


def _kind(leader: str, fixed: str) -> str:
    book = "ebook" if fixed[23:24] in ELECTRONIC_FORMS else "book"
    return KIND_BY_RECORD_TYPE.get(leader[6:7]) or KIND_BY_LEVEL.get(leader[7:8], book)


def _trimmed(text: str) -> str:
    """Cataloguers end a subfield with the mark that leads into the next."""
    return _CLOSING_STOP.sub("", text.strip().rstrip(" /:;,="))
