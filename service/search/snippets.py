"""Snippets: HTML in which a document's own text is escaped, and only <mark> is ours."""

import html
import re

from service.engine.client import Json

LENGTH = 240
SCANNED_CHARS = 100_000  # how far into a text a match is looked for

# Private-use characters stand for the marks until the text has been escaped.
OPEN, CLOSE = "\ue000", "\ue001"
_MARKED = re.compile(f"{OPEN}([^{OPEN}{CLOSE}]*){CLOSE}")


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


def from_fragment(fragment: str) -> str:
    """From the engine's highlighter, on plain text."""
    return _render(fragment)


def from_matches(text: str, fragments: list[str]) -> str:
    """From the words that the engine marked in HTML, which it cuts anywhere, even in a comment."""
    words = {word for fragment in fragments for word in _MARKED.findall(fragment) if word}
    return _around(text, sorted(map(re.escape, words))) or _render(text)


def from_text(text: str, *wanted: str) -> str:
    """Around the first word of `wanted` that the text holds, or else from its start."""
    for phrase in wanted:
        # Without its last letter, a word finds its plural and the like.
        words = (w[:-1] if len(w) > 4 else w for w in re.findall(r"\w{2,}", phrase))
        if snippet := _around(text, [f"{re.escape(word)}[a-z]{{0,4}}" for word in words]):
            return snippet
    return _render(text)


def _around(text: str, patterns: list[str]) -> str | None:
    pattern = re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})(?![a-z])", re.IGNORECASE)
    found = pattern.search(text, endpos=SCANNED_CHARS) if patterns else None
    if found is None:
        return None
    nearby = text[found.start() : found.end() + 2 * LENGTH]
    return _render(text[: found.start()] + pattern.sub(rf"{OPEN}\g<0>{CLOSE}", nearby))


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
