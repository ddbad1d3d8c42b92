"""Text, years and subject lists, however an export spells them."""

import html
import re
from collections.abc import Iterable
from datetime import date, timedelta
from unicodedata import normalize

PLACEHOLDERS = frozenset({
    "", "-", "n/a", "#n/a", "null", "[no abstract available]",
    "[no author name available]", "[no title available]", "[anonymous]",
})  # fmt: skip
LIST_SEPARATOR = re.compile(r"[;|\n；、]")

_CONTROL_CODES = bytes([*range(9), *range(14, 32), 127])
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ENTITY = re.compile(r"&#?\w{2,8};")
# Only real tags, so that "a<b and c>d" stays.
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'|[^\s<>]+))*+\s*/?>"""
_BLOCK_TAG = re.compile(
    rf"</?(?:p|br|div|h\d|[uo]l|li|pre|blockquote|table|tbody|t[rdh]|jats:(?:p|title|sec)){_ATTRIBUTES}",
    re.I,
)
_INLINE_TAG = re.compile(
    rf"</?(?:[abiu]|em|strong|su[bp]|inf|span|font|code|img|italic|bold|scp?|(?:jats|mml):[\w-]+){_ATTRIBUTES}",
    re.I,
)
_YEAR = re.compile(r"(?<!\d)(1\d|20)\d\d(?=(?:[01]\d[0-3]\d(?:\d{6})?)?(?!\d))")
_SHORT_DATE = re.compile(r"(?:\d\d?[-/. ]\w{1,9}[-/. ]|[A-Za-z]{3}-)(\d\d)(?: \d+:.*)?")
_GROUPED_YEAR = re.compile(r"([12])[,. ](\d{3})(?:[.,]0+)?")


def tidy(text: str) -> str:
    """Composed characters and plain spaces, without control codes or what UTF-8 cannot hold."""
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    text = text.encode(errors="replace").translate(None, _CONTROL_CODES).decode()
    return normalize("NFC", text).replace("\xa0", " ").strip()


def prose(text: str) -> str:
    """A field's text without the HTML that publishers leave in it, often escaped twice."""
    if "&" in text or "<" in text:
        text = _unescape(_INLINE_TAG.sub("", _BLOCK_TAG.sub("\n", _unescape(text))))
    text = tidy(text)
    return "" if len(text) < 30 and text.lower() in PLACEHOLDERS else text


def one_line(text: str) -> str:
    if text.isascii() and text.isprintable() and "&" not in text and "<" not in text:
        line = " ".join(text.split())  # most names and keywords, at a third of the cost
        return "" if line.lower() in PLACEHOLDERS else line
    return " ".join(prose(text).split())


def _unescape(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def year_of(text: str) -> int | None:
    """The year of a date in any order, a spreadsheet's day number or a Unix time."""
    text = normalize("NFKC", text).strip()
    if grouped := _GROUPED_YEAR.fullmatch(text):
        text = grouped[1] + grouped[2]
    if year := _YEAR.search(text):
        return int(year[0])
    if short := _SHORT_DATE.fullmatch(text):
        latest = date.today().year + 1
        return latest - (latest - int(short[1])) % 100
    number = text.partition(".")[0]
    if number.isdecimal() and len(number) == 5:
        return (date(1899, 12, 30) + timedelta(days=int(number))).year
    if number.isdecimal() and len(number) in (9, 10, 12, 13):
        seconds = int(number) // (1000 if len(number) > 10 else 1)
        return (date(1970, 1, 1) + timedelta(seconds=seconds)).year
    return None


def split_headings(text: str) -> list[str]:
    """Subject headings may hold commas: "Models, Biological"."""
    return LIST_SEPARATOR.split(prose(text))


def split_keywords(text: str) -> list[str]:
    parts = split_headings(text)
    return parts if len(parts) > 1 else re.split(r"[,，](?!\d)", parts[0])


def distinct(terms: Iterable[str]) -> list[str]:
    """Each term once, as first spelled."""
    spellings: dict[str, str] = {}
    for term in terms:
        if term := one_line(term):
            spellings.setdefault(term.casefold(), term)
    return list(spellings.values())
