"""Real exports and publishers' files."""

import pytest

from service.problems import Invalid
from service.readers import Rejected, read
from service.records import Record

RECORD_COUNTS = {
    "bibtex": 49, "csv": 54, "docx": 2, "epub": 2, "html": 3, "marc": 405, "marcxml": 4,
    "oai": 181, "pdf": 8, "ris": 90, "tagged": 60, "tsv": 50, "xlsx": 103,
}  # fmt: skip
REASONS = {"password": "locked", "scanned": "OCR", "badResumptionToken": "badResumptionToken"}


@pytest.mark.parametrize("folder", RECORD_COUNTS)
def test_every_record_is_read(shared, folder):
    entries = []
    for path in (shared / "data/files" / folder).iterdir():
        if reasons := [reason for word, reason in REASONS.items() if word in path.name]:
            with pytest.raises(Invalid, match=reasons[0]):
                list(read(path))
        else:
            entries += read(path)
    assert not [entry for entry in entries if isinstance(entry, Rejected)]
    assert sum(isinstance(e, Record) and bool(e.title) for e in entries) == RECORD_COUNTS[folder]


@pytest.mark.parametrize(
    ("one", "other"),
    [("csv/embase.csv", "xlsx/embase.xlsx"), ("tsv/wos_utf16.txt", "tagged/wos_plaintext.txt")],
)
def test_two_exports_of_one_search_agree(shared, one, other):
    def described(name):
        return [(r.id, r.title, r.authors, r.year) for r in read(shared / "data/files" / name)]

    assert described(one) == described(other)


def test_a_pdf_and_its_web_page_agree(shared):
    [pdf] = read(shared / "data/files/pdf/plosone_0115884.pdf")
    [page] = read(shared / "data/files/html/plosone_0115884.html")
    assert (pdf.title, pdf.authors, pdf.year) == (page.title, page.authors, page.year)
