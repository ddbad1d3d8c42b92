"""Identifiers that mean the same record in any file."""

import re

GLOBAL = re.compile(
    r"""(doi|oai|pmid|wos|isi|medline|arxiv|urn|hdl|https?):\S
      | 10\.\d{4,9}/\S                                  # DOI
      | 2-s2\.0-\d                                      # Scopus
      | \d\d(0[1-9]|1[0-2])\.\d{4,5}(v\d+)?$            # arXiv
    """,
    re.IGNORECASE | re.VERBOSE,
)


def is_global(identifier: str) -> bool:
    """False for row numbers, citation keys and the like, which another file may reuse."""
    return GLOBAL.match(identifier) is not None
