"""A text's first words, in one Unicode form and parted in every script."""

import unicodedata

from antheap.labels import scripts

_UNSPACED_WORD = 3  # characters, which is more than Chinese or Japanese words average


def opening(text: str, language: str, most: int) -> tuple[str, list[str]]:
    """At `most` so many words: with exactly one space or joint between them, and as a list."""
    start = text[: _UNSPACED_WORD * most]
    if start != text and not start.isascii() and scripts.is_unspaced(start):
        found = _normalised(start, language, most)  # which is slow, so the start is tried alone
        if len(found[1]) == most:
            return found
    return _normalised(text, language, most)


def _normalised(text: str, language: str, most: int) -> tuple[str, list[str]]:
    if not text.isascii():
        text = text.encode(errors="replace").decode()  # half a surrogate pair cannot be stored
        text = unicodedata.normalize("NFKC", text.replace("\xad", "").replace("™", ""))
        text = scripts.restore_thai(text)
        if scripts.is_unspaced(text):
            text = scripts.segment(" ".join(text.split()), language, most)
            chunks = text.split(maxsplit=most)
            return (text[: -len(chunks.pop()) - 1] if len(chunks) > most else text), chunks
    chunks = text.split(maxsplit=most)[:most]
    return " ".join(chunks), chunks
