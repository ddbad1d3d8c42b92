"""Names for groups of documents, in the documents' own words.

`extract_phrases` reads one document, once. A `Labeller` serves one result list.
"""

from antheap.labels.labeller import Labeller
from antheap.labels.phrases import Phrases, extract_phrases

__all__ = ["Labeller", "Phrases", "extract_phrases"]
