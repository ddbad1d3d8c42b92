"""Choosing, for each group of documents, the phrases that tell it from its siblings."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from antheap.labels import stream, words
from antheap.labels.candidates import find_candidates
from antheap.labels.phrases import Phrases
from antheap.labels.scripts import JOINT

PHRASES = 4  # for each group, the label included
_SHORTLIST = 40
_SAMPLE = 7  # occurrences that vote on a phrase's spelling

# A score is the phrase's form plus these weights times:
_COVERAGE = 1.4  # the log of the share of the group's documents that have it
_EXCLUSIVENESS = 1.3  # the log of the share of those that have it that are in the group
_TITLES = 1.2  # the share of the members having it that have it in their titles

Group = NDArray[np.integer]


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
        self._stream = stream.join(phrases)
        stop_keys = [keys for word in stop_words if (keys := words.word_keys(word, language))]
        self._candidates = find_candidates(self._stream, stop_keys)
        self._query = self._words_of([query])
        self._banned = {words.phrase_key(words.word_keys(b, language)) for b in banned_labels}

    def name(
        self, groups: Sequence[Group], within: Group | None = None, taken: Sequence[str] = ()
    ) -> list[list[str]]:
        """For each of some sibling groups, its label and then a few different phrases.

        `within` is their parent's documents, all by default, and `taken` their ancestors' labels.
        """
        known = self._query | self._words_of(taken)
        shortlists = self._shortlists(groups, within)
        used = set(self._banned)
        names: list[list[str]] = [[] for _ in groups]
        # Where two groups want one label, the group that it fits better has it.
        for position in sorted(range(len(groups)), key=lambda i: -shortlists[i][0]):
            members = np.zeros(self._stream.size, bool)
            members[groups[position]] = True
            for candidate in self._distinct(shortlists[position][1], known, used):
                if not names[position]:
                    used.add(int(self._candidates.keys[candidate]))
                names[position].append(self._wording(candidate, members))
                if len(names[position]) == PHRASES:
                    break
        spare = (label for n in count(1) if (label := f"Topic {n}") not in taken)
        return [found or [next(spare)] for found in names]

    def spell(self, stems: Sequence[str]) -> list[str]:
        """The engine's stems as the documents spell them. One that no lead has stays as it is."""
        keys, places = self._concordance
        wanted = np.array([words.stem_key(stem) for stem in stems], np.uint32)
        first, last = keys.searchsorted(wanted), keys.searchsorted(wanted, "right") - 1
        found = np.flatnonzero(first <= last)
        samples = places[np.concatenate([first[found], last[found]])]
        spelled = self._stream.spellings(samples, samples + 1)
        spellings = list(stems)
        for position, *forms in zip(found.tolist(), spelled, spelled[len(found) :], strict=False):
            spellings[position] = max(forms)  # lower case sorts last
        return spellings

    @cached_property
    def _concordance(self) -> tuple[stream.Keys, stream.Keys]:
        return stream.sort_by_key(self._stream.keys, np.arange(len(self._stream.keys)))

    def _words_of(self, texts: Sequence[str]) -> set[int]:
        """The keys of the texts' words, and of each text as one word."""
        keys = [words.word_keys(text, self._language) for text in texts]
        return {0}.union(*keys, map(words.phrase_key, keys))

    def _shortlists(
        self, groups: Sequence[Group], within: Group | None
    ) -> list[tuple[float, list[int]]]:
        """Each group's best score, and its best candidates in order."""
        size, form = self._stream.size, self._candidates.form
        rows = [np.arange(size) if within is None else within, *groups]
        sizes = np.array([len(row) for row in rows])
        members = np.concatenate(rows).astype(np.int32)
        ones = np.ones(len(members), np.complex64)
        membership = csr_array((ones, members, np.append(0, sizes.cumsum())), (len(rows), size))
        tally = membership @ self._candidates.holders
        found, holders, titles = tally.indices, tally.data.real, tally.data.imag
        everywhere = np.zeros(len(form), np.float32)
        everywhere[found[: tally.indptr[1]]] = holders[: tally.indptr[1]]
        scores = (
            form[found]
            + _COVERAGE * np.log(holders - 0.9)  # one document's phrase is a last resort
            + _EXCLUSIVENESS * np.log(holders / (everywhere[found] + 1))
            + _TITLES * titles / (holders + 1)
        )
        shortlists = []
        for (start, end), group in zip(pairwise(tally.indptr[1:].tolist()), groups, strict=True):
            row = -scores[start:end]
            best = row.argpartition(_SHORTLIST)[:_SHORTLIST] if len(row) > _SHORTLIST else ...
            ranked = found[start:end][best][row[best].argsort(kind="stable")]
            top = -row.min(initial=np.inf) - _COVERAGE * np.log(len(group) or 1)
            shortlists.append((top, ranked.tolist()))
        return shortlists

    def _distinct(self, shortlist: list[int], known: set[int], used: set[int]) -> Iterator[int]:
        """The candidates that say something new, and do not just lengthen an earlier one."""
        table = self._candidates
        earlier: list[set[int]] = []
        for candidate in shortlist:
            key, first = table.keys.item(candidate), table.bounds.item(candidate)
            span = self._stream.keys[table.starts.item(first) : table.ends.item(first)]
            news = set(span.tolist()) - known
            if key in used or key in known or not news:
                continue
            if not any(news <= other or news >= other for other in earlier):
                earlier.append(news)
                yield candidate

    def _wording(self, candidate: int, members: NDArray[np.bool_]) -> str:
        """The members' commonest spelling of a phrase, with no more capitals than it needs."""
        table = self._candidates
        start, end = table.bounds[candidate : candidate + 2].tolist()
        own = members[table.documents[start:end]].nonzero()[0]
        sample = own[:: len(own) // _SAMPLE + 1] + start
        spellings = self._stream.spellings(table.starts[sample], table.ends[sample])
        plain = [spelling.lower() for spelling in spellings]
        commonest = max(plain, key=plain.count)
        wording = max(s for s, p in zip(spellings, plain, strict=True) if p == commonest)
        return words.capitalise(wording.replace(JOINT, ""), self._language)
