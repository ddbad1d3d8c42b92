"""Markdown, with the YAML front matter that Pandoc and site generators use."""

import re
from collections.abc import Iterator

import yaml
from markdown_it import MarkdownIt
from msgspec.structs import replace

from service.readers import html, json_objects
from service.readers.columns import named_layout, to_record
from service.readers.documents import finished
from service.readers.source import Source
from service.readers.values import tidy
from service.records import Record

_FRONT_MATTER = re.compile(r"---\s*\n(.{0,20000}?)\n(?:---|\.\.\.) *(?:\n|$)", re.DOTALL)
_RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def read(source: Source) -> Iterator[Record]:
    record, body = _front_matter(tidy(source.whole_text()))
    page = html.parse(_RENDERER.render(body))
    title = record.title or page.title
    yield finished(replace(record, title=title, content=page.content, markup=page.markup), source)


def _front_matter(text: str) -> tuple[Record, str]:
    """Whatever stands between the rules but is not a plain YAML mapping stays text."""
    block = _FRONT_MATTER.match(text)
    try:
        # Aliases can stand for billions of values.
        if not block or any(isinstance(token, yaml.AliasToken) for token in yaml.scan(block[1])):
            return Record(), text
        fields = yaml.load(block[1], yaml.BaseLoader)
    except yaml.YAMLError:
        return Record(), text
    if not isinstance(fields, dict):
        return Record(), text
    row = {name: json_objects.cell(value) for name, value in fields.items()}
    return to_record(row, named_layout(list(row))), text[block.end() :]
