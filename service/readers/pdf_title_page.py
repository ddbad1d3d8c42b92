"""The title, authors and year as a PDF's first page prints them."""

import re
from itertools import groupby, islice, takewhile
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c

from service.readers.documents import LONGEST_TITLE
from service.readers.people import is_organisation

LINES_SURVEYED = 80

_LETTER = re.compile(r"[^\W\d_]")
_SECTION = re.compile(r"(\d\.? )?(abstract|introduction|summary|contents)\b|chapter \d", re.I)
_FOOTNOTE_MARKS = re.compile(r"[\d*∗†‡§¶]+")
_WORD = r"(?:[A-ZÀ-ÞĀ-Ž][\w'’.-]*)"
_PERSON = re.compile(rf"{_WORD}(?: (?:{_WORD}|van|von|de[nrl]?|d[aio]s?|l[ae]|bin)){{0,3}} {_WORD}")
_PUBLISHED = re.compile(
    r"(?:©|\(c\)|copyright|published|\rc )[^\n]{0,30}?\b((?:19|20)\d\d)\b", re.IGNORECASE
)
_DATE_LINE = re.compile(r"^(?:\d\d? )?(?:[A-Z][a-z]+ )?(?:\d\d?, )?((?:19|20)\d\d)\s*$", re.M)


class Heading(NamedTuple):
    title: str = ""
    authors: list[str] = []


class _Block(NamedTuple):
    size: float
    lines: list[str]

    @property
    def text(self) -> str:
        return " ".join(self.lines)


def heading(characters: pdfium.PdfTextPage, text: str) -> Heading:
    """The title is the largest type that is not a one-word logo, and the authors follow it."""
    lines = islice(
        (line for line in re.finditer(r"[^\r\n]+", text) if _LETTER.search(line[0])),
        LINES_SURVEYED,
    )
    blocks = [
        _Block(size, [line[0].strip() for line in run])
        for size, run in groupby(lines, key=lambda line: _type_size(characters, line))
    ]
    titles = [block for block in blocks if _could_be_title(block.text)]
    if len(blocks) < 2 or not titles:
        return Heading()
    title = max(titles, key=lambda block: block.size)
    if title.size < max(blocks, key=lambda block: len(block.text)).size:
        return Heading()
    below = blocks[blocks.index(title) + 1 :]
    return Heading(title.text, _people(below[0].lines) if below else [])


def year(text: str) -> int | None:
    found = _PUBLISHED.search(text) or _DATE_LINE.search(text)
    return int(found[1]) if found else None


def _type_size(characters: pdfium.PdfTextPage, line: re.Match[str]) -> float:
    """The median at three of the line's letters, so that no superscript or initial decides."""
    letters = list(islice(_LETTER.finditer(line.string, line.start(), line.end()), 0, 9, 4))
    sizes = [_size_at(characters, letter.start()) for letter in letters[:2]]
    if sizes[0] != sizes[-1]:  # else the third cannot change it
        sizes += [_size_at(characters, letter.start()) for letter in letters[2:]]
    return sorted(sizes)[len(sizes) // 2]


def _size_at(characters: pdfium.PdfTextPage, position: int) -> float:
    page, matrix = characters.raw, pdfium_c.FS_MATRIX()
    index = pdfium_c.FPDFText_GetCharIndexFromTextIndex(page, position)
    pdfium_c.FPDFText_GetMatrix(page, index, matrix)
    # `d` is near 0 for text that runs up the margin, such as arXiv's stamp.
    return round(float(abs(pdfium_c.FPDFText_GetFontSize(page, index) * matrix.d)), 1)


def _could_be_title(text: str) -> bool:
    has_words = " " in text or (not text.isascii() and len(text) > 4)
    return has_words and len(text) <= LONGEST_TITLE and not _SECTION.fullmatch(text)


def _people(lines: list[str]) -> list[str]:
    """The names that the lines open with, up to the first thing that is not a name."""
    joined = _FOOTNOTE_MARKS.sub(",", ", ".join(lines)).removeprefix("by ").removeprefix("By ")
    parts = (" ".join(part.split()) for part in re.split(r"[,;&·]|\band\b", joined))
    return list(
        takewhile(
            lambda part: _PERSON.fullmatch(part) and not is_organisation(part), filter(None, parts)
        )
    )
