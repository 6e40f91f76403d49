"""The vectors of all a report's terms in G and in GS, and what the charts show of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from loaders.records import UNDETERMINED
from termloom.model.spaces import StoredSpace
from vectors.conceptual.distribution import distances, proximity_interval
from vectors.conceptual.operators import angle
from vectors.conceptual.rows import keep_strongest, row_numbers

BINS = 30
SAMPLE = 2000  # of a lexicon: every term against every other would take minutes
BATCH = 256
FRACTIONS = (0.01, 0.5)


class Measures:
    """Terms, sorted by language, in one space. Those with no language are read in `default`."""

    def __init__(
        self, space: StoredSpace, texts: Sequence[str], languages: Sequence[str], default: str
    ) -> None:
        self.space, self.texts = space, texts
        self._languages: list[tuple[str, range]] = []
        for tag, first, count in zip(*np.unique(languages, True, return_counts=True), strict=True):
            language = default if tag == UNDETERMINED else str(tag)
            self._languages.append((language, range(first, first + count)))
        blocks = [
            space.vectors(texts[terms.start : terms.stop], language)
            for language, terms in self._languages
        ]
        self.vectors: csr_array = vstack(blocks, format="csr")
        self.known = np.diff(self.vectors.indptr) > 0

    def angles(self, a: Sequence[int], b: Sequence[int]) -> list[float | None]:
        """The angle of each pair of terms, or None if the space cannot read both."""
        first, second = np.array(a, dtype=int), np.array(b, dtype=int)
        values = angle(self.vectors[first], self.vectors[second]).astype(float).round(3).tolist()
        readable = (self.known[first] & self.known[second]).tolist()
        return [value if known else None for value, known in zip(values, readable, strict=True)]

    def distributions(self) -> list[dict[str, Any] | None]:
        """For each term, the histogram of its distances to an even sample of the space's other
        terms, and the angles within which the nearest FRACTIONS of them lie."""
        found: list[dict[str, Any] | None] = [None] * len(self.texts)
        for language, terms in self._languages:
            rows, lexicon = self.space.lexicon(language)
            usable = np.flatnonzero(np.diff(lexicon.indptr))
            if usable.size < 2:
                continue
            sample = usable[:: -(-usable.size // SAMPLE)]
            rows, lexicon = rows[sample], lexicon[sample]
            known = [term for term in terms if self.known[term]]
            for start in range(0, len(known), BATCH):
                batch = known[start : start + BATCH]
                own = np.array([self.space.row(self.texts[term], language) for term in batch])
                angles = np.ascontiguousarray(distances(self.vectors[batch], lexicon))
                angles[own[:, None] == rows] = np.inf
                reach = np.stack([proximity_interval(angles, f).high for f in FRACTIONS], axis=1)
                reach = reach.astype(float).round(2).tolist()
                for term, counts, within in zip(batch, _histograms(angles), reach, strict=True):
                    found[term] = {"counts": counts, "within": within, "of": int(usable.size)}
        return found


def _histograms(angles: np.ndarray) -> list[list[int]]:
    """Each row's counts in BINS bins up to a right angle. Infinite angles are left out."""
    bins = np.minimum(angles * (BINS / (np.pi / 2)), BINS - 1).astype(np.int32)
    bins[np.isinf(angles)] = BINS
    bins += np.arange(len(angles), dtype=np.int32)[:, None] * (BINS + 1)
    counts = np.bincount(bins.ravel(), minlength=len(angles) * (BINS + 1))
    return counts.reshape(-1, BINS + 1)[:, :BINS].tolist()


def strongest(vectors: csr_array, count: int) -> list[list[int]]:
    """Each row's largest components, largest first, as [column, hundredths, column, ...]."""
    kept = keep_strongest(vectors, count)
    order = np.lexsort((-kept.data, row_numbers(kept)))
    pairs = np.column_stack((kept.indices[order], np.rint(100 * kept.data[order]))).astype(int)
    return [row[row[:, 1] > 0].ravel().tolist() for row in np.split(pairs, kept.indptr[1:-1])]
