"""EPUB 2 and 3: the package's Dublin Core, and its chapters in reading order."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from msgspec.structs import replace

from service.readers import archives, html, xml
from service.readers.columns import to_record
from service.readers.documents import finished, real_authors
from service.readers.source import LARGEST_TEXT, Source, encoding_of, locked
from service.records import Record

METADATA = {
    "title": ["title"],
    "year": ["date"],
    "headings": ["subject"],
    "url": ["identifier", "source"],
    "abstract": ["description"],
}
ENCRYPTION = "META-INF/encryption.xml"
# To an HTML parser, XHTML's <title/> is a start tag that swallows the chapter.
_EMPTY_RAW_TEXT = re.compile(r"<(title|script|style|iframe|textarea)\b[^<>]*/>")


def read(source: Source) -> Iterator[Record]:
    with archives.open_archive(source) as archive:
        path = (
            _member(archive, "META-INF/container.xml")
            .findall(".//{*}rootfile")[0]
            .attrib["full-path"]
        )
        package = _member(archive, path)
        names = _chapter_names(package, posixpath.dirname(path))
        if ENCRYPTION in archive.namelist():  # fonts alone may be encrypted in an open book
            references = _member(archive, ENCRYPTION).iter("{*}CipherReference")
            if any(unquote(reference.get("URI", "")) in names for reference in references):
                raise locked()
        content = "\n\n".join(map(_chapter_text, archives.unpack(archive, names, LARGEST_TEXT)))
    metadata = xml.texts_by_name(package.findall("{*}metadata")[0])
    authors = real_authors(metadata.get("creator", []))
    yield finished(
        replace(to_record(metadata, METADATA), authors=authors, type="ebook", content=content),
        source,
    )


def _member(archive: ZipFile, name: str) -> xml.Element:
    return xml.parse(*archives.unpack(archive, [name], LARGEST_TEXT))


def _chapter_names(package: xml.Element, folder: str) -> list[str]:
    pages = {
        item.get("id"): posixpath.normpath(posixpath.join(folder, unquote(item.get("href", ""))))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "")
    }
    spine = (reference.get("idref") for reference in package.iter("{*}itemref"))
    return [pages[id] for id in spine if id in pages]


def _chapter_text(data: bytes) -> str:
    return html.parse(_EMPTY_RAW_TEXT.sub("", data.decode(encoding_of(data), "replace"))).content
