"""One name for each type of work, so that a filter finds it whatever the source called it."""

import re
from functools import lru_cache

from service.readers.values import one_line

# Patterns for the whole name, in lower case without punctuation; the first match wins.
KINDS = {
    "thesis proposal": r".*(thesis|dissertation)proposal|proposal(skripsi|tesis|disertasi)",
    "thesis": r"thes|(?!.*(syn|hypo|pros)thesis).*(thesis|theses|dissertation).*"
    r"|skripsi|tesis|disertasi",
    "article": r"(journal|research|original|magazine)?article(inpress|journal|earlyaccess)?"
    r"|e?jour|j|mgzn|ieee(journals|magazines|earlyaccessarticles)|artikel",
    "conference paper": r"conf|cpaper|c|(in)?proceedings(paper|article)?|paperconference"
    r"|(ieee)?conference(s|paper|object|proceedings?(article)?)?",
    "chapter": r"e?chap|(book)?chapter|book(section|part)|inbook|incollection",
    "ebook": r"ebook|electronicbook",
    "book": r"books?|b|edbook|bookwhole|editedbook|monograph|buku",
    "report": r"rprt|(tech|technical|research)?report",
    "preprint": r"preprint|postedcontent",
    "dataset": r"data|dataset",
    "software": r"comp|computerprogram",
    "web page": r"elec|web(page)?|online",
    "patent": r"pat|p",
    "manuscript": r"unpb|unpublished|manscpt",
    "news": r"newspaperarticle",
    "journal": r"jfull",
    "other": r"gen|generic|misc",
}


@lru_cache(maxsize=1024)
def kind_of(name: str) -> str:
    """A type that is not listed keeps its own name, in lower case."""
    name = one_line(name.removeprefix("info:eu-repo/semantics/").partition(";")[0])
    key = re.sub(r"[\W_]", "", name.lower())
    own_name = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", name).lower()
    return next((kind for kind, names in KINDS.items() if re.fullmatch(names, key)), own_name)
