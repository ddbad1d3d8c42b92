"""Plain text. Lines such as "Title: ..." at the top describe it, as at Project Gutenberg."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from service.problems import Invalid
from service.readers.columns import named_layout, to_record
from service.readers.documents import TITLE_PAGE, finished
from service.readers.source import Source
from service.records import Record

_HEADER = re.compile(r"^(title|authors?|year|date|keywords): +(.+)", re.IGNORECASE | re.MULTILINE)
_CONTROL = re.compile(r"[\0-\x08\x0e-\x1a\ufffd]")


def read(source: Source) -> Iterator[Record]:
    text = source.whole_text()
    top = text[:TITLE_PAGE]
    if len(_CONTROL.findall(top)) > max(2, len(top) / 20):
        raise Invalid("unknown_format", "unknown format: binary data, not text")
    headers = dict(reversed(_HEADER.findall(top)))
    yield finished(replace(to_record(headers, named_layout(list(headers))), content=text), source)
