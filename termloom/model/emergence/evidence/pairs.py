"""Pairs of entries, and the words by which the two of each pair differ."""

from collections.abc import Iterable, Sequence

import numpy as np

from termloom.model.emergence.scoring import Measures
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.wording import Contrast, Wording, contrast

Pair = tuple[int, int]
Exchange = tuple[Wording, Wording]


def as_pairs(pairs: Iterable[Pair]) -> np.ndarray:
    return np.array(list(pairs), dtype=np.int64).reshape(-1, 2)


def distinct(profiles: Profiles, pairs: Iterable[np.ndarray]) -> np.ndarray:
    """Pairs of different terms, each once and in order, two to a row."""
    a, b = np.concatenate(list(pairs)).astype(np.int64).T
    numbers = np.minimum(a, b) * len(profiles) + np.maximum(a, b)
    numbers = np.unique(numbers[profiles.table.key_code[a] != profiles.table.key_code[b]])
    return np.column_stack(np.divmod(numbers, len(profiles)))


class Pairs:
    """An *exchange* is a run of words in one term and the run in its place in the other.

    "Urban population" and "rural population" differ by one, "government spending" and "public
    expenditure" by two. A term that only adds words to the other makes none.
    """

    def __init__(self, profiles: Profiles, pairs: np.ndarray) -> None:
        self.profiles = profiles
        self.general = profiles.general
        self.speller = profiles.speller
        self.a, self.b = pairs.T
        self.ends = [(profiles.entries[a], profiles.entries[b]) for a, b in pairs.tolist()]
        self.contrasts = [contrast(a.wording, b.wording) for a, b in self.ends]
        self.exchanges = [self._exchanges(found) for found in self.contrasts]

    def _exchanges(self, found: Contrast) -> list[Exchange]:
        left, right = sorted((found.left, found.right))
        if not left:
            return []
        if len(left) == len(right) == 2 and min(map(self.speller.row, (left, right))) < 0:
            return [((min(words),), (max(words),)) for words in zip(left, right, strict=True)]
        return [(left, right)]


def named(names: Sequence[str], rows: Sequence[Sequence[float]]) -> Measures:
    return dict(zip(names, np.array(rows, np.float32).reshape(-1, len(names)).T, strict=True))
