"""Splits author lists. Each name stays as its source spells it."""

import re

from service.readers.values import LIST_SEPARATOR, one_line, prose

_NOISE = re.compile(r" ?\(\d{5,}\)|,? ?\bet al\b\.?| and others$")  # Scopus appends author ids
_CONJUNCTION = re.compile(r",? (?:and|AND|&|dan) ")
_ORGANISATION = re.compile(
    r"\b(of|for|on|the|Universit\w+|Institut\w*|Organi[sz]ation|Association|Department|Society"
    r"|Council|Committee|Commission|Cent(er|re)s?|Agency|Administration|Group|Inc|Ltd)\b"
)
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?)+[^\W\d_]?|[A-Z]{1,3}\.?")
_SUFFIX = re.compile(r"(Jr|Sr|II|III|IV|Ph\.?D)\.?|\d.*")  # or a catalogue's years of life
_PARTICLES = re.compile(r"^(?:(?:van|von|de[nrl]?|d[aiou]s?|l[ae]|te[nr]|al|el|bin) )+", re.I)
_PUBMED_NAME = re.compile(r"[^,.]+ [A-Z]+\.")
_CHINESE = re.compile(r"[\u4e00-\u9fff]{2,4}(?:[,， ] ?[\u4e00-\u9fff]{2,4})+")


def split_names(text: str) -> list[str]:
    """The names in one cell, parted by semicolons, bars, "and" or commas."""
    parts = LIST_SEPARATOR.split(_NOISE.sub("", prose(text)))
    if len(parts) > 1:
        parts[-1:] = _at_conjunctions(parts[-1].strip().removeprefix("and ").removeprefix("& "))
    elif _CHINESE.fullmatch(parts[0]):
        parts = re.split("[,， ]", parts[0])
    else:
        parts = [name for part in _at_conjunctions(one_line(parts[0])) for name in _at_commas(part)]
    return [name for part in parts if (name := one_line(part).strip(", "))]


def is_organisation(name: str) -> bool:
    return _ORGANISATION.search(name) is not None


def _at_conjunctions(text: str) -> list[str]:
    parts = _CONJUNCTION.split(text)
    is_one_body = is_organisation(text) and any(" " not in part for part in parts)
    return [text] if is_one_body else parts


def _at_commas(text: str) -> list[str]:
    """A comma may part two people, or one's surname from their given names."""
    parts = [part.strip() for part in text.split(",") if part.strip()]
    if len(parts) % 2 and not any(
        " " in p or _INITIALS.fullmatch(p) or _SUFFIX.fullmatch(p) for p in parts
    ):
        return parts
    names: list[str] = []
    for part in parts:
        if names and (_SUFFIX.fullmatch(part) or _completes(names[-1], part, len(parts) == 2)):
            names[-1] += f", {part}"
        else:
            names.append(part)
    if len(names) > 1 and all(_PUBMED_NAME.fullmatch(name) for name in (names[0] + ".", names[-1])):
        names[-1] = names[-1][:-1]  # PubMed ends its list with a full stop
    return names


def _completes(surname: str, part: str, is_only_comma: bool) -> bool:
    """Whether `part` holds the given names that go with `surname`."""
    if "," in surname:
        return False
    if _INITIALS.fullmatch(part) or " " not in _PARTICLES.sub("", surname):
        return True
    if any(_INITIALS.fullmatch(word) for word in surname.split()):
        return False
    return is_only_comma and (" " not in part or bool(_INITIALS.fullmatch(part.split()[-1])))
