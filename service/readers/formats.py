"""The table of formats. A new one is a row here and a module with `read(source)`."""

import re
from pathlib import Path
from typing import NamedTuple

from service.problems import Invalid
from service.readers.source import Source, encoding_of, reporting_damage


class Format(NamedTuple):
    name: str
    module: str
    suffixes: str
    signature: str = ""  # a pattern that the start of the file matches
    is_document: bool = False  # the file is one record, not a list of them


_PREAMBLE = r"\s*+(?:.*\n\s*+){0,12}?"  # exports often open with a few lines about the search
_XML = r"\s*<(?s:.{0,4000}?)"
_HTML = r"\s*(<\?.*?>\s*)?(?i:<(!doctype )?html)"
# Header rows: short cells, one of them a title. Prose has commas, so those must come first.
_TAB_HEADER = _PREAMBLE + r"(?=.*\b(TI|(?i:title))\b)([^\t\n]{1,60}\t){3}"
_COMMA_HEADER = r'\s*+(?![{<\[])(?=(.*[\t,;])?"?(TI|(?i:title))"?[\t,;\r\n])(.{0,60}?[\t,;]){2}'

PLAIN_TEXT = Format("plain text", "plain_text", ".txt .text .rst", is_document=True)
FORMATS = (
    Format("PDF", "pdf", ".pdf", "%PDF-", is_document=True),
    Format("Word", "docx", ".docx .docm", is_document=True),
    Format("EPUB", "epub", ".epub", is_document=True),
    Format("OAI-PMH", "oai", "", _XML + r"openarchives\.org/OAI/2\.0/[\"']"),
    Format("MARCXML", "marcxml", ".marcxml", _XML + r"(loc\.gov/MARC21/slim|<leader>)"),
    Format("Dublin Core", "oai", "", _XML + r"openarchives\.org/OAI/2\.0/oai_dc"),
    Format("HTML", "html", ".html .htm .xhtml .shtml", _HTML, is_document=True),
    Format("Markdown", "markdown", ".md .markdown", is_document=True),
    Format("MARC 21", "marc", ".mrc .marc", r"\d{5}[a-z ]{3}.{4}\d{5}.{7}\d{12}"),
    Format("JSON", "json_document", ".json", r'\s*(\[\s*\{\s*"|\{ *\r?\n\s*")'),
    Format("JSON Lines", "json_lines", ".jsonl .ndjson", r'\s*\{ *".*\}\s*\n\s*\{'),
    Format("MEDLINE", "medline", ".nbib .medline", _PREAMBLE + r"PMID- *\d"),
    Format("RIS", "ris", ".ris", _PREAMBLE + r"(?i:TY\s{1,2}- ?\w+)\s*\n"),
    Format("Web of Science", "web_of_science", ".ciw .isi", r"\s*(FN .*\s+VR|PT .\s+[A-Z]{2}) "),
    Format("BibTeX", "bibtex", ".bib .bibtex", r"\s*+(%.*\s+|Scopus\s+EXPORT.*\s+)*+@\w+ *\{"),
    Format("Excel", "spreadsheet", ".xlsx .xlsm .xls .xlsb .ods"),
    Format("CSV", "delimited", ".csv .tsv .tab", f"{_TAB_HEADER}|{_COMMA_HEADER}"),
    PLAIN_TEXT,
)  # fmt: skip
COMPRESSED_SUFFIXES = {".gz", ".xz", ".bz2", ".zst"}
SIGNATURE_BYTES = 1 << 16


def format_of(path: Path) -> Format:
    """Content outranks the suffix of a list of records: PubMed saves MEDLINE as .ris and .txt."""
    suffix = Path(bare_name(path)).suffix.lower()
    named = next((format for format in FORMATS if suffix in format.suffixes.split()), None)
    if named and named.is_document and named is not PLAIN_TEXT:
        return named
    with reporting_damage():
        head = Source(path).head(SIGNATURE_BYTES)
    if not head:  # as a failed export leaves it
        raise Invalid("no_text", "is empty")
    start = head.decode(encoding_of(head), "replace").lstrip("\ufeff").replace("\xa0", " ")
    for format in FORMATS:
        if format.signature and re.match(format.signature, start):
            return format
    if named is None:
        kind = f"{suffix} files" if suffix else "files of this kind"
        raise Invalid("unknown_format", f"unknown format: {kind} cannot be read")
    return named


def bare_name(path: Path) -> str:
    """The file's name without the suffix of its compression."""
    return path.stem if path.suffix.lower() in COMPRESSED_SUFFIXES else path.name
