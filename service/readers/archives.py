"""Zip containers (DOCX, EPUB, XLSX), held to a limit of unpacked size."""

import io
from zipfile import ZipFile

from service.readers.source import LARGEST_FILE, Source, locked, too_large

OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"


def open_archive(source: Source) -> ZipFile:
    data = source.whole(LARGEST_FILE)
    if data.startswith(OLE_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in data:
        raise locked()
    return ZipFile(io.BytesIO(data))


def unpack(archive: ZipFile, names: list[str], limit: int) -> list[bytes]:
    """zipfile stops at a member's declared size, so the declared sizes can be trusted."""
    members = [archive.getinfo(name) for name in names]
    if sum(member.file_size for member in members) > limit:
        raise too_large("the unpacked text", limit)
    # Without a size, read() inflates the whole stream before it cuts it to the declared one.
    return [archive.open(member).read(member.file_size) for member in members]
