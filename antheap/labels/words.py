"""Text as an array of tokens, each a key, a role and a width.

Inflections of a word share a key. A phrase's key is the sum of its words' keys, so one running sum
gives every phrase of a text, and "real time", "real-time" and "Real-Time" are the same phrase.
"""

import re
import struct
import sys
import threading
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

import mmh3
import numpy as np
import regex
import Stemmer

from antheap.labels import roles, scripts
from antheap.labels.languages import facts
from antheap.labels.openings import opening
from antheap.labels.tagging import tagger

TOKEN = np.dtype([("key", "<u4"), ("role", "u1"), ("width", "u1")])  # width counts a space after
LONGEST_WORD = 60

_REMEMBERED = 2**17  # chunks, for each language
# These two spare most words the slow patterns below.
_SIMPLE = re.compile("[a-zA-Z0-9]+(?:-[a-zA-Z0-9]+)*")
_PUNCTUATED = re.compile(rf"""([("]*)({_SIMPLE.pattern})([)":;?!.,]*)""")
_PACKING = struct.Struct("<IBB")
_pack = _PACKING.pack
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{Mn}\p{Mc}--\p{Variation_Selector}]*+"
_PIECE = regex.compile(
    rf"(?V1i)(?:[cdjlmnst]|qu|[dns][aeu]ll|all|un)['’](?=[aeiouyhàâéèêîôœ])"  # elision: l'eau
    rf"|{_LETTERS}(?:[-‐–&'’]{_LETTERS})*(?:\+\+|#)?|[^\p{{L}}\p{{N}}]+"
)
_CODE = regex.compile(r"[\\_=@^|<>]|://|\w\.\w|\w[(\[]\w")  # also addresses and formulas
_ACCENTS = regex.compile("[\u0300-\u036f]")


def tokens(chunks: list[str], language: str) -> bytes:
    """Packed TOKENs, whose widths add up to the chunks' and a space after each."""
    return b"".join(map(_lexicon(language).__getitem__, chunks))


def word_keys(text: str, language: str) -> list[int]:
    """The keys from a text's first word to its last. Links and punctuation between them are 0."""
    _, chunks = opening(text, language, sys.maxsize)
    keys = [key for key, _, _ in _PACKING.iter_unpack(tokens(chunks, language))]
    places = [place for place, key in enumerate(keys) if key]
    return keys[places[0] : places[-1] + 1] if places else []


def phrase_key(keys: Iterable[int]) -> int:
    return sum(keys) % 2**32


@lru_cache(maxsize=2**14)
def engine_stem_keys(stem: str, language: str) -> tuple[int, int]:
    """Two guesses at the key of a stem's word. The engine's stemmer may cut less than ours."""
    return _stem_key(stem), _word_key(stem, language)


def lower(text: str, language: str) -> str:
    return (text.replace("I", "ı") if language == "tr" else text).replace("İ", "i").lower()


class _Lexicon(dict[str, bytes]):
    """From what stands between two spaces to its tokens. Most of it has been met before."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._role_of = tagger(language)

    def __missing__(self, chunk: str) -> bytes:
        if len(chunk) > LONGEST_WORD:
            return _skipped(chunk)
        if len(self) >= _REMEMBERED:
            self.clear()
        found = self[chunk] = self._read(chunk)
        return found

    def _read(self, chunk: str) -> bytes:
        if _SIMPLE.fullmatch(chunk):
            return self._token(chunk)
        if punctuated := _PUNCTUATED.fullmatch(chunk):
            pieces = punctuated.groups()
        elif _CODE.search(chunk, concurrent=False):
            return _skipped(chunk)
        else:
            words = _PIECE.findall(chunk, concurrent=False)
            pieces = tuple(part for word in words for part in _split(word, self._language))
        found = bytearray()
        for piece in filter(None, pieces):
            found += self[piece] if _SIMPLE.fullmatch(piece) else self._token(piece)
            found[-1] -= 1  # its width: only the last piece has a space after it
        found[-1] += 1
        return bytes(found)

    def _token(self, word: str) -> bytes:
        if not (word[0].isalpha() or any(map(str.isalpha, word))):
            return _pack(0, roles.STOP, len(word) + 1)
        plain = lower(word, self._language)
        if not plain.isascii():
            plain = plain.replace("’", "'").replace("–", "-").replace("‐", "-")
        role = self._role_of(word, plain)
        key = 0 if role == roles.LINK else _word_key(plain, self._language)
        return _pack(key, role, len(word) + 1)


_lexicon = cache(_Lexicon)


def _skipped(chunk: str) -> bytes:
    whole, rest = divmod(len(chunk) + 1, 255)
    return _pack(0, roles.STOP, 255) * whole + _pack(0, roles.STOP, rest)


def _split(word: str, language: str) -> tuple[str, str]:
    """A word, and the case ending that is written onto it."""
    bare = re.split("(?<=.)['’]", word)[0] if language == "tr" else scripts.without_particle(word)
    return bare, word[len(bare) :]


def _word_key(plain: str, language: str) -> int:
    parts = plain.removesuffix("'s").split("-")
    if stemmer := _stemmer(language, threading.get_ident()):
        parts = stemmer.stemWords(parts)
    return phrase_key(map(_stem_key, parts))


@lru_cache(maxsize=256)
def _stemmer(language: str, _thread: int) -> "Stemmer.Stemmer | None":
    """Threads must not share one."""
    algorithm = facts(language).stemmer
    return Stemmer.Stemmer(algorithm, 0) if algorithm else None


def _stem_key(stem: str) -> int:
    if not stem.isascii():
        stem = _ACCENTS.sub("", unicodedata.normalize("NFD", stem))
    # Lucene's Porter stemmer leaves "technolog" where Snowball's leaves "technologi".
    return mmh3.hash(stem.removesuffix("i") if len(stem) > 4 else stem, signed=False)
