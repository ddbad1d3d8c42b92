"""Small files in the binary formats."""

import io
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

import pymarc

OFFICE = "http://schemas.openxmlformats.org"
RELATION = f"{OFFICE}/officeDocument/2006/relationships"


def zipped(members):
    stream = io.BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def relationships(kind, targets):
    links = (
        f'<Relationship Id="r{n}" Type="{RELATION}/{kind}" Target="{target}"/>'
        for n, target in enumerate(targets)
    )
    namespace = f"{OFFICE}/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(links)}</Relationships>'


def pdf(pages, **properties):
    """Each page is a list of (type size, line)."""
    info = "".join(f"/{key}({value})" for key, value in properties.items())
    kids = " ".join(f"{5 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",  # in its encoding, \256 is "fi"
        f"<<{info}>>",
    ]
    for lines in pages:
        shown = "".join(f"/F {size} Tf 0 -{size + 2} Td({line})Tj " for size, line in lines)
        stream = f"BT 50 750 Td {shown}ET"
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    body = "".join(f"{n} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R/Info 4 0 R>>\n%%EOF\n".encode()


def docx(body, properties="", styles="", notes=""):
    def part(xml):
        return f'<w:part xmlns:w="{OFFICE}/wordprocessingml/2006/main">{xml}</w:part>'

    return zipped(
        {
            "_rels/.rels": relationships("officeDocument", ["word/document.xml"]),
            "word/document.xml": part(body),
            "word/styles.xml": part(styles),
            "word/footnotes.xml": part(notes),
            "docProps/core.xml": f"<core>{properties}</core>",
        }
    )


def epub(metadata, chapters, extra=()):
    items = [
        f'<item id="c{n}" href="ch%20{n}.xhtml" media-type="application/xhtml+xml"/>'
        for n in range(len(chapters))
    ]
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    package = (
        f"<package><metadata>{metadata}</metadata>"
        f"<manifest>{''.join(reversed(items))}</manifest><spine>{spine}</spine></package>"
    )
    pages = {
        f"book/ch {n}.xhtml": f"<html><head><title/></head><body>{text}</body></html>"
        for n, text in enumerate(chapters)
    }
    container = '<container><rootfile full-path="book/package.opf"/></container>'
    return zipped(
        {"META-INF/container.xml": container, "book/package.opf": package} | pages | dict(extra)
    )


def xlsx(*sheets):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    def sheet(rows):
        data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        return f"<worksheet><sheetData>{data}</sheetData></worksheet>"

    names = [f"worksheets/sheet{n}.xml" for n in range(len(sheets))]
    listed = "".join(f'<sheet name="S{n}" r:id="r{n}"/>' for n in range(len(sheets)))
    workbook = f'<workbook xmlns:r="{RELATION}"><sheets>{listed}</sheets></workbook>'
    return zipped(
        {
            "_rels/.rels": relationships("officeDocument", ["xl/workbook.xml"]),
            "xl/workbook.xml": workbook,
            "xl/_rels/workbook.xml.rels": relationships("worksheet", names),
        }
        | {f"xl/{name}": sheet(rows) for name, rows in zip(names, sheets, strict=True)}
    )


def marc(*fields):
    """Each field is written as "245$aTitle$bSubtitle", or "001" and its data."""
    record = pymarc.Record(leader="00000nam a2200000 a 4500")
    for field in fields:
        data, *parts = field[3:].split("$")
        subfields = [pymarc.Subfield(part[0], part[1:]) for part in parts]
        record.add_field(pymarc.Field(field[:3], [" ", " "], subfields, data))
    return record
