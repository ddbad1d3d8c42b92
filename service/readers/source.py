"""A file as bytes or text, decompressed on the way."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from service.problems import Invalid


class Source(NamedTuple):
    path: Path
    mapping: Mapping[str, str] = {}

    def binary(self) -> IO[bytes]:
        from xopen import xopen

        return xopen(self.path, "rb", threads=0)

    def text(self) -> IO[str]:
        return io.TextIOWrapper(self.binary(), "utf-8-sig", errors="replace")


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError) as error:
        raise Invalid("unreadable_file", f"cannot be read: {error}") from error
