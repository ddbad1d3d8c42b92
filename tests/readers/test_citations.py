import pytest
from msgspec.structs import replace

from service.readers import Rejected
from service.records import Record

RIS = """Provider: a library

TY  - JOUR
T1  - Ants in
      cafés
A1  - Müller, Jörg
A1  - Li, Wei
Y1  - 2019///
KW  - ants
heaps
DO  - 10.1234/ab
N2  - Ants sort.
ER  -
"""
MEDLINE = """
PMID- 7
TI  - Ants in
      cafés
LID - 10.1234/ab [doi]
AB  - Ants sort.
FAU - Müller, Jörg
AU  - Müller J
FAU - Li, Wei
DP  - 2019 Mar
PT  - Comparative Study
PT  - Journal Article
OT  - ants
MH  - *heaps/growth
"""
WEB_OF_SCIENCE = """FN Web of Science
VR 1.0
PT J
AF Müller, Jörg
   Li, Wei
TI Ants in
   cafés
DE ants
ID ANTS; heaps
AB Ants sort.
PY 2019
DI 10.1234/ab
UT WOS:1
ER

EF
"""
BIBTEX = r"""% A comment
@string{place = "caf{\'e}s"}
@Article{key,
  Title = "{A}nts in " # place,
  author = {M{\"u}ller, J\"{o}rg and
            Li, Wei and others},
  year = 2019, keywords = {ants, heaps}, doi = {10.1234/ab},
  abstract = {Ants \emph{sort}.},
}
"""
ANTS = Record(
    title="Ants in cafés",
    authors=["Müller, Jörg", "Li, Wei"],
    year=2019,
    type="article",
    subjects=["ants", "heaps"],
    url="https://doi.org/10.1234/ab",
    abstract="Ants sort.",
)


@pytest.mark.parametrize("name", ["export.txt", "export.ris"])
@pytest.mark.parametrize(
    ("text", "id"),
    [(RIS, "doi:10.1234/ab"), (MEDLINE, "pmid:7"), (WEB_OF_SCIENCE, "WOS:1"), (BIBTEX, "key")],
    ids=["ris", "medline", "web of science", "bibtex"],
)
def test_each_format_is_known_by_content_and_gives_the_same_record(entries, name, text, id):
    assert entries(name, text * 2) == [replace(ANTS, id=id)] * 2


def test_a_ris_record_with_no_end_tag_ends_at_the_next(entries):
    first, second = entries("a.ris", "TY  - THES\nTI  - One\nTY  - BOOK\nTI  - Two\nER  - \n")
    assert (first.type, first.title, second.title) == ("thesis", "One", "Two")


def test_a_broken_bibtex_entry_spoils_no_other(entries):
    bad, good = entries("a.bib", "@book{a, title = {Open,\n@book{b, title={B}, title={B}}")
    assert isinstance(bad, Rejected)
    assert good.title == "B"


def test_unescaped_signs_in_bibtex_lose_no_text(entries):
    [record] = entries("a.bib", r"@misc{a, title = {5% of R&D in \"Osterreich costs $3 more}}")
    assert record.title == "5% of R&D in Österreich costs $3 more"
