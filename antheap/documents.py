"""A hit, packed once so that thousands of them join into one matrix without a Python loop."""

import re
import struct
from collections import Counter
from collections.abc import Iterable, Mapping

import mmh3
import msgspec

from antheap.labels import Phrases, extract_phrases

LEAD_CHARS = 2000  # labels are drawn from the title and this much of the text
ZONES = ("title", "body", "h1", "h2", "h3", "h4", "h5", "h6", "b", "u", "i", "meta")
STEM_SEPARATOR = "\0"
_LONG_SENTENCE = 40  # bytes


class Document(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """`terms`, `counts`, `zones` and `stems` run in step: an entry for each stem of each zone."""

    fingerprint: bytes  # of the content; orders and seeds everything that follows
    terms: bytes  # int32 hashes of the stems
    counts: bytes  # uint32
    zones: bytes  # uint8 positions in ZONES
    stems: bytes  # UTF-8, joined by STEM_SEPARATOR
    sentences: bytes  # int32 hashes of the text's long sentences, which give boilerplate away
    phrases: Phrases


def hash_stems(stems: Iterable[str | bytes]) -> bytes:
    hashes = list(map(mmh3.hash, stems))
    return struct.pack(f"{len(hashes)}i", *hashes)


def make_document(
    title: str, text: str, zones: Iterable[tuple[str, Mapping[str, int]]], language: str = "en"
) -> Document:
    """Packs a hit from its stem counts by zone. `text` is only a source of labels.

    A zone may come more than once. Text in a heading, or in b, u or i, is counted in "body" too.
    """
    stems: list[str] = []
    counts: list[int] = []
    places = bytearray()
    for zone, counted in zones:
        if zone not in ZONES:
            raise ValueError(f"Unknown zone {zone!r}. The zones are {', '.join(ZONES)}.")
        stems += counted
        counts += counted.values()
        places += bytes([ZONES.index(zone)]) * len(counted)
    entries = hash_stems(stems), struct.pack(f"{len(counts)}I", *counts), bytes(places)
    heading, lead = title.encode(errors="replace"), text.encode(errors="replace")
    fingerprint = mmh3.hash_bytes(b"\0".join([*entries, heading, lead]))
    spelled = STEM_SEPARATOR.join(stems).encode()
    phrases = extract_phrases(title, text, language)
    return Document(fingerprint, *entries, spelled, hash_stems(_long_sentences(lead)), phrases)


def plain_document(title: str, text: str = "", language: str = "en") -> Document:
    """Packs a hit with no search engine at hand: lowercased words stand in for stems."""
    zones = [
        (zone, Counter(re.findall(r"\w+", words.lower())))
        for zone, words in (("title", title), ("body", text))
    ]
    return make_document(title, text[:LEAD_CHARS], zones, language)


def _long_sentences(text: bytes) -> list[bytes]:
    if not text.isascii():
        text = text.replace("。".encode(), b".")
    pieces = text.replace(b"\n", b".").split(b".")
    return sorted({piece.strip() for piece in pieces if len(piece) >= _LONG_SENTENCE})
