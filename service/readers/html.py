"""HTML: the page's own text, with what stood in headings, emphasis and meta tags."""

import re
from collections.abc import Iterator

from msgspec.structs import replace
from selectolax.lexbor import LexborHTMLParser, LexborNode

from service.readers.columns import to_record
from service.readers.documents import finished, real_title
from service.readers.source import Source
from service.records import Record

META_NAMES = {
    "title": ["citation_title", "dc.title", "eprints.title"],
    "authors": ["citation_author", "citation_authors", "dc.creator", "author", "article:author"],
    "year": [
        "citation_publication_date", "citation_date", "citation_year", "dc.issued",
        "dc.date.issued", "dc.date", "article:published_time", "date",
    ],
    "type": ["citation_article_type", "eprints.type", "dc.type"],
    "url": ["citation_abstract_html_url", "citation_fulltext_html_url", "canonical", "og:url"],
    "doi": ["citation_doi", "dc.identifier"],
    "abstract": [
        "citation_abstract", "dc.abstract", "dc.description", "og:description",
        "twitter:description", "description",
    ],
    "keywords": ["citation_keywords", "dc.subject", "keywords"],
}  # fmt: skip
KIND_BY_META_NAME = {
    "citation_dissertation_institution": "thesis",
    "citation_conference_title": "conference paper",
    "citation_journal_title": "article",
}
MARKUP = {f"h{level}": f"h{level}" for level in range(1, 7)} | {
    "b": "b, strong",
    "u": "u",
    "i": "i, em",
}
NEVER_TEXT = (
    "script, style, noscript, template, iframe, noembed, svg, select, button, nav, title, "
    "annotation, [hidden], [role=navigation], [role=search], [role=contentinfo]"
)
PERHAPS_NAVIGATION = "header, footer, aside, " + ", ".join(
    f"[{attribute}*={word} i]"
    for attribute in ("id", "class")
    for word in ("nav", "menu", "breadcrumb", "sidebar", "footer")
)
BLOCKS = (
    "p, div, br, hr, h1, h2, h3, h4, h5, h6, li, dt, dd, ul, ol, dl, td, th, caption, pre, "
    "blockquote, address, center, section, article, header, footer, aside, figcaption, summary"
)
# Stands for a line break while the source's own breaks are collapsed.
BREAK = "\u2029"
_UNCLOSED_TITLE = re.compile(r"<title>[^<]*", re.IGNORECASE)
_UNCLOSED_ADDRESS = re.compile(r"""((?:href|src)="[^"\s<>]*)>""", re.IGNORECASE)
_FRAMES = re.compile(r"</?(noframes?|frameset)\b[^<>]*>", re.IGNORECASE)


def read(source: Source) -> Iterator[Record]:
    yield finished(parse(source.whole_text()), source)


def parse(markup: str) -> Record:
    page = LexborHTMLParser(_repaired(markup))
    meta = _meta(page)
    record = to_record(meta, META_NAMES)
    title = page.css_first("title:not(svg *)")
    title_text = real_title(re.sub("<!--[^<>]*-->", "", title.text())) if title else ""
    _drop_all_but_text(page)
    for block in page.css(BLOCKS):
        block.insert_before(BREAK)
        block.insert_after(BREAK)
    marked = {
        tag: "\n".join(filter(None, map(_text, _outermost(page, selector))))
        for tag, selector in MARKUP.items()
    }
    marked["meta"] = "\n".join([record.abstract, *record.subjects]).strip()
    kinds = (kind for name, kind in KIND_BY_META_NAME.items() if name in meta)
    return replace(
        record,
        title=record.title or title_text or marked["h1"].partition("\n")[0],
        type=next(kinds, record.type),
        content=_main_text(page),
        markup={tag: text for tag, text in marked.items() if text},
    )


def _repaired(markup: str) -> str:
    """Close what early browsers closed by themselves, and today's parsers let swallow the page."""
    if not re.search("</title", markup, re.IGNORECASE):
        markup = _UNCLOSED_TITLE.sub(r"\g<0></title>", markup, count=1)
    head, last_comment_end, tail = markup.rpartition("-->")
    markup = head + last_comment_end + tail.replace("<!--", "<!")
    return _FRAMES.sub("", _UNCLOSED_ADDRESS.sub(r'\1">', markup))


def _meta(page: LexborHTMLParser) -> dict[str, str | list[str]]:
    found: dict[str, list[str]] = {}
    for node in page.css("meta[content], link[rel=canonical]"):
        tag = node.attributes
        name = tag.get("name") or tag.get("property") or tag.get("rel") or ""
        value = tag.get("content") or tag.get("href") or ""
        found.setdefault(name.lower().replace("dcterms.", "dc."), []).append(value)
    return {name: values if len(values) > 1 else values[0] for name, values in found.items()}


def _drop_all_but_text(page: LexborHTMLParser) -> None:
    # Innermost first, so that no node is touched after its parent has gone.
    for node in reversed(page.css(f"body :is({NEVER_TEXT})")):
        node.decompose()
    for node in reversed(page.css(f"body :is({PERHAPS_NAVIGATION})")):
        linked = sum(len(link.text(strip=True)) for link in node.css("a[href]"))
        if linked > len(node.text(strip=True)) / 2 and not node.css_first("h1, main, article"):
            node.decompose()


def _main_text(page: LexborHTMLParser) -> str:
    """The part that the page marks as its own, if that is most of it, else the whole."""
    whole = _text(page.body) if page.body else ""
    main = "\n".join(map(_text, _outermost(page, "main, [role=main], article")))
    return main if len(main) > len(whole) / 2 else whole


def _outermost(page: LexborHTMLParser, selector: str) -> list[LexborNode]:
    return page.css(f":is({selector}):not(:is({selector}) *)")


def _text(node: LexborNode) -> str:
    lines = (" ".join(line.split()) for line in node.text().replace("\xad", "").split(BREAK))
    return "\n".join(filter(None, lines))
