"""From keys back to text: of the ways in which the documents write something, the one to show."""

from collections.abc import Iterator, Sequence
from itertools import compress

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
    in_text = (stream.roles[starts] < roles.IN_TITLE).ravel().tolist()
    for first in range(0, len(written), width):
        row = slice(first, first + width)
        wording = _commonest(list(map(str.lower, written[row])), language)
        # A title's capitals mean little. In prose, two votes are enough for lower case.
        in_prose = [s for s in compress(written[row], in_text[row]) if s.lower() == wording]
        if in_prose:
            label = sorted(in_prose)[-2 if len(in_prose) > 3 else -1]  # "a" sorts after "A"
        else:
            heading = max(s for s in written[row] if s.lower() == wording)
            label = " ".join(_untitled(word, stream.text) for word in heading.split(" "))
        yield _capitalised(label.replace(JOINT, ""), language)


def spell_stems(stems: Sequence[str], stream: Stream, language: str) -> list[str]:
    guesses = (words.engine_stem_keys(stem, language) for stem in stems)
    wanted = np.array(list(guesses), np.uint32).reshape(-1, 2)
    keys, places = stream.concordance(wanted)
    if not len(keys):
        return list(stems)
    at = keys.searchsorted(wanted, "right") - 1
    is_found = keys[at] == wanted
    last = np.where(is_found[:, 0], at[:, 0], at[:, 1])
    uses = places[np.append(last, keys.searchsorted(keys[last]))].astype(np.intp)
    written = stream.spellings(uses, uses + 1)
    plainest = map(max, written, written[len(stems) :])  # of its last use and its first
    spellings = zip(stems, plainest, is_found.any(axis=1).tolist(), strict=True)
    return [word if found else stem for stem, word, found in spellings]


def _commonest(wordings: list[str], language: str) -> str:
    """Two votes are enough for the plural, which subject headings prefer."""
    commonest = max(wordings, key=wordings.count)
    plural = commonest + "s"
    return plural if language == "en" and wordings.count(plural) > 1 else commonest


def _untitled(word: str, text: str) -> str:
    """A word of a Title Case Heading in lower case, unless it seems to be a name."""
    is_plain = word.istitle() and text.find(f" {word.lower()} ", 0, _SEARCHED) >= 0
    return word.lower() if is_plain else word


def _capitalised(phrase: str, language: str) -> str:
    is_symbol = "α" <= phrase[0] <= "ω" and language != "el"
    if is_symbol or not phrase.split(" ", 1)[0].split("-", 1)[0].islower():
        return phrase  # β-decay, mRNA
    return ("İ" if language == "tr" and phrase[0] == "i" else phrase[0].title()) + phrase[1:]
