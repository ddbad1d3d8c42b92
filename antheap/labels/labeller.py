"""Choosing, for each group of documents, the phrases that tell it from its siblings."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate, count, islice
from math import inf, log

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap.labels import spelling, stream, words
from antheap.labels.candidates import find_candidates
from antheap.labels.languages import facts, stock_phrases
from antheap.labels.phrases import Phrases
from antheap.ranking import best_in_rows

_FURTHER_PHRASES = 3
_FURTHER_SUBTOPIC_PHRASES = 1  # subtopics are many, and wording a phrase is most of the cost
_SHORTLIST = 40
_SAMPLE = np.linspace(0.1, 0.9, 5)  # which of a phrase's occurrences vote on its spelling

# A phrase's score for a group is its form, plus these weights times:
_COVERAGE = 1.6  # the log of the share of the members that have it
_EXCLUSIVENESS = 1.2  # the log of the members' share of its documents, beyond chance
_TITLES = 1.2  # the share of the members having it that have it in their titles

Group = NDArray[np.integer]
Words = frozenset[int]  # keys


class Labeller:
    """Names groups of one result list's documents, which it knows by their positions."""

    def __init__(
        self,
        phrases: Sequence[Phrases],
        language: str,
        query: str,
        stop_words: Sequence[str],
        banned_labels: Sequence[str],
    ) -> None:
        self._language = language
        self._query = query
        self._stream = stream.join(phrases)
        stop_keys = [keys for word in stop_words if (keys := words.word_keys(word, language))]
        self._candidates = find_candidates(self._stream, stop_keys, facts(language).compounds)
        self._banned = _keys_of(banned_labels, language) | _stock_keys(language)

    def name(
        self, groups: Sequence[Group], within: Group | None = None, taken: Sequence[str] = ()
    ) -> list[list[str]]:
        """For each of some disjoint groups, its label and then a few different phrases.

        `within` is their parent's documents, all by default, and `taken` their ancestors' labels.
        """
        said = [words.word_keys(text, self._language) for text in (self._query, *taken)]
        known = frozenset([0]).union(*said, map(words.phrase_key, said))
        bests, shortlists = self._shortlists(groups, within)
        labels: dict[int, Words] = {}
        choices = [self._choices(shortlist, known, labels) for shortlist in shortlists]
        chosen: list[list[int]] = [[] for _ in groups]
        for position in np.argsort(bests, kind="stable")[::-1]:  # the best fit chooses first
            for candidate in islice(choices[position], 1):
                labels[candidate] = self._words(candidate)
                chosen[position].append(candidate)
        further = _FURTHER_PHRASES if within is None else _FURTHER_SUBTOPIC_PHRASES
        for found, rest in zip(chosen, choices, strict=True):
            found += islice(rest, further)
        wordings = self._wordings(chosen, groups)
        spare = (label for n in count(1) if (label := f"Topic {n}") not in taken)
        return [list(islice(wordings, len(found))) or [next(spare)] for found in chosen]

    def spell(self, stems: Sequence[str]) -> list[str]:
        """The engine's stems as the documents spell them. One that no lead has stays as it is."""
        return spelling.spell_stems(stems, self._stream, self._language)

    def _shortlists(
        self, groups: Sequence[Group], within: Group | None
    ) -> tuple[list[float], list[list[int]]]:
        """Each group's best score, and its best candidates in order."""
        size, form = self._stream.size, self._candidates.form
        is_rest = np.zeros(size, bool)
        is_rest[slice(None) if within is None else within] = True
        parent_size = max(size if within is None else len(within), 1)
        grouped = np.concatenate([np.arange(0), *groups])
        is_rest[grouped] = False
        members = np.concatenate([grouped, is_rest.nonzero()[0]], dtype=np.int32)
        row_bounds = np.array([0, *accumulate(map(len, groups)), len(members)], np.int32)
        ones = np.ones(len(members), np.complex64)
        membership = csr_array((ones, members, row_bounds), (len(groups) + 1, size))
        tally = membership @ self._candidates.holders
        found, holders, titles = tally.indices, tally.data.real.copy(), tally.data.imag
        sizes = np.diff(row_bounds).astype(np.float32)
        chance = np.minimum(sizes / parent_size, 0.95).repeat(np.diff(tally.indptr))
        in_parent = np.zeros(len(form), np.float32)
        np.add.at(in_parent, found, holders)
        rivals = in_parent.take(found)
        exclusiveness = (holders - chance * rivals) / ((1 - chance) * (rivals + 1))
        scores = (
            form.take(found)
            + _COVERAGE * np.log(holders - 0.9)  # one member's phrase is a last resort
            + _EXCLUSIVENESS * np.log(np.maximum(exclusiveness, 0.01))
            + _TITLES * titles / (holders + 1)
        )
        tops = best_in_rows(scores, tally.indptr[:-1], _SHORTLIST)
        bests = [
            scores.item(top[0]) - _COVERAGE * log(len(group)) if len(top) else -inf
            for top, group in zip(tops, groups, strict=True)
        ]
        return bests, [found[top].tolist() for top in tops]

    def _choices(
        self, shortlist: list[int], known: Words, labels: dict[int, Words]
    ) -> Iterator[int]:
        """The candidates that add to what is `known`, to each other and to the `labels` so far."""
        earlier: list[Words] = []
        for candidate in shortlist:
            key = self._candidates.keys.item(candidate)
            if candidate in labels or key in known or key in self._banned:
                continue
            phrase = self._words(candidate)
            news = phrase - known
            if not news or any(news <= other or news >= other for other in earlier):
                continue
            if len(phrase) == 1 or not any(_echoes(phrase, label) for label in labels.values()):
                earlier.append(news)
                yield candidate

    def _words(self, candidate: int) -> Words:
        table = self._candidates
        first = table.bounds.item(candidate)
        keys = self._stream.keys[table.starts.item(first) : table.ends.item(first)]
        return frozenset(filter(None, keys.tolist()))

    def _wordings(self, chosen: list[list[int]], groups: Sequence[Group]) -> Iterator[str]:
        """Each group's phrases in turn, as its own members write them."""
        table = self._candidates
        home = np.full(self._stream.size, -1)
        for position, group in enumerate(groups):
            home[group] = position
        candidates = np.array([candidate for some in chosen for candidate in some], np.intp)
        owners = np.arange(len(groups)).repeat([len(some) for some in chosen])
        firsts = table.bounds[candidates]
        uses = table.bounds[candidates + 1] - firsts
        offsets = uses.cumsum() - uses
        found = (firsts - offsets).repeat(uses) + np.arange(uses.sum())
        own = (home[table.documents[found]] == owners.repeat(uses)).nonzero()[0]
        bounds = own.searchsorted(np.append(offsets, len(found)))
        samples = found[own[bounds[:-1, None] + (np.diff(bounds)[:, None] * _SAMPLE).astype(int)]]
        starts, ends = table.starts[samples], table.ends[samples]
        return spelling.spell_labels(starts, ends, self._stream, self._language)


def _keys_of(labels: Sequence[str], language: str) -> frozenset[int]:
    return frozenset(words.phrase_key(words.word_keys(label, language)) for label in labels)


@cache
def _stock_keys(language: str) -> frozenset[int]:
    return _keys_of(stock_phrases(language), language)


def _echoes(one: Words, other: Words) -> bool:
    """As "Brain networks" does "Functional brain networks". One word is too little to tell."""
    return (one <= other and len(one) > 1) or (other <= one and len(other) > 1)
