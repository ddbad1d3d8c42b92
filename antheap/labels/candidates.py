"""The phrases of a result list that could be labels: where each occurs, and how well it reads."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

from antheap.labels import roles
from antheap.labels.stream import Keys, Positions, Stream, sieve, sort_by_key

LONGEST_PHRASE = 4  # tokens
_PASSAGE = 6  # two texts share this many words in a row only if they were copied
_SHORT_LIST = 20  # documents; in a longer list, what is used once must be a word of a title

# What each trait adds to a phrase's form, on the scale of the labeller's scores.
_SEVERAL_WORDS = 2.25
_SEVERAL_COMPOUNDS = 1.0  # in its place, where one word is often a whole term
_STANDS_ALONE = 0.9  # no noun or adjective on either side
_FRAGMENT = -2.0  # the same neighbour time after time: "support vector", "vector machines"
_NAMES_ACTIVITY = 0.5
_VAGUE_END = -0.2  # for each end that is not specific: "large graphs", "routing algorithm"
_VAGUE = -0.6  # and further if neither is: "large systems"
_VERB = -1.5  # follows "we" or "can"
_LINKED = -1.0  # "number of nodes"
_DWELT_ON = 0.9  # times the log of its uses in each document that has it

Roles = NDArray[np.uint8]


@dataclass(frozen=True)
class Candidates:
    keys: Keys
    form: NDArray[np.floating]  # how much like a subject heading each is, whatever it is to name
    holders: csr_array  # documents by candidates: 1 where it occurs, 1 + 1j if in the title
    bounds: Positions  # candidate i has the occurrences from bounds[i] to bounds[i + 1]
    starts: Positions  # each occurrence's first token,
    ends: Positions  # the token after its last,
    documents: NDArray[np.int32]  # and its document


def find_candidates(
    stream: Stream, stop_words: Sequence[Sequence[int]], compounds: bool
) -> Candidates:
    """`stop_words` are the keys of words, or of runs of words, that no candidate may contain."""
    sums = _running_sums(stream.keys)
    role = _usable_roles(stream, sums, stop_words)
    keys, starts, ends = _occurrences(role, sums, stream.size)
    documents = stream.documents[starts]

    is_first = _changes(keys)
    bounds = np.append(np.flatnonzero(is_first), len(keys))
    entries = np.flatnonzero(is_first | _changes(documents))  # the title's, if it has the phrase
    columns = np.searchsorted(entries, bounds)
    values = np.ones(len(entries), np.complex64)
    values.imag = role[starts[entries]] >= roles.IN_TITLE
    holders = csc_array((values, documents[entries], columns), (stream.size, len(bounds) - 1))

    uses = np.diff(bounds).astype(np.float32)
    forms = _forms(stream.keys, role, starts, ends, is_first)
    forms += np.float32(_SEVERAL_COMPOUNDS if compounds else _SEVERAL_WORDS) * (ends - starts > 1)
    form = np.add.reduceat(forms, bounds[:-1]) / uses
    form += _DWELT_ON * np.log(uses / np.diff(columns))
    return Candidates(keys[bounds[:-1]], form, holders.tocsr(), bounds, starts, ends, documents)


def _usable_roles(stream: Stream, sums: Keys, stop_words: Sequence[Sequence[int]]) -> Roles:
    """The tokens' roles, with STOP for stop words and for each copy of a passage but the first.

    So a licence, a running header or a duplicate's abstract counts once, however often it is there.
    """
    role = stream.roles.copy()
    copied = _copied(stream)
    role[copied[role[copied] < roles.IN_TITLE]] = roles.STOP
    role[1:][(stream.keys[1:] == stream.keys[:-1]) & (stream.keys[1:] > 0)] = roles.STOP  # stutters
    for length in {len(keys) for keys in stop_words}:
        wanted = [sum(keys) % 2**32 for keys in stop_words if len(keys) == length]
        found = np.flatnonzero(np.isin(sums[length:] - sums[:-length], wanted))
        role[found[:, None] + np.arange(length)] = roles.STOP
    return role


def _copied(stream: Stream) -> Positions:
    """The words of each passage that has come before, whatever its numbers and punctuation."""
    places = np.flatnonzero(stream.keys > 0)
    words = stream.keys[places]
    sums = _running_sums(words)
    # The first word counts twice, or a passage would match the next wherever a word comes round.
    passages = sums[_PASSAGE:] - sums[:-_PASSAGE]
    passages += words[: len(passages)]
    ordered = np.sort(passages)
    suspects = sieve(passages, ordered[~_changes(ordered)])
    passages, starts = sort_by_key(passages[suspects], suspects)
    copies = places[starts[~_changes(passages)][:, None] + np.arange(_PASSAGE)]
    in_one_document = stream.documents[copies[:, 0]] == stream.documents[copies[:, -1]]
    return np.ravel(copies[in_one_document])


def _occurrences(role: Roles, sums: Keys, size: int) -> tuple[Keys, Positions, Positions]:
    """The key, start and end of every well-formed phrase, by key and then by place."""
    found_keys, found_spans = [], []
    starts = np.flatnonzero(_has(role, roles.OPENS))
    for length in range(1, LONGEST_PHRASE + 1):
        ending = roles.NOUN if length == 1 else roles.CLOSES
        whole = starts.compress(_has(role[length - 1 :][starts], ending))
        found_keys.append(sums[length:][whole] - sums[whole])
        found_spans.append(whole * LONGEST_PHRASE + (length - 1))
        starts = starts.compress(_has(role[length:][starts], roles.INSIDE))
    keys, spans = sort_by_key(np.concatenate(found_keys), np.concatenate(found_spans))
    starts = (spans // LONGEST_PHRASE).astype(np.intp)
    is_first = _changes(keys)
    is_lone = is_first & np.append(is_first[1:], True)
    is_title_word = (role[starts] >= roles.IN_TITLE) & (spans % LONGEST_PHRASE == 0)
    kept = np.flatnonzero(~is_lone | is_title_word | (size < _SHORT_LIST))
    starts = starts[kept]
    return keys[kept], starts, starts + (spans[kept] - starts * LONGEST_PHRASE + 1)


def _forms(
    keys: Keys, role: Roles, starts: Positions, ends: Positions, is_first: NDArray[np.bool_]
) -> NDArray[np.float32]:
    """How much each occurrence looks like a subject heading."""
    first, last, several = role[starts], role[ends - 1], ends - starts > 1
    before = (keys * _has(role, roles.OPENS))[starts - 1]  # 0 unless it could lengthen the phrase
    after = (keys * _has(role, roles.CLOSES))[ends]
    same_neighbour = (~_changes(before) & (before > 0)) | (~_changes(after) & (after > 0))
    is_link = role & roles.NOUN == roles.LINK
    traits = (
        (_STANDS_ALONE, (before | after) == 0),
        (_FRAGMENT, same_neighbour & ~is_first),
        (_NAMES_ACTIVITY, _has(last, roles.ACTIVITY)),
        (_VAGUE_END, ~_has(first, roles.SPECIFIC)),
        (_VAGUE_END, ~_has(last, roles.SPECIFIC)),
        (_VAGUE, ~_has(first | last, roles.SPECIFIC)),
        (_VERB, _has(role[starts - 1], roles.BEFORE_VERB)),
        (_LINKED, several & (is_link[1:][starts] | is_link[ends - 2])),
    )
    forms = np.zeros(len(starts), np.float32)
    for weight, has_trait in traits:
        forms += np.float32(weight) * has_trait
    return forms


def _running_sums(keys: Keys) -> Keys:
    sums = np.zeros(len(keys) + 1, np.uint32)
    np.cumsum(keys, dtype=np.uint32, out=sums[1:])
    return sums


def _has(role: Roles, bits: int) -> NDArray[np.bool_]:
    return np.asarray(role & bits == bits)


def _changes(values: NDArray[np.integer]) -> NDArray[np.bool_]:
    """Where a value differs from the one before it, as the first always does."""
    changes = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return changes
