"""One document, read once into what its labels can be drawn from."""

import html
import re

import msgspec

from antheap.labels import roles, words
from antheap.labels.openings import opening

MAX_CHARACTERS = 2000
MAX_WORDS = 120  # of a text; more only costs time, as a subject is named early
_FOREIGN_SHARE = 0.1  # of a text's tokens; prose in another language has about three times this

_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,200}>")
_FORMULA = re.compile(r"\$(?![\d.,]+[a-z]* )[^$]{1,200}\$|\\[a-zA-Z]+")  # spares "$5m and $6m"
_REFERENCES = re.compile(r"\n\s{0,9}(?:References|REFERENCES|Bibliography|BIBLIOGRAPHY)\s{0,9}\n")
_BRACKETED = re.compile(r"\[[^][]{9,250}]|\((?:[^()]|\(\d{1,4}\)){9,250}\)")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_NOTICE_SIGNS = ("©", "ights reserved", "Creative Commons", "icensed under", "open access article")
_DATELINE = re.compile(
    r"(?:[^.,(]{0,25}[,(][^.]{0,30}? (?:--?|[–—]) "  # LONDON (Reuters) -
    r"|\s{0,9}【[^】]{0,20}】|[^。，]{0,25}?(?:[日专]电|[网报]讯|讯\s))"  # 新华社5月8日电
)
_SENTENCE_END = re.compile(r"(?<=[a-z)]\.)\s")

_IS_FOREIGN = bytes(bool(role & roles.FOREIGN) for role in range(256))
_IN_FOREIGN_TEXT = bytes(  # where the collection's rules for adjectives do not hold
    roles.STOP if role & roles.FOREIGN else roles.NOUN if role == roles.MODIFIER else role
    for role in range(256)
)
_TITLED = bytes(role | roles.IN_TITLE for role in range(256))
_ROLES = slice(4, None, words.TOKEN.itemsize)


class Phrases(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """A document's title and opening words."""

    text: str
    tokens: bytes  # packed `words.TOKEN`s that tile `text`


def extract_phrases(title: str, text: str, language: str) -> Phrases:
    title = title[:MAX_CHARACTERS]
    text = text[:MAX_CHARACTERS]
    if dateline := _DATELINE.match(text):
        text = text[dateline.end() :]
    title, heading = _read(words.lower(title, language) if _shouts(title) else title, language)
    text, body = _read(text, language)
    heading[_ROLES] = heading[_ROLES].translate(_TITLED)
    return Phrases(f"{title} {text}", bytes(heading + body))


def _shouts(title: str) -> bool:
    if not any(map(str.isupper, title.split())):
        return False
    return title.count(" ") > 1 and sum(map(str.isupper, title)) > 0.6 * len(title)


def _read(text: str, language: str) -> tuple[str, bytearray]:
    """The start of `text`, closed by a full stop, and its tokens.

    A text in another language than the collection's loses every language's function words.
    """
    kept, chunks = opening(_spaced(_prose(text)), language, MAX_WORDS)
    chunks.append(".")
    tokens = bytearray(words.tokens(chunks, language))
    found = tokens[_ROLES]
    if found.translate(_IS_FOREIGN).count(1) > _FOREIGN_SHARE * len(found):
        tokens[_ROLES] = found.translate(_IN_FOREIGN_TEXT)
    return f"{kept} ." if kept else ".", tokens


def _prose(text: str) -> str:
    """Without markup, notices or citations. Most texts have none, and are spared the search."""
    if "\n" in text:
        text = _REFERENCES.split(text, maxsplit=1)[0]
    if "&" in text:
        text = html.unescape(text)
    if "<" in text:
        text = _TAG.sub(" ", text)
    if "$" in text or "\\" in text:
        text = _FORMULA.sub(" | ", text)
    if ("[" in text or "(" in text) and ("9" in text or "0" in text):
        # Brackets with a year in them are a citation.
        text = _BRACKETED.sub(lambda aside: " | " if _YEAR.search(aside[0]) else aside[0], text)
    if _has_notice(text):
        text = " ".join(part for part in _SENTENCE_END.split(text) if not _has_notice(part))
    return text


def _spaced(text: str) -> str:
    """Punctuation set apart, which leaves far fewer distinct strings to read."""
    if "\n" in text:
        text = text.replace("\n\n", ". ")
    return text.replace(". ", " . ").replace(", ", " , ")


def _has_notice(text: str) -> bool:
    return any(map(text.__contains__, _NOTICE_SIGNS))
