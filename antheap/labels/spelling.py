"""From keys back to text: of the ways in which the documents write something, the one to show."""

from collections.abc import Iterator, Sequence

import numpy as np

from antheap.labels import roles, words
from antheap.labels.scripts import JOINT
from antheap.labels.stream import Positions, Stream

_SEARCHED = 100_000  # characters in which to look for a word in lower case


def spell_labels(
    starts: Positions, ends: Positions, stream: Stream, language: str
) -> Iterator[str]:
    """For each row of occurrences, the commonest wording, with no more capitals than it needs."""
    width = starts.shape[1]
    written = stream.spellings(starts.ravel(), ends.ravel())
    only_in_titles = (stream.roles[starts].min(axis=1) >= roles.IN_TITLE).tolist()
    for row, is_heading in enumerate(only_in_titles):
        label = _vote(written[row * width : (row + 1) * width], language)
        if is_heading:
            label = " ".join(_untitled(word, stream.text) for word in label.split(" "))
        yield _capitalised(label.replace(JOINT, ""), language)


def spell_stems(stems: Sequence[str], stream: Stream, language: str) -> list[str]:
    if not stream.size:
        return list(stems)
    guesses = (words.engine_stem_keys(stem, language) for stem in stems)
    wanted = np.array(list(guesses), np.uint32).reshape(-1, 2)
    keys, places = stream.concordance
    at = keys.searchsorted(wanted, "right") - 1
    is_found = keys[at] == wanted
    last = np.where(is_found[:, 0], at[:, 0], at[:, 1])
    uses = places[np.append(last, keys.searchsorted(keys[last]))].astype(np.intp)
    written = stream.spellings(uses, uses + 1)
    plainest = map(max, written, written[len(stems) :])  # of its last use and its first
    spellings = zip(stems, plainest, is_found.any(axis=1).tolist(), strict=True)
    return [word if found else stem for stem, word, found in spellings]


def _vote(spellings: list[str], language: str) -> str:
    """Two votes are enough for lower case, and for the plural that subject headings prefer."""
    spellings.sort(reverse=True)  # "a" before "A"
    plain = list(map(str.lower, spellings))
    commonest = max(plain, key=plain.count)
    if language == "en" and plain.count(commonest + "s") > 1:
        commonest += "s"
    first = plain.index(commonest)
    return spellings[plain.index(commonest, first + 1) if plain.count(commonest) > 3 else first]


def _untitled(word: str, text: str) -> str:
    """A word of a Title Case Heading in lower case, unless it seems to be a name."""
    is_plain = word.istitle() and text.find(f" {word.lower()} ", 0, _SEARCHED) >= 0
    return word.lower() if is_plain else word


def _capitalised(phrase: str, language: str) -> str:
    is_symbol = "α" <= phrase[0] <= "ω" and language != "el"
    if is_symbol or not phrase.split(" ", 1)[0].split("-", 1)[0].islower():
        return phrase  # β-decay, mRNA
    return ("İ" if language == "tr" and phrase[0] == "i" else phrase[0].title()) + phrase[1:]
