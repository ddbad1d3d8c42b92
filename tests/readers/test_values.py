import pytest

from service.readers.kinds import kind_of
from service.readers.people import split_names
from service.readers.values import one_line, year_of


@pytest.mark.parametrize(
    "text",
    [
        "2019", "2019.0", "2,019", "２０１９", "c2019.", "[2019?]", "2019-03-14T10:00:00Z",
        "14/03/2019", "3/14/19", "14-Mar-19", "Mar-19", "MAR 14 2019", "20190314", "2019年3月",
        "2019///", "43538", "1552557600", "1552557600000",
    ],
)  # fmt: skip
def test_year_in_any_spelling(text):
    assert year_of(text) == 2019


@pytest.mark.parametrize("text", ["", "n.d.", "19uu", "9999", "FEB 15", "0", "in press"])
def test_no_year_is_invented(text):
    assert year_of(text) is None


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Doe, Jane", "Doe, Jane"),
        ("Doe, Jane Mary; Li, Wei;", "Doe, Jane Mary|Li, Wei"),
        ("Doe, Jane||Li, Wei", "Doe, Jane|Li, Wei"),
        ("Doe, Jane and Li, Wei", "Doe, Jane|Li, Wei"),
        ("Doe, Jane, Li, Wei", "Doe, Jane|Li, Wei"),
        ("Doe, J. M., Li, W., & van der Berg, K.", "Doe, J. M.|Li, W.|van der Berg, K."),
        ("Doe JM, Li W.", "Doe JM|Li W"),
        ("Doe J.M., Li W.", "Doe J.M.|Li W."),
        ("Jane Doe, Wei Li", "Jane Doe|Wei Li"),
        ("J. Doe, W. Li, and K. Roe et al.", "J. Doe|W. Li|K. Roe"),
        ("Doe, Jane (5719039466); Li, Wei (1406850430)", "Doe, Jane|Li, Wei"),
        ("García Márquez, Gabriel", "García Márquez, Gabriel"),
        ("King, Martin Luther, Jr.", "King, Martin Luther, Jr."),
        ("Food and Agriculture Organization", "Food and Agriculture Organization"),
        ("Sukarno, Hatta, Kartini", "Sukarno|Hatta|Kartini"),
        ("王伟, 李小明", "王伟|李小明"),
    ],
)
def test_author_lists(text, names):
    assert split_names(text) == names.split("|")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("JOUR", "article"),
        ("journalArticle", "article"),
        ("Article; Early Access", "article"),
        ("info:eu-repo/semantics/doctoralThesis", "thesis"),
        ("Thesis Proposal", "thesis proposal"),
        ("E-Book", "ebook"),
        ("Research Synthesis", "research synthesis"),
        ("workingPaper", "working paper"),
    ],
)
def test_types_have_one_name(name, kind):
    assert kind_of(name) == kind


@pytest.mark.parametrize(
    ("text", "clean"),
    [
        ("&lt;p&gt;CO<sub>2</sub> &amp;amp; ants&lt;/p&gt;", "CO2 & ants"),
        ("if a<b and c>d, R&D", "if a<b and c>d, R&D"),
        ("Cafe\u0301\xa0 \x1b[32mants\0\ud800", "Café ants?"),
        ("[No abstract available]", ""),
    ],
)
def test_text_is_cleaned(text, clean):
    assert one_line(text) == clean
