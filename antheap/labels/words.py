"""Text as an array of tokens, each a key, a role and a width.

Inflections of a word share a key. A phrase's key is the sum of its words' keys, so one running sum
gives every phrase of a text, and "real time", "real-time" and "Real-Time" are the same phrase.
"""

import struct
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

import mmh3
import numpy as np
import regex
import Stemmer

from antheap.labels import roles, scripts
from antheap.labels.languages import facts
from antheap.labels.tagging import tagger

TOKEN = np.dtype([("key", "<u4"), ("role", "u1"), ("width", "u1")])  # width counts a space after
LONGEST_WORD = 60

_PACKING = struct.Struct("<IBB")
_pack = _PACKING.pack
_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{Mn}\p{Mc}--\p{Variation_Selector}]*+"
_PIECE = regex.compile(
    rf"(?V1i)(?:[cdjlmnst]|qu|[dns][aeu]ll|all|un)['’](?=[aeiouyhàâéèêîôœ])"  # elision: l'eau
    rf"|{_LETTERS}(?:[-‐–&'’]{_LETTERS})*(?:\+\+|#)?|[^\p{{L}}\p{{N}}]+"
)
_CODE = regex.compile(r"[\\_=@^|<>]|://|\w\.\w|\w[(\[]\w")  # also addresses and formulas
_ACCENTS = regex.compile("[\u0300-\u036f]")


def normalise(text: str, language: str) -> str:
    """`text` with exactly one space or joint after each word but the last."""
    if text.isascii():
        return " ".join(text.split())
    text = text.encode(errors="replace").decode()  # half a surrogate pair cannot be stored
    text = unicodedata.normalize("NFKC", text.replace("\xad", "").replace("™", ""))
    text = scripts.restore_thai(text)
    chunks = scripts.segment(" ".join(text.split()), language).split(" ")
    return " ".join(scripts.JOINT.join(chunk.split()) for chunk in chunks)


def tokens(text: str, language: str) -> bytes:
    """Normalised text as packed TOKENs, whose widths add up to one more than its length."""
    return b"".join(map(_reader(language), text.split()))


def word_keys(text: str, language: str) -> list[int]:
    """The keys from a text's first word to its last. Links and punctuation between them are 0."""
    keys = [key for key, _, _ in _PACKING.iter_unpack(tokens(normalise(text, language), language))]
    places = [place for place, key in enumerate(keys) if key]
    return keys[places[0] : places[-1] + 1] if places else []


def phrase_key(keys: list[int]) -> int:
    return sum(keys) % 2**32


@lru_cache(maxsize=2**14)
def engine_stem_keys(stem: str, language: str) -> tuple[int, int]:
    """Two guesses at the key of a stem's word. The engine's stemmer may cut less than ours."""
    return _stem_key(stem), _word_key(stem, language)


def lower(text: str, language: str) -> str:
    return (text.replace("I", "ı") if language == "tr" else text).replace("İ", "i").lower()


@cache
def _reader(language: str) -> Callable[[str], bytes]:
    """A function from what stands between two spaces to its tokens. Most calls hit its cache."""
    role_of = tagger(language)

    def token(word: str, width: int) -> bytes:
        if not any(map(str.isalpha, word)):
            return _pack(0, roles.STOP, width)
        plain = lower(word, language).replace("’", "'").replace("–", "-").replace("‐", "-")
        role = role_of(word, plain)
        return _pack(0 if role == roles.LINK else _word_key(plain, language), role, width)

    @lru_cache(maxsize=2**17)
    def read(chunk: str) -> bytes:
        if chunk.isascii() and chunk.isalpha() and len(chunk) <= LONGEST_WORD:
            return token(chunk, len(chunk) + 1)
        if len(chunk) > LONGEST_WORD or _CODE.search(chunk):
            whole, rest = divmod(len(chunk) + 1, 255)
            return _pack(0, roles.STOP, 255) * whole + _pack(0, roles.STOP, rest)
        pieces = [part for word in _PIECE.findall(chunk) for part in _split(word, language) if part]
        widths = [*map(len, pieces[:-1]), len(pieces[-1]) + 1]
        return b"".join(map(token, pieces, widths))

    return read


def _split(word: str, language: str) -> tuple[str, str]:
    """A word, and the case ending that is written onto it."""
    bare = (
        regex.split("(?<=.)['’]", word)[0] if language == "tr" else scripts.without_particle(word)
    )
    return bare, word[len(bare) :]


def _word_key(plain: str, language: str) -> int:
    parts = plain.removesuffix("'s").split("-")
    if stemmer := facts(language).stemmer:  # not thread-safe, and takes no time to make
        parts = Stemmer.Stemmer(stemmer, 0).stemWords(parts)
    return phrase_key([_stem_key(part) for part in parts])


def _stem_key(stem: str) -> int:
    if not stem.isascii():
        stem = _ACCENTS.sub("", unicodedata.normalize("NFD", stem))
    # Lucene's Porter stemmer leaves "technolog" where Snowball's leaves "technologi".
    return mmh3.hash(stem.removesuffix("i") if len(stem) > 4 else stem, signed=False)
