"""BibTeX and BibLaTeX, parsed an entry at a time so that a broken one spoils no other."""

import logging
import re
from collections.abc import Iterator, Mapping

from bibtexparser import model
from bibtexparser.middlewares.names import split_multiple_persons_names
from bibtexparser.splitter import Splitter
from pylatexenc.latex2text import LatexNodes2Text

from service.problems import Invalid
from service.readers.columns import to_entry
from service.readers.entries import Entry, Rejected
from service.readers.source import LARGEST_TEXT, MB, Source, too_large

FIELDS = {
    "id": ["citation key"],
    "title": ["title", "booktitle"],
    "authors": ["author", "editor"],
    "year": ["year", "date"],
    "type": ["entry type"],
    "keywords": ["author_keywords", "keywords", "keyword", "keywords-plus"],
    "url": ["url", "howpublished"],
    "doi": ["doi"],
    "abstract": ["abstract"],
}
_FIELDS_IN_USE = {name for names in FIELDS.values() for name in names}
_BLOCK_START = re.compile(r"\s*@\w+\s*[{(]")
_CONCATENATION = re.compile(r'("[^"]*"|\{[^{}]*\}|\w+)(\s*#\s*("[^"]*"|\{[^{}]*\}|\w+))+')
_LATEX = LatexNodes2Text()

for library in "bibtexparser", "pylatexenc":  # what they warn of is reported as a rejected entry
    logging.getLogger(library).setLevel(logging.CRITICAL)


def read(source: Source) -> Iterator[Entry]:
    macros: dict[str, str] = {}
    for where, text in _chunks(source):
        for block in Splitter(text).split().blocks:
            if isinstance(block, model.DuplicateFieldKeyBlock | model.DuplicateBlockKeyBlock):
                block = block.ignore_error_block or block
            if isinstance(block, model.String):
                macros[block.key.lower()] = _expanded(block.value, macros)
            elif isinstance(block, model.Entry):
                yield to_entry(_row(block, macros), FIELDS, where)
            elif isinstance(block, model.ParsingFailedBlock):
                yield Rejected(where, "is not valid BibTeX: check its braces, quotes and commas")


def _chunks(source: Source) -> Iterator[tuple[str, str]]:
    lines: list[str] = []
    where, size = "", 0
    for number, line in enumerate(source.lines(), 1):
        if _BLOCK_START.match(line):
            if where:
                yield where, "".join(lines)
            lines, where, size = [], f"line {number}", 0
        if line.strip() and not line.lstrip().startswith("%"):
            lines.append(line)
        if (size := size + len(line)) > LARGEST_TEXT:
            raise too_large("an entry", LARGEST_TEXT)
    if where:
        yield where, "".join(lines)
    elif lines:
        raise Invalid("no_records", "holds no records: no line starts as @article{ does")


def _row(entry: model.Entry, macros: Mapping[str, str]) -> dict[str, str | list[str]]:
    row: dict[str, str | list[str]] = {"citation key": entry.key, "entry type": entry.entry_type}
    for field in entry.fields:
        if (name := field.key.lower()) not in _FIELDS_IN_USE:
            continue
        value = " ".join(_expanded(field.value, macros).split())
        if name in FIELDS["authors"]:
            people = split_multiple_persons_names(value)
            row[name] = [_plain(person) for person in people if person != "others"]
        elif name in FIELDS["url"] + FIELDS["doi"]:
            row[name] = re.sub(r"\\url|[\\{}]", "", value)
        else:
            row[name] = _plain(value)
    return row


def _expanded(value: str, macros: Mapping[str, str]) -> str:
    """A value without its delimiters, with @string macros and # resolved."""
    value = value.strip()
    if _CONCATENATION.fullmatch(value):
        pieces = re.findall(r'"[^"]*"|\{[^{}]*\}|\w+', value)
        parts = [_expanded(piece, macros) for piece in pieces]
        if sum(map(len, parts)) > MB:  # macros made of macros can double at each step
            raise too_large("a value joined with #", MB)
        return "".join(parts)
    return value[1:-1] if value.startswith(("{", '"')) else macros.get(value.lower(), value)


def _plain(latex: str) -> str:
    if not re.search(r"[\\$~]|--|``", latex):  # pylatexenc takes a millisecond for an abstract
        return latex.replace("{", "").replace("}", "")
    # Exports leave these unescaped; to LaTeX, the rest of the text would be a comment or a formula.
    literal = "%&#$" if latex.count("$") % 2 else "%&#"
    return str(_LATEX.latex_to_text(re.sub(rf"(?<!\\)([{literal}])", r"\\\1", latex)))
