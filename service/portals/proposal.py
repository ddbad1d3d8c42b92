"""Reads a mapping, and proposes which of its fields are the title, the text and so on."""

import re
import tomllib
from fnmatch import filter as matching
from importlib.resources import files
from typing import NamedTuple

from service.catalogue.config import Declaration
from service.catalogue.mapping import MappedField
from service.engine.client import Json
from service.problems import Invalid

PROFILES = {
    path.name.removesuffix(".toml"): tomllib.loads(path.read_text())
    for path in sorted((files(__package__) / "profiles").iterdir(), key=str)
}

# What a field in each role is usually called, the likeliest first.
NAMES = {
    "title": "title titles headline name judul",
    "abstract": "abstract abstracts description summary abstrak",
    "content": "content fulltext text body bodies",
    "authors": "authors author creators creator authornames",
    "year": "year publicationyear pubyear publicationdate datepublished published issued date",
    "link": "url link uri permalink",
    "type": "type resourcetype documenttype doctype itemtype",
    "subject": "subjects subject keywords keyword tags",
}
PRIVATE = re.compile("internal|private|secret|hidden|admin|staff|note|review|mail", re.IGNORECASE)
WORDED = ("title", "abstract", "content")
LEAVES = ("name", "fullname", "value", "label", "text", "subject")  # an object's own text
LOCALE = re.compile("[a-z]{2}([_-][A-Z]{2})?")
CAUTION = (
    "There is no mandatory filter, so every record is searched. If some are restricted, "
    "suppressed or unpublished, add a `filter` before you serve this."
)


class Proposal(NamedTuple):
    declaration: Declaration
    profile: str | None
    caution: str


def propose(index: str, fields: list[MappedField], profile: str | None, language: str) -> Proposal:
    paths = [field.path for field in fields]
    fitting = (
        n for n, p in PROFILES.items() if all(matching(paths, m) for m in p["recognised_by"])
    )
    profile = profile or next(fitting, None)
    roles = PROFILES[profile]["declaration"] if profile else _guess(fields)
    declaration = Declaration(index=index, language=language, **roles)
    return Proposal(declaration, profile, PROFILES[profile]["caution"] if profile else CAUTION)


def _guess(fields: list[MappedField]) -> Json:
    open_fields = [field for field in fields if not PRIVATE.search(field.path)]
    texts = [field for field in open_fields if field.is_text]
    found = {role: _find(role, texts if role in WORDED else open_fields) for role in NAMES}
    if not found["title"]:
        names = ", ".join(dict.fromkeys(field.path for field in texts)) or "none"
        raise Invalid(
            "no_title_field",
            f"No field looks like a title. Declare one by hand, from: {names}.",
        )
    return {role: found[role] for role in ("title", "authors", "year", "link")} | {
        "text": found["abstract"] + found["content"],
        "facets": {role: found[role] for role in ("type", "subject") if found[role]},
    }


def _find(role: str, fields: list[MappedField]) -> list[str]:
    """The shallowest field with the role's likeliest name, in each of its locales."""
    for name in NAMES[role].split():
        by_depth: dict[tuple[int, int], list[str]] = {}
        for path in dict.fromkeys(field.path for field in fields):
            parts = path.split(".")
            plain = [re.sub("[^a-z]", "", part.lower()).removeprefix("dc") for part in parts]
            is_locale = role in WORDED and LOCALE.fullmatch(parts[-1])
            if plain[-1] == name or (name in plain and (is_locale or plain[-1] in LEAVES)):
                by_depth.setdefault((plain.index(name), len(parts)), []).append(path)
        if by_depth:
            return by_depth[min(by_depth)]
    return []
