"""Runs of words as codes, which can be cut and joined for a whole terminology at once.

The code of w₀ w₁ … is Σ code(wᵢ) · Bⁱ modulo 2⁶⁴, as in Karp and Rabin's string search.
"""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from termloom.model.codes import code, fingerprints
from termloom.model.columns import Code, Lists
from termloom.model.emergence.terms.wording import Wording

_BASE = 0x9E3779B97F4A7C15
_MODULUS = 1 << 64
_JOINT = "\t"

_word_code = cache(code)


def packed(wording: Wording) -> str:
    return _JOINT.join(wording)


def unpacked(text: str) -> Wording:
    return tuple(text.split(_JOINT)) if text else ()


def wording_code(wording: Wording) -> Code:
    total = 0
    for word in reversed(wording):
        total = total * _BASE + _word_code(word)
    return Code(total % _MODULUS)


class Runs(NamedTuple):
    """Each run's code, and B to the power of its length."""

    code: np.ndarray
    scale: np.ndarray

    @classmethod
    def of_words(cls, word_codes: np.ndarray) -> "Runs":
        return cls(word_codes, np.full(word_codes.size, _BASE, np.uint64))

    @classmethod
    def joined(cls, parts: Iterable["Runs"]) -> "Runs":
        """The runs of each in turn, as one table."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def at(self, rows: np.ndarray) -> "Runs":
        return Runs(self.code[rows], self.scale[rows])

    def then(self, other: "Runs") -> "Runs":
        """Each run, followed by the other's."""
        return Runs(self.code + self.scale * other.code, self.scale * other.scale)


class Frames(NamedTuple):
    """What `wording.frames` gives, for many wordings."""

    owner: np.ndarray
    start: np.ndarray  # where the part lies among all the words
    size: np.ndarray
    before: Runs
    part: Runs
    after: Runs

    def at(self, rows: np.ndarray) -> "Frames":
        runs = self.before.at(rows), self.part.at(rows), self.after.at(rows)
        return Frames(self.owner[rows], self.start[rows], self.size[rows], *runs)

    @property
    def surroundings(self) -> np.ndarray:
        """A code for each frame, whatever fills it."""
        return fingerprints(self.before.code, self.after.code)

    @property
    def emptied(self) -> np.ndarray:
        """The code of each wording without its part."""
        return self.before.then(self.after).code


class Wordings:
    """Packed wordings, none of them empty.

    >>> tax, law = Wordings(["tax"]).whole, Wordings(["law"]).whole
    >>> tax.then(law).code.tolist() == [wording_code(("tax", "law"))]
    True
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.words = unpacked(_JOINT.join(texts))
        word_codes = np.fromiter(map(_word_code, self.words), np.uint64)
        self.lists = Lists.of([text.count(_JOINT) + 1 for text in texts], word_codes)
        self._powers, self._inverse_powers = (
            np.power(np.uint64(base), np.arange(word_codes.size + 1, dtype=np.uint64))
            for base in (_BASE, pow(_BASE, -1, _MODULUS))
        )
        self._sums = np.cumsum(np.insert(word_codes * self._powers[:-1], 0, 0))
        self.whole = self._runs(self.lists.offsets[:-1], self.lists.offsets[1:])

    @cached_property
    def frames(self) -> Frames:
        """In the order of the wordings."""
        offsets, sizes, owners = self.lists.offsets, self.lists.sizes, self.lists.owners
        words = np.arange(owners.size)
        couples, long = words[words + 1 < offsets[owners + 1]], sizes > 2
        start = np.concatenate([words, couples, offsets[:-1][long]])
        end = np.concatenate([words + 1, couples + 2, offsets[1:][long]])
        order = np.argsort(start, kind="stable")
        start, end = start[order], end[order]
        owner = owners[start]
        before, after = self._runs(offsets[owner], start), self._runs(end, offsets[owner + 1])
        return Frames(owner, start, end - start, before, self._runs(start, end), after)

    def parts(self, frames: Frames) -> list[Wording]:
        spans = zip(frames.start.tolist(), frames.size.tolist(), strict=True)
        return [self.words[start : start + size] for start, size in spans]

    def _runs(self, start: np.ndarray, end: np.ndarray) -> Runs:
        sums = self._sums[end] - self._sums[start]
        return Runs(sums * self._inverse_powers[start], self._powers[end - start])
