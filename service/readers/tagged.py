"""The shape that RIS, MEDLINE and Web of Science share: a tag a line, with continuation lines."""

import re
from collections.abc import Container, Iterator
from itertools import chain

from service.problems import Invalid
from service.readers.source import LARGEST_TEXT, Source, damaged, too_large

# For each tag, its values; for each value, its lines.
Tags = dict[str, list[list[str]]]


def records(
    source: Source, tag_pattern: str, first: str, last: str = ""
) -> Iterator[tuple[str, Tags]]:
    """Each record and where it starts. It runs from the tag `first` to `last` or `first`."""
    tag_at = re.compile(tag_pattern).match
    tags: Tags = {}
    lines: list[str] = []
    where, size, has_text = "", 0, False
    for number, line in enumerate(source.lines(), 1):
        found = tag_at(line)
        tag = found[1].upper() if found else ""
        if tags and found and tag in (first, last):
            yield where, tags
            tags = {}
        if tag == first:
            where, size = f"line {number}", 0
        elif not tags:
            has_text = has_text or not line.isspace()
            continue
        if found:
            lines = [line[found.end() :].strip()]
            tags.setdefault(tag, []).append(lines)
        elif not line.isspace():
            lines.append(line.strip())
        if (size := size + len(line)) > LARGEST_TEXT:
            raise too_large(f"the record at {where}", LARGEST_TEXT)
    if tags and last:
        raise damaged(f"the record at {where} has no {last} line")
    if tags:
        yield where, tags
    elif has_text and not where:
        raise Invalid("no_records", f"holds no records: no line starts with the tag {first}")


def row_of(tags: Tags, one_a_line: Container[str] = ()) -> dict[str, list[str]]:
    """A continuation line goes on with its value, or under the tags `one_a_line` is another."""
    return {
        tag: list(chain(*values) if tag in one_a_line else map(" ".join, values))
        for tag, values in tags.items()
    }
