"""The table of formats."""

from pathlib import Path
from typing import NamedTuple

from service.problems import Invalid


class Format(NamedTuple):
    name: str
    module: str
    suffixes: str
    is_document: bool = False


FORMATS = [Format("JSON Lines", "json_lines", ".jsonl .ndjson")]


def format_of(path: Path) -> Format:
    for candidate in FORMATS:
        if set(path.suffixes) & set(candidate.suffixes.split()):
            return candidate
    raise Invalid("unknown_format", "unknown format")
