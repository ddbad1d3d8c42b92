"""MARC 21 in its transmission format, in UTF-8 or MARC-8."""

import logging
from collections.abc import Iterator
from typing import Any

import pymarc

from service.readers import marc_fields
from service.readers.entries import Rejected
from service.readers.source import MB, Source, damaged
from service.records import Record

END_OF_RECORD = b"\x1d"
MARC8_ESCAPE = b"\x1b"

logging.getLogger("pymarc").setLevel(logging.ERROR)  # it warns of every odd indicator


def read(source: Source) -> Iterator[Record | Rejected]:
    for number, data in enumerate(_records(source), 1):
        where = f"record {number}"
        try:
            record = pymarc.Record(data, to_unicode=False)
            leader = str(record.leader)
            fields = [_decoded(field, leader) for field in record.get_fields(*marc_fields.TAGS)]
        except (pymarc.PymarcException, ValueError, IndexError) as error:
            yield Rejected(where, f"is not valid MARC: {error}")
        else:
            yield marc_fields.to_entry(leader, fields, where)


def _records(source: Source) -> Iterator[bytes]:
    """Split at terminators, where pymarc trusts lengths and so stops at the first wrong one."""
    rest = b""
    with source.binary() as stream:
        while block := stream.read(MB):
            *records, rest = (rest + block).split(END_OF_RECORD)
            yield from (record.lstrip() + END_OF_RECORD for record in records)
            if len(rest) > MB:
                break
    if rest.strip(b"\0\x1a \r\n"):
        raise damaged("a MARC record has no end")


def _decoded(field: Any, leader: str) -> marc_fields.Field:
    """Decoding only the fields in use, and MARC-8 only where it is not ASCII, saves most time."""

    def text(data: bytes) -> str:
        if leader[9] == "a" or (data.isascii() and MARC8_ESCAPE not in data):
            return data.decode(errors="replace")
        return str(pymarc.marc8_to_unicode(data, hide_utf8_warnings=True))

    subfields = [("", field.data)] if field.control_field else field.subfields
    return marc_fields.Field(field.tag, [(code, text(data)) for code, data in subfields])
