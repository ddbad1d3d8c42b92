"""Word documents: the body with its tables and text boxes, then the notes."""

from collections.abc import Iterator

from service.readers import archives, xml
from service.readers.documents import finished, real_authors, real_title
from service.readers.source import LARGEST_TEXT, Source
from service.readers.values import distinct, prose, split_keywords, year_of
from service.records import Record

LARGEST_MARKUP = 2 * LARGEST_TEXT
NOTES = ("word/footnotes.xml", "word/endnotes.xml")
CHARACTERS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_RUN_CONTENT = [f"{{*}}{name}" for name in ("t", *CHARACTERS)]


def read(source: Source) -> Iterator[Record]:
    with archives.open_archive(source) as archive:
        links = xml.parse(*archives.unpack(archive, ["_rels/.rels"], LARGEST_MARKUP))
        [body] = (
            link.get("Target", "").lstrip("/")
            for link in links
            if link.get("Type", "").endswith("/officeDocument")
        )
        optional = {*NOTES, "word/styles.xml", "docProps/core.xml"}.intersection(archive.namelist())
        names = [body, *optional]
        parts = dict(
            zip(names, map(xml.parse, archives.unpack(archive, names, LARGEST_MARKUP)), strict=True)
        )
    paragraphs = [
        found for name in (body, *NOTES) if name in parts for found in _paragraphs(parts[name])
    ]
    style_names = _style_names(parts.get("word/styles.xml"))
    properties = (
        xml.texts_by_name(parts["docProps/core.xml"]) if "docProps/core.xml" in parts else {}
    )

    def styled(name: str) -> list[str]:
        return [text for style, text in paragraphs if style_names.get(style, style).lower() == name]

    def stated(name: str) -> str:
        return properties.get(name, [""])[0]

    record = Record(
        title=next(iter(styled("title")), "") or real_title(stated("title")),
        authors=real_authors(styled("author") or [stated("creator")]),
        year=year_of(" ".join(styled("date"))) or year_of(stated("created")),
        subjects=distinct(split_keywords(stated("keywords"))),
        abstract=prose("\n".join(styled("abstract"))),
        content="\n".join(text for _, text in paragraphs),
    )
    yield finished(record, source)


def _paragraphs(part: xml.Element) -> Iterator[tuple[str, str]]:
    """The style and text of each paragraph."""
    for copy in list(part.iter("{*}Fallback", "{*}moveFrom")):  # text that also stands elsewhere
        copy.clear()
    for paragraph in part.iter("{*}p"):
        pieces = list(paragraph.iter(*_RUN_CONTENT, "{*}p"))[1:]
        text = "".join(
            CHARACTERS.get(xml.name_of(piece), " " if piece.text is None else piece.text)
            for piece in pieces
        ).strip()
        if text and next(paragraph.iterancestors("{*}p"), None) is None:  # else its parent has it
            yield _attribute(paragraph.find("{*}pPr/{*}pStyle"), "val"), text


def _style_names(styles: xml.Element | None) -> dict[str, str]:
    """A style's id is in the writer's language, but its name is in English."""
    found = () if styles is None else styles.iter("{*}style")
    return {
        _attribute(style, "styleId"): _attribute(style.find("{*}name"), "val") for style in found
    }


def _attribute(element: xml.Element | None, name: str) -> str:
    pairs = () if element is None else element.items()
    return next((value for key, value in pairs if key.endswith("}" + name)), "")
