"""Web of Science tagged text. Its tags are also the columns of its tab-separated export."""

from collections.abc import Iterator

from service.readers import tagged
from service.readers.columns import named_layout, to_entry
from service.readers.entries import Entry
from service.readers.source import Source

TAGS = named_layout(["UT", "DI", "TI", "AF", "AU", "CA", "PY", "DT", "PT", "DE", "ID", "AB"])


def read(source: Source) -> Iterator[Entry]:
    for where, tags in tagged.records(source, r"([A-Z][A-Z\d])(?:\s|$)", "PT", "ER"):
        yield to_entry(tagged.row_of(tags, one_a_line=("AF", "AU", "CA")), TAGS, where)
