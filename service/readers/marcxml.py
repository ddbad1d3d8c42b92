"""MARCXML, alone or inside another reply such as SRU's."""

from collections.abc import Iterator

from service.readers import marc_fields, xml
from service.readers.entries import Rejected
from service.readers.source import Source
from service.records import Record


def read(source: Source) -> Iterator[Record | Rejected]:
    records = xml.elements(source, "{http://www.loc.gov/MARC21/slim}record", "record")
    for number, record in enumerate(records, 1):
        yield to_entry(record, f"record {number}")


def to_entry(record: xml.Element, where: str) -> Record | Rejected:
    fields = (
        marc_fields.Field(
            tag, [(part.get("code", ""), xml.text_of(part)) for part in list(field) or [field]]
        )
        for field in record.iter("{*}controlfield", "{*}datafield")
        if (tag := field.get("tag", "")) in marc_fields.TAGS
    )
    return marc_fields.to_entry(record.findtext(".//{*}leader") or "", fields, where)
