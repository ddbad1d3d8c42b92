"""What the formats that hold one document have in common."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from service.problems import Invalid
from service.readers.formats import bare_name
from service.readers.people import split_names
from service.readers.source import LARGEST_TEXT, Source, too_large
from service.readers.values import one_line, tidy
from service.records import Record

LONGEST_TITLE = 300  # characters
TITLE_PAGE = 1_500  # characters

_JUNK_TITLE = re.compile(
    r"""^(microsoft\ (word|powerpoint)\b|proceedings\ of|powerpoint\ presentation|[a-z]:\\|/|doi:)
      | ^(untitled|no\ title|unknown|title|(word\ )?document|draft|slide|layout|main|paper|article)
        (\ document)?[\W\d]*$
      | \.(docx?|pdf|dvi|tex|rtf|odt|indd|qx[dp]|e?ps|fm|pptx?|txt|wpd|pmd|p65)$
      | \d\.\.\d+$ | \btemplate$            # a typesetter's job name and page range
      | ^(?a:[\w.-]*(_|\d{4})[\w.-]*)$ | ^[\W\d]*$
    """,
    re.IGNORECASE | re.VERBOSE,
)
_ACCOUNT_NAME = re.compile(
    r"admin(istrator)?|(.* )?user|owner|author|unknown|anonymous|python-docx"
    r"|pc|hp|acer|asus|dell|lenovo",
    re.IGNORECASE,
)
_KIND_BY_TITLE_PAGE = {
    "thesis proposal": r"(thesis|dissertation)\s+proposal|proposal\s+(skripsi|tesis)",
    "thesis": r"(thesis|dissertation)\s+(submitted|presented)|in\s+partial\s+fulfil"
    r"|^skripsi$|学位论文",
    "article": r"\bdoi\b.{0,8}10\.\d{4}|^(research|original|review)\s+article$|open access$",
    "conference paper": r"^proceedings of|^in proceedings",
}


def real_title(metadata: str) -> str:
    """The title in a file's properties, unless a program made it up."""
    title = one_line(metadata)
    return "" if _JUNK_TITLE.search(title[:LONGEST_TITLE]) else title


def real_authors(metadata: Iterable[str]) -> list[str]:
    names = (name for text in metadata for name in split_names(text))
    return [name for name in names if not _ACCOUNT_NAME.fullmatch(name)]


def finished(record: Record, source: Source) -> Record:
    """The record with a title, if only its first line or its file's name."""
    if len(record.content) > LARGEST_TEXT:
        raise too_large("the text", LARGEST_TEXT)
    content = tidy(record.content)
    if not (content or record.title):
        raise Invalid("no_text", "holds no text")
    first_line = content[: LONGEST_TITLE + 1].partition("\n")[0]
    title = record.title or (first_line if len(first_line) <= LONGEST_TITLE else "")
    return replace(
        record,
        id="",
        title=one_line(title) or tidy(Path(bare_name(source.path)).stem),
        type=record.type or _kind(content[:TITLE_PAGE]),
        content=content,
    )


def _kind(title_page: str) -> str:
    cues = _KIND_BY_TITLE_PAGE.items()
    return next((kind for kind, cue in cues if re.search(cue, title_page, re.I | re.M)), "")
