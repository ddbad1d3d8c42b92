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
    only_in_titles = (stream.roles[starts] >= roles.IN_TITLE).all(axis=1).tolist()
    for row, is_heading in enumerate(only_in_titles):
        spellings = sorted(written[row * width : (row + 1) * width], reverse=True)  # "a" before "A"
        plain = list(map(str.lower, spellings))
        commonest = max(plain, key=plain.count)
        if language == "en" and commonest + "s" in plain:  # as subject headings have it
            commonest += "s"
        label = spellings[plain.index(commonest)]
        if is_heading:
            label = " ".join(_untitled(word, stream.text) for word in label.split(" "))
        yield _capitalised(label.replace(JOINT, ""), language)


def spell_stems(stems: Sequence[str], stream: Stream, language: str) -> list[str]:
    if not stream.size:
        return list(stems)
    guesses = (words.engine_stem_keys(stem, language) for stem in stems)
    wanted = np.array(list(guesses), np.uint32).reshape(-1, 2)
    keys, places = stream.concordance
    at = keys.searchsorted(wanted, "right") - 1  # the last use is the least likely to be in a title
    is_found = keys[at] == wanted
    tokens = places[np.where(is_found[:, 0], at[:, 0], at[:, 1])].astype(np.intp)
    spellings = zip(stems, stream.spellings(tokens, tokens + 1), is_found.any(axis=1), strict=True)
    return [word if found else stem for stem, word, found in spellings]


def _untitled(word: str, text: str) -> str:
    """A word of a Title Case Heading in lower case, unless it seems to be a name."""
    is_plain = word.istitle() and text.find(f" {word.lower()} ", 0, _SEARCHED) >= 0
    return word.lower() if is_plain else word


def _capitalised(phrase: str, language: str) -> str:
    is_symbol = "α" <= phrase[0] <= "ω" and language != "el"
    if is_symbol or not phrase.split(" ", 1)[0].split("-", 1)[0].islower():
        return phrase  # β-decay, mRNA
    return ("İ" if language == "tr" and phrase[0] == "i" else phrase[0].title()) + phrase[1:]
