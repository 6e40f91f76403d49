"""Lists of each word's neighbours. Reading one needs only NumPy, so that a look-up is quick."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NOBODY = -1


class Neighbours(NamedTuple):
    """Each word's neighbours, best first. A short list is padded with NOBODY and a score of 0."""

    rows: np.ndarray
    scores: np.ndarray

    @classmethod
    def stack(cls, parts: "list[Neighbours]") -> "Neighbours":
        return cls(*(np.vstack(arrays) for arrays in zip(*parts, strict=True)))

    def of(self, words: slice) -> "Neighbours":
        return Neighbours(self.rows[words], self.scores[words])

    def listed(self, word: int, count: int) -> list[tuple[int, float]]:
        """One word's `count` best neighbours, with their scores."""
        places = np.flatnonzero(self.rows[word] != NOBODY)[:count]
        rows, scores = self.rows[word, places], self.scores[word, places]
        return list(zip(rows.tolist(), scores.tolist(), strict=True))

    def matrix(self) -> "csr_array":
        """Words × words: the scores."""
        from scipy.sparse import csr_array

        words, places = np.nonzero(self.rows != NOBODY)
        entries = self.scores[words, places], (words, self.rows[words, places])
        return csr_array(entries, shape=(len(self.rows),) * 2)
