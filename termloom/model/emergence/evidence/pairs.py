"""Pairs of entries, and the words by which the two of each pair differ."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from termloom.model.emergence.scoring import Measures
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.wording import Contrast, Wording, contrast
from vectors.conceptual.rows import adjacency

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


class InLexicon(NamedTuple):
    wholes: Measures  # for each pair
    exchanges: Measures  # for each distinct exchange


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

    @cached_property
    def distinct_exchanges(self) -> list[Exchange]:
        return sorted({exchange for found in self.exchanges for exchange in found})

    @cached_property
    def in_lexicon(self) -> InLexicon:
        """What the lexicon says of the terms and of what they exchange.

        It is asked once for all of them, as a question costs far more than one more pair in it.
        """
        swaps, speller = self.distinct_exchanges, self.speller
        parts = as_pairs((speller.row(x), speller.row(y)) for x, y in swaps)
        heads = as_pairs((speller.head_row(x), speller.head_row(y)) for x, y in swaps)
        wholes = self.profiles.table.term[np.c_[self.a, self.b]]
        known = self.profiles.dictionary.compare(*np.concatenate([wholes, parts, heads]).T)
        of_wholes, of_parts, of_heads = (
            {name: values[rows] for name, values in known.items()}
            for rows in np.split(
                np.arange(len(wholes) + 2 * len(swaps)), [len(wholes), len(wholes) + len(swaps)]
            )
        )
        return InLexicon(of_wholes, of_parts | {"head_antonymy": of_heads["antonymy"]})

    def bags(self, wordings: Sequence[Wording]) -> csr_array:
        """Each run of words as the general term that it is, or else as the terms of its words."""
        row_of = self.speller.row
        entries = [
            (place, row)
            for place, wording in enumerate(wordings)
            if wording
            for part in ([wording] if row_of(wording) >= 0 else zip(wording))
            if (row := row_of(part)) >= 0
        ]
        return adjacency(entries, (len(wordings), len(self.general.term_keys)))

    def _exchanges(self, found: Contrast) -> list[Exchange]:
        left, right = sorted((found.left, found.right))
        if not left:
            return []
        if len(left) == len(right) == 2 and min(map(self.speller.row, (left, right))) < 0:
            return [((min(words),), (max(words),)) for words in zip(left, right, strict=True)]
        return [(left, right)]


def tabulated(kind: Any, rows: Iterable[tuple[float, ...]]) -> Measures:
    """Named tuples of one kind as a measure for each field."""
    values = np.array(list(rows), np.float32).reshape(-1, len(kind._fields))
    return dict(zip(kind._fields, values.T, strict=True))
