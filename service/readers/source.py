"""A file as bytes or text, decompressed on the way and held to the size limits."""

import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from service.problems import Invalid

MB = 1 << 20
LARGEST_FILE = 512 * MB  # of a binary format that cannot stream
LARGEST_TEXT = 64 * MB  # of one record or document; the engine takes 100 MB a request
# Catalogues compress 5 to 50 times, bombs 1,000 times and more.
LARGEST_UNPACKING_RATIO = 200
ALWAYS_UNPACKED = 256 * MB
ENCODING_SAMPLE = 4 * MB
ITEMS_SURVEYED = 100  # rows or objects, for the names of their columns

T = TypeVar("T")


class Source(NamedTuple):
    path: Path
    mapping: Mapping[str, str] = {}

    def binary(self) -> IO[bytes]:
        from xopen import xopen

        limit = max(ALWAYS_UNPACKED, LARGEST_UNPACKING_RATIO * self.path.stat().st_size)
        return io.BufferedReader(_Bounded(xopen(self.path, "rb", threads=0), limit))

    def refuse_bomb(self) -> None:
        """Most bombs show in their first megabyte, before any record of theirs is indexed."""
        from xopen import xopen

        with self.path.open("rb") as packed, xopen(packed, "rb", threads=0) as stream:
            while packed.tell() < MB and stream.read(MB):
                if stream.tell() > ALWAYS_UNPACKED:
                    raise too_large("the unpacked file", ALWAYS_UNPACKED)

    def head(self, size: int) -> bytes:
        with self.binary() as stream:
            return stream.read(size)

    def whole(self, limit: int) -> bytes:
        if self.path.stat().st_size > limit or len(data := self.head(limit + 1)) > limit:
            raise too_large("the file", limit)
        return data

    def whole_text(self) -> str:
        data = self.whole(LARGEST_TEXT)
        return io.TextIOWrapper(io.BytesIO(data), encoding_of(data), "replace").read()

    def text(self, encoding: str, errors: str) -> IO[str]:
        return io.TextIOWrapper(self.binary(), encoding, errors)

    def lines(self, encoding: str = "", errors: str = "replace") -> Iterator[str]:
        with self.text(encoding or encoding_of(self.head(ENCODING_SAMPLE)), errors) as text:
            while line := text.readline(LARGEST_TEXT):
                if len(line) == LARGEST_TEXT:
                    raise too_large("a line", LARGEST_TEXT)
                yield line.lstrip("\ufeff")  # joined exports have a mark at each seam


def encoding_of(sample: bytes) -> str:
    import chardet

    name = chardet.detect(
        sample,
        max_bytes=ENCODING_SAMPLE,
        compat_names=False,
        exclude_encodings=["hz", "utf-7"],  # plain ASCII can look like these
    )["encoding"]
    # A sample may be read as a subset of what the rest of the file needs.
    return {"ascii": "utf-8", "iso8859-1": "cp1252"}.get(name or "ascii", name or "")


def survey(items: Iterator[T]) -> tuple[list[T], Iterator[T]]:
    """The first items, and all of them. A failure among the first is raised in its turn."""
    first: list[T] = []

    def failing(error: Exception) -> Iterator[T]:
        yield from first
        raise error

    try:
        first += islice(items, ITEMS_SURVEYED)
    except Exception as error:
        return first, failing(error)
    return first, chain(first, items)


def too_large(what: str, limit: int) -> Invalid:
    return Invalid("file_too_large", f"{what} is past the limit of {limit // MB:,} MB")


def damaged(reason: object) -> Invalid:
    return Invalid("damaged_file", f"damaged or cut short: {reason}")


def locked() -> Invalid:
    return Invalid("locked_file", "locked with a password or DRM: index an unlocked copy")


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Decompressors and parsers share no exception class, so any failure is the file's."""
    try:
        yield
    except Invalid:
        raise
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise Invalid("unreadable_file", f"cannot be opened: {error.strerror}") from error
    except Exception as error:
        raise damaged(error) from error


class _Bounded(io.RawIOBase):
    def __init__(self, stream: IO[bytes], limit: int) -> None:
        self.stream, self.limit, self.count = stream, limit, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self.stream.read(min(len(buffer), MB))
        self.count += len(data)
        if self.count > self.limit:
            raise too_large("the unpacked file", self.limit)
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self.stream.close()
        super().close()
