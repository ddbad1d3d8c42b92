"""PDF: the text in the order that it was typeset, which keeps columns apart."""

import re
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from unicodedata import normalize

import pypdfium2 as pdfium
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from service.problems import Invalid
from service.readers import pdf_title_page
from service.readers.documents import finished, real_authors, real_title
from service.readers.source import LARGEST_FILE, LARGEST_TEXT, Source, damaged, locked, too_large
from service.readers.values import distinct, prose, split_keywords, year_of
from service.records import Record

SHORTEST_ABSTRACT = 200  # characters; a shorter Subject property is a citation or a category
LINE_END_HYPHEN = "\ufffe"  # as PDFium reports it
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def read(source: Source) -> Iterator[Record]:
    with closing(_open(source)) as document:
        properties = document.get_metadata_dict()
        title, authors = real_title(properties["Title"]), real_authors([properties["Author"]])
        pages: list[str] = []
        printed, size = pdf_title_page.Heading(), 0
        for page in document:
            with closing(page), closing(page.get_textpage()) as characters:
                text = characters.get_text_range()
                if text.strip():
                    if not pages and not (title and authors):
                        printed = pdf_title_page.heading(characters, text)
                    pages.append(text)
            if (size := size + len(text)) > LARGEST_TEXT:
                raise too_large("the text", LARGEST_TEXT)
    if not pages:
        raise Invalid("no_text", "holds no text, only scanned images: run OCR on it first")
    record = Record(
        title=title or _mended(printed.title),
        # Where the title is junk, the author is mostly whoever ran the program.
        authors=(authors or printed.authors) if title else (printed.authors or authors),
        year=pdf_title_page.year(pages[0]) or year_of(properties["CreationDate"][:10]),
        subjects=distinct(split_keywords(properties["Keywords"])),
        abstract=prose(properties["Subject"])
        if len(properties["Subject"]) >= SHORTEST_ABSTRACT
        else "",
        content=_mended("\n\n".join(pages)),
    )
    yield finished(record, source)


def _open(source: Source) -> pdfium.PdfDocument:
    data = source.whole(LARGEST_FILE)
    if b"%PDF-" not in data[:1024]:
        raise damaged("it does not start as a PDF does")
    if b"%%EOF" not in data[-16_384:]:  # PDFium would read the pages that remain, and say nothing
        raise damaged("the end of the PDF is missing")
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise locked() from error
        raise


def _mended(text: str) -> str:
    """Resolve ligatures and join the words that a line end broke."""
    text = _LIGATURE.sub(lambda ligature: normalize("NFKC", ligature[0]), text)
    pieces = (
        text.replace("\r\n", "\n").replace("\xad\n", "").replace("\xad", "").split(LINE_END_HYPHEN)
    )
    compounds = {_seam(left, right) for left, right in pairwise(text.split("-"))}
    mended = pieces[:1]
    for left, right in pairwise(pieces):
        letters = left[-1:] + right[:1]
        is_one_word = letters.isalpha() and (letters.islower() or (letters + right[1:2]).isupper())
        mended += ("" if is_one_word and _seam(left, right) not in compounds else "-", right)
    return "".join(mended)


def _seam(left: str, right: str) -> tuple[str, str]:
    """The letters either side of a hyphen, enough to tell a compound that is spelled elsewhere."""
    return left[-4:].lower().rpartition(" ")[2], right[:3].lower()
