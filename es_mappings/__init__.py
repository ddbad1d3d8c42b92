"""Index definitions, kept as JSON: the library record, and one analysis chain for each language."""

import json
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Language:
    name: str
    builtin: str  # the engine's own analyzer, which every index has
    analysis: Json = field(default_factory=dict)  # a better `default` analyzer for our own indices

    @property
    def stop_words(self) -> list[str]:
        """The words that `analysis` drops and `builtin` may keep."""
        lists = (step.get("stopwords") for step in self.analysis.get("filter", {}).values())
        return [word for words in lists if isinstance(words, list) for word in words]


@cache
def languages() -> dict[str, Language]:
    """Supported languages by ISO 639-1 code."""
    paths = sorted((files(__name__) / "languages").iterdir(), key=lambda path: path.name)
    return {p.name.removesuffix(".json"): Language(**json.loads(p.read_bytes())) for p in paths}


def definition(name: str) -> Json:
    """The settings and mappings in `name`.json."""
    body: Json = json.loads((files(__name__) / f"{name}.json").read_bytes())
    return body


def record_index(code: str) -> Json:
    """The body that creates an index of library records in one language."""
    language = languages()[code]
    body = definition("record")
    analysis = body["settings"]["analysis"]
    analysis["analyzer"]["default"] = {"type": language.builtin}
    for section, parts in language.analysis.items():
        analysis.setdefault(section, {}).update(parts)
    if "default_search" in analysis["analyzer"]:
        # The plain analyzer cuts these scripts into single characters, which match in any order.
        for name in ("title", "authors"):
            del body["mappings"]["properties"][name]["fields"]["plain"]["analyzer"]
    body["mappings"]["_meta"]["language"] = code
    return body
