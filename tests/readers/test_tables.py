import pytest

from service.problems import Invalid
from service.readers import Rejected
from service.records import Record
from tests.readers.builders import xlsx

CLEAN = 'title,authors,year\nAnts in cafés,"Müller, Jörg",2019\n'
ANTS = Record(title="Ants in cafés", authors=["Müller, Jörg"], year=2019)


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        "Title,My search\n---\n\n" + CLEAN + ",,\n",
        CLEAN + "\ufefftitle,authors,year\n",
        "sep=;\nTITLE;Author(s); Pub. Year\nAnts in cafés;Müller, Jörg;14.03.2019\n",
        "TI\tAU\tPY\nAnts in cafés\tMüller, Jörg\t2019\t\n",
        "dc.title[en]|dc.creator|dc.date.issued\nAnts in cafés|['Müller, Jörg']|2019-03\n",
    ],
)
def test_an_untidy_file_reads_as_a_clean_one(entries, data):
    assert entries("export.csv", data) == [ANTS]


@pytest.mark.parametrize(
    "header",
    [
        "Document Title,Authors,Publication Year,Document Identifier,Author Keywords",  # IEEE
        "display_name,authorships.author.display_name,publication_year,type,keywords.display_name",
        "Title,Author/s,Date Published,Publication Type,Fields of Study",  # Lens
        'Title Primary,"Authors, Primary",Pub Year,Reference Type,Keywords',  # RefWorks
        "Article Title,Author Full Names,Publication Year,Document Type,Keywords Plus",
    ],
)
def test_common_exports(entries, header):
    assert entries("export.csv", f"{header}\nAnts,A B; C D,2019,Article,x; y\n") == [
        Record(title="Ants", authors=["A B", "C D"], year=2019, type="article", subjects=["x", "y"])
    ]


def test_bad_rows_spoil_no_others(entries):
    rows = entries("a.csv", 'title,year\n"Open,1\nTwo,2\n"Three",3\nFour,4,extra\n,5\nSix,6\n')
    assert [row.where if isinstance(row, Rejected) else row.title for row in rows] == [
        "line 2", "Two", "Three", "line 5", "line 6", "Six",
    ]  # fmt: skip


def test_quotes_in_an_unquoted_tsv_are_text(entries):
    [record] = entries("a.txt", 'My search\nPT\tTI\tID\tAU\nJ\t"Big" ants\tHEAPS; NESTS\n')
    assert record == Record(title='"Big" ants', type="article", subjects=["HEAPS", "NESTS"])


def test_unknown_columns_are_listed_and_can_be_mapped(entries):
    data = "Opus;Genus;Notae\nAnts;Text;a, b\n"
    with pytest.raises(Invalid, match="'Opus', 'Genus', 'Notae'"):
        entries("a.csv", data)
    with pytest.raises(Invalid, match="no column is named 'Opsu'"):
        entries("a.csv", data, title="Opsu")
    with pytest.raises(Invalid, match="cannot map 'name'"):
        entries("a.csv", data, name="Opus")
    assert entries("a.csv", data, title="opus", subjects="Notae") == [
        Record(title="Ants", subjects=["a", "b"])
    ]


def test_only_web_addresses_become_links(entries):
    [record] = entries("a.csv", "title,url,doi\nAnts,javascript:alert(1),10.1234/AB\n")
    assert (record.id, record.url) == ("doi:10.1234/ab", "https://doi.org/10.1234/ab")


def test_every_sheet_with_records_is_read(entries):
    sheet = [["Report"], ["Title", "Authors", "Year"], ["Ants in cafés", "Müller, Jörg", 2019]]
    workbook = xlsx([["Notes"]], [], sheet, [["title"], [1984]])
    assert entries("a.xlsx", workbook) == [ANTS, Record(title="1984")]
    with pytest.raises(Invalid, match="'Notes'"):
        entries("a.xlsx", xlsx([], [["Notes"]]))
