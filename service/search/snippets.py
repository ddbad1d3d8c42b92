"""Snippets: HTML in which a document's own text is escaped, and only <mark> is ours."""

import html
import re

from service.engine.client import Json
from service.engine.sources import strip_html

LENGTH = 240
SCANNED_CHARS = 100_000  # how far into a text a match is looked for

# Private-use characters stand for the marks until the text has been escaped.
OPEN, CLOSE = "\ue000", "\ue001"
_MARKED = re.compile(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}")
_CUT_TAG = re.compile(r'^[^<>]*["/]>|^/?\w{1,10}>|<[/a-zA-Z][^>]*$')
_MARKS_IN_TAG = re.compile(f"(</?){OPEN}(\\w+){CLOSE}")


def engine_options(fields: Json, query: Json, product: str) -> Json:
    limit = "max_analyzed_offset" if product == "Elasticsearch" else "max_analyzer_offset"
    return {
        "fields": fields,
        "highlight_query": query,
        "number_of_fragments": 1,
        "fragment_size": LENGTH,
        "pre_tags": [OPEN],
        "post_tags": [CLOSE],
        limit: SCANNED_CHARS,
    }


def from_fragment(fragment: str, is_html: bool) -> str:
    """From the engine's highlighter, which cuts a field where it likes, even inside a tag."""
    if is_html:
        fragment = strip_html(_CUT_TAG.sub("", _MARKS_IN_TAG.sub(r"\1\2", fragment)))
    return _render(fragment)


def from_text(text: str, *wanted: str) -> str:
    """Around the first word of `wanted` that the text holds, or else from its start."""
    text = text[:SCANNED_CHARS]
    for phrase in wanted:
        # Without its last letters, a word finds its plural and the like.
        words = (w[:-1] if len(w) > 4 else w for w in re.findall(r"\w{2,}", phrase))
        starts = "|".join(map(re.escape, words))
        pattern = re.compile(rf"(?<![a-z])(?:{starts})[a-z]{{0,4}}(?![a-z])", re.IGNORECASE)
        if starts and (found := pattern.search(text)):
            nearby = text[: found.end() + 2 * LENGTH]
            marked = pattern.sub(rf"{OPEN}\g<0>{CLOSE}", nearby[found.start() :])
            return _render(nearby[: found.start()] + marked)
    return _render(text)


def _render(marked: str) -> str:
    first_mark = marked.find(OPEN)
    if first_mark > LENGTH * 2 // 3:
        start = first_mark - LENGTH // 3
        marked = "…" + marked[max(start, marked.find(" ", start, first_mark) + 1) :]
    text = " ".join(marked[: 4 * LENGTH].split())
    if len(text) > LENGTH * 4 // 3:
        text = text[: max(LENGTH, text.rfind(" ", 0, LENGTH * 4 // 3))] + "…"
    rendered = _MARKED.sub(r"<mark>\1</mark>", html.escape(text, quote=False))
    return rendered.replace(OPEN, "").replace(CLOSE, "")
