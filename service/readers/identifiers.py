"""DOIs, PubMed ids and web addresses."""

import re
from collections.abc import Iterable
from urllib.parse import quote

RESOLVERS = {"doi": "https://doi.org/", "pmid": "https://pubmed.ncbi.nlm.nih.gov/"}
WEB_ADDRESS = re.compile(r"(?:https?|ftp)://[^\s|]+", re.IGNORECASE)


def doi(text: str) -> str:
    found = re.search(r"10\.\d{4,9}/\S+", text) if text else None
    return f"doi:{found[0].lower()}" if found else ""


def pmid(text: str) -> str:
    digits = text.removesuffix(".0").lstrip("0")  # as pandas and spreadsheets leave a number
    return f"pmid:{digits}" if digits.isdecimal() else ""


def resolver_address(identifier: str) -> str:
    scheme, _, name = identifier.partition(":")
    return RESOLVERS[scheme] + quote(name, safe="/():;") if scheme in RESOLVERS else ""


def web_address(texts: Iterable[str]) -> str:
    """The first link that is safe to show: never `javascript:` or a path on someone's disk."""
    return next(
        (found[0].rstrip(";,") for text in texts if (found := WEB_ADDRESS.search(text))), ""
    )
