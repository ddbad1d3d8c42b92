"""The library record: what file readers produce and es_mappings/record.json indexes."""

import msgspec


class Record(msgspec.Struct, kw_only=True, omit_defaults=True):
    id: str = ""  # the source's own identifier, if it has one
    title: str = ""
    authors: list[str] = []
    year: int | None = None
    type: str = ""  # such as article, thesis, thesis proposal or ebook
    subjects: list[str] = []
    url: str = ""
    abstract: str = ""
    content: str = ""
    # Text that stood in h1 to h6, b, u, i and meta, by tag, for paper 3's weights.
    markup: dict[str, str] = {}
    category: str = ""  # a known class, which topics can be scored against
