import pymarc
import pytest

from service.problems import Invalid
from service.readers import Deletion, Rejected
from service.records import Record
from tests.readers.builders import marc

BOOK = marc(
    "001ocm7",
    "008190314s2019" + " " * 12 + "o",
    "100$aDoe, Jane M.,$d1950-",
    "245$aAnts :$ba life /$cby Jane Doe.",
    "520$aAnts sort.",
    "650$aAnts$xBehavior.",
    "700$aLi, Wei,$eeditor.",
    "700$aRoe, R.$tAnother work.",
    "856$uhttps://example.org/ants",
)
ANTS = Record(
    id="ocm7",
    title="Ants : a life",
    authors=["Doe, Jane M.", "Li, Wei"],
    year=2019,
    type="ebook",
    subjects=["Ants -- Behavior"],
    url="https://example.org/ants",
    abstract="Ants sort.",
)
MARCXML = pymarc.record_to_xml(BOOK, namespace=True).decode()


def reply(body):
    return f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{body}</OAI-PMH>'


def oai_record(id, metadata):
    header = f"<header><identifier>{id}</identifier></header>"
    return f"<record>{header}<metadata>{metadata}</metadata></record>"


def test_marc_in_each_encoding(entries):
    assert entries("a.dat", BOOK.as_marc() * 2) == [ANTS] * 2
    assert entries("a.xml", f"<collection>{MARCXML * 2}</collection>") == [ANTS] * 2
    assert entries("a.xml", reply(oai_record("ocm7", MARCXML))) == [ANTS]


def test_marc_8(entries):
    data = marc("245$aCaf~e", "502$aThesis (Ph.D.)").as_marc().replace(b"~", b"\xe2")
    assert entries("a.mrc", data[:9] + b" " + data[10:]) == [Record(title="Café", type="thesis")]


def test_unimarc(entries):
    record = marc("100$a19990827d1993", "200$aAnts$fby Jane Doe", "210$d1993", "700$aDoe$bJane")
    assert entries("a.mrc", record.as_marc()) == [
        Record(title="Ants", authors=["Doe, Jane"], year=1993, type="book")
    ]


def test_a_broken_marc_record_spoils_no_other(entries):
    bad, good = entries("a.mrc", BOOK.as_marc()[:40] + b"\x1d\n" + BOOK.as_marc())
    assert isinstance(bad, Rejected)
    assert good == ANTS


def test_dublin_core_and_deletions(entries):
    dc = (
        "<dc><title>Ants</title><creator>Doe, Jane</creator><contributor>Li, Wei</contributor>"
        "<date>2021-01-01T00:00:00Z</date><date>2019</date><type>Text</type><type>Thesis</type>"
        "<identifier>123</identifier><identifier>https://example.org/1</identifier></dc>"
    )
    deleted = '<record><header status="deleted"><identifier>oai:x:2</identifier></header></record>'
    kept, gone, empty = entries(
        "a.xml", reply(oai_record("oai:x:1", dc) + deleted + oai_record("oai:x:3", ""))
    )
    assert kept == Record(
        id="oai:x:1", title="Ants", authors=["Doe, Jane"], year=2019, type="thesis",
        url="https://example.org/1",
    )  # fmt: skip
    assert gone == Deletion("oai:x:2")
    assert empty.where == "oai:x:3"


def test_a_saved_error_is_reported_unless_it_means_no_records(entries):
    assert entries("a.xml", reply('<error code="noRecordsMatch"/>')) == []
    with pytest.raises(Invalid, match="badResumptionToken"):
        entries("a.xml", reply('<error code="badResumptionToken"/>'))


def test_entities_are_never_fetched(entries, tmp_path):
    (private := tmp_path / "private.txt").write_text("private words")
    doctype = f'<!DOCTYPE x [<!ENTITY outside SYSTEM "{private.as_uri()}">]>'
    [record] = entries("a.xml", doctype + reply(oai_record("a", "<title>Ants &outside;</title>")))
    assert record.title.startswith("Ants")
    assert "private" not in record.title
