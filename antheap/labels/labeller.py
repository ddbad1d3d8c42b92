from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from antheap.labels.phrases import Phrases


class Labeller:
    def __init__(
        self,
        phrases: Sequence[Phrases],
        language: str,
        query: str,
        stop_words: Sequence[str],
        banned_labels: Sequence[str],
    ) -> None:
        self._words = [[w for w in p.text.split()[:15] if len(w) > 5] for p in phrases]
        self._unwanted = {w.lower() for w in (*query.split(), *stop_words, *banned_labels)}

    def name(
        self,
        groups: Sequence[NDArray[np.integer]],
        within: NDArray[np.integer] | None = None,
        taken: Sequence[str] = (),
    ) -> list[list[str]]:
        used = self._unwanted | {label.lower() for label in taken}
        names = []
        for group in groups:
            counts = Counter(w for i in group for w in self._words[i] if w not in used)
            names.append([w.capitalize() for w, _ in counts.most_common(4)] or ["Untitled"])
            used.add(names[-1][0].lower())
        return names

    def spell(self, stems: Sequence[str]) -> list[str]:
        return list(stems)
