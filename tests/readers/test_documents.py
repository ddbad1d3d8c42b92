import pytest

from service.problems import Invalid
from service.records import Record
from tests.readers.builders import docx, epub, pdf

TITLE_PAGE = [
    (9, "Journal of Ants, published 2019"),
    (20, "How Ants Sort"),
    (20, "Their Heaps"),
    (12, "Jane Doe1, Wei Li2 and R. Roe"),
    (10, r"Ants are ef\256cient at clus-"),
    (10, "tering, with a well-known and well-"),
    (10, "known HMM-"),
    (10, "based rule."),
]


def paragraph(text, style=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'


@pytest.mark.parametrize("junk", ["", "Microsoft Word - draft3", "untitled", "p07.dvi", "a1 1..9"])
def test_a_junk_pdf_title_gives_way_to_the_printed_one(entries, junk):
    [record] = entries("a.pdf", pdf([[], TITLE_PAGE], Title=junk, Author="typist"))
    assert record.title == "How Ants Sort Their Heaps"
    assert (record.authors, record.year) == (["Jane Doe", "Wei Li", "R. Roe"], 2019)


def test_pdf_properties(entries):
    data = pdf([[(10, "Text")]], Title="COVID-19", Author="A B; C D", CreationDate="D:20180102")
    assert entries("a.pdf", data) == [
        Record(title="COVID-19", authors=["A B", "C D"], year=2018, content="Text")
    ]


def test_pdf_words_are_whole(entries):
    [record] = entries("a.pdf", pdf([TITLE_PAGE]))
    assert record.content.endswith(
        "efficient at clustering, with a well-known and well-known HMM-based rule."
    )


def test_a_thousand_pages_read_whole(entries):
    [record] = entries("a.pdf", pdf([[(10, f"Page {n}")] for n in range(1000)]))
    assert record.content.split("\n\n") == [f"Page {n}" for n in range(1000)]


def test_a_pdf_without_text_is_reported(entries):
    with pytest.raises(Invalid, match="OCR"):
        entries("a.pdf", pdf([[]], Title="Ants"))


def test_word(entries):
    data = docx(
        paragraph("Ants", "Titel")
        + paragraph("A thesis submitted")
        + f"<w:tbl><w:tr><w:tc>{paragraph('Cell')}</w:tc></w:tr></w:tbl>"
        + "<w:p><w:del><w:delText>Old</w:delText></w:del><w:ins><w:t>New</w:t></w:ins></w:p>",
        properties="<title>Draft</title><creator>Jane Doe</creator><created>2019-03</created>",
        styles='<w:style w:styleId="Titel"><w:name w:val="Title"/></w:style>',
        notes=paragraph("Note"),
    )
    content = "Ants\nA thesis submitted\nCell\nNew\nNote"
    assert entries("a.docx", data) == [
        Record(title="Ants", authors=["Jane Doe"], year=2019, type="thesis", content=content)
    ]


def test_epub_follows_its_spine(entries):
    data = epub("<title>Ants</title><creator>Jane Doe</creator><date>2019</date>", ["One", "Två"])
    assert entries("a.epub", data) == [
        Record(title="Ants", authors=["Jane Doe"], year=2019, type="ebook", content="One\n\nTvå")
    ]


def test_an_encrypted_epub_is_reported(entries):
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="book/ch%200.xhtml"/></e>'}
    with pytest.raises(Invalid, match="DRM"):
        entries("a.epub", epub("", ["One"], lock))


def test_html_keeps_its_markup_and_drops_its_furniture(entries):
    page = """<meta charset=latin1><title>Cafés</title><meta name=Keywords content="ants, heaps">
        <script>code()</script><nav>Home</nav><div class=menu><a href=/>About</a></div>
        <h2>Big <em>an</em>ts</h2><p class=has-menu>sort<br><b><strong>things</strong></b>
        <u>well</u><table><td>a<td>b"""
    [record] = entries("a.html", page.encode("latin-1"))
    assert (record.title, record.content) == ("Cafés", "Big ants\nsort\nthings well\na\nb")
    assert record.markup == {
        "h2": "Big ants", "i": "an", "b": "things", "u": "well", "meta": "ants\nheaps",
    }  # fmt: skip


@pytest.mark.parametrize(
    "page",
    [
        "<TITLE>Ants<P>They sort.",
        "<TITLE>Ants</TITLE><!-- never closed><P>They sort.",
        '<TITLE>Ants</TITLE><A HREF="next.html>They</A> sort.',
        "<TITLE>Ants</TITLE><FRAMESET><FRAME SRC=a><NOFRAMES><P>They sort.</NOFRAMES></FRAMESET>",
    ],
)
def test_html_of_the_nineties(entries, page):
    assert entries("a.htm", page) == [Record(title="Ants", content="They sort.")]


def test_markdown(entries):
    [record] = entries(
        "a.md", "---\nauthor: [Jane Doe]\ndate: 2019-03-14\n---\n# Ants\n*Sort* [it](x)."
    )
    assert (record.title, record.authors, record.year) == ("Ants", ["Jane Doe"], 2019)
    assert (record.content, record.markup) == ("Ants\nSort it.", {"h1": "Ants", "i": "Sort"})


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("\nAnts\nThey sort.", "Ants"),
        ("A free book\n\nTitle: Ants\nAuthor: Jane Doe", "Ants"),
        ("word " * 100, "notes"),
        ("On citing\n\nCite this:\n\n@book{a, title={B}}", "On citing"),
    ],
)
def test_plain_text(entries, text, title):
    [record] = entries("notes.txt", text)
    assert (record.title, record.content) == (title, text.strip())
