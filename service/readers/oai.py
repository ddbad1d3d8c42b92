"""OAI-PMH replies, saved or just harvested, with Dublin Core or MARCXML inside."""

from collections.abc import Iterator

from service.problems import Invalid
from service.readers import columns, marcxml, xml
from service.readers.entries import Deletion, Entry
from service.readers.kinds import KINDS, kind_of
from service.readers.source import Source
from service.readers.values import year_of
from service.records import Record

DUBLIN_CORE = {
    "title": ["title", "alternative"],
    "authors": ["creator", "contributor"],
    "year": ["issued", "date", "created"],
    "type": ["type"],
    "headings": ["subject"],
    "url": ["identifier"],
    "doi": ["doi"],
    "abstract": ["abstract", "description"],
}


def read(source: Source) -> Iterator[Entry]:
    for element in xml.elements(source, "{*}record", "{*}dc", "{*}error"):
        if xml.name_of(element) != "error":
            yield to_entry(element)
        elif (code := element.get("code")) != "noRecordsMatch":
            reason = f"{code} {xml.text_of(element)}".strip()
            raise Invalid("oai_error", f"holds an OAI-PMH error, not records: {reason}")


def to_entry(record: xml.Element) -> Entry:
    """One `<record>` element of a reply."""
    identifier = (record.findtext("{*}header/{*}identifier") or "").strip()
    if record.find("{*}header[@status='deleted']") is not None:
        return Deletion(identifier)
    where = identifier or f"line {record.sourceline}"
    metadata = next(record.iterfind("{*}metadata"), record)
    if (marc := metadata.find(".//{*}datafield/..")) is not None:
        entry = marcxml.to_entry(marc, where)
    else:
        entry = columns.to_entry(_dublin_core(metadata), DUBLIN_CORE, where)
    if isinstance(entry, Record):
        entry.id = identifier or entry.id
    return entry


def _dublin_core(metadata: xml.Element) -> dict[str, list[str]]:
    row = xml.texts_by_name(metadata)
    # The dates of deposit and embargo are not told apart from that of publication, but come later.
    row["date"] = sorted(row.get("date", []), key=lambda date: year_of(date) or 9999)
    row["type"] = sorted(row.get("type", []), key=lambda name: kind_of(name) not in KINDS)
    row["doi"] = [text for text in row.get("identifier", []) if text.startswith(("10.", "doi:"))]
    return row
