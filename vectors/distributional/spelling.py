"""How alike two words are spelled."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from vectors.conceptual.operators import normalise
from vectors.distributional.grams import gram_digests

_LONGEST = 62  # a word's positions must fit the bits of an integer


class Spelled(NamedTuple):
    letters: np.ndarray  # words × positions: each character's number from 1, then zeros
    lengths: np.ndarray


def spell(words: Sequence[str]) -> Spelled:
    solid = np.array(_solid(words))
    codes = np.pad(solid.view(np.uint32).reshape(len(words), -1), ((0, 0), (0, 1)))
    numbers = np.cumsum(np.bincount(codes.ravel()) > 0) - 1
    return Spelled(numbers.astype(np.uint16)[codes], np.count_nonzero(codes, axis=1))


def gram_vectors(words: Sequence[str]) -> csr_array:
    """Unit vectors of the words' runs of letters, weighted by their rarity."""
    owners, digests = gram_digests(_solid(words))
    _, columns, uses = np.unique(digests, return_inverse=True, return_counts=True)
    rarity = np.log1p(len(words) / uses).astype(np.float32)
    return normalise(csr_array((rarity[columns], (owners, columns)), (len(words), len(uses))))


def _solid(words: Sequence[str]) -> list[str]:
    """Hyphens and spaces are left out: co-operation is spelled as cooperation is."""
    return [word.replace("-", "").replace(" ", "")[:_LONGEST] for word in words]


@njit(cache=True, nogil=True)
def shared_letters(
    spelled: np.ndarray, lengths: np.ndarray, rows: np.ndarray, candidates: np.ndarray
) -> np.ndarray:
    """The lengths of each pair's common prefix, common suffix and longest common subsequence.

    The last is computed with a bit for each letter of the first word, in one step a letter of the
    second. RapidFuzz has all three, but a build compares six million pairs in threads that must
    not hold Python's lock to fetch strings.
    """
    shared = np.zeros((3, *candidates.shape), np.float32)
    places = np.zeros(1 << 16, np.int64)
    for i, row in enumerate(rows):
        for at in range(lengths[row]):
            places[spelled[row, at]] |= 1 << at
        for j, other in enumerate(candidates[i]):
            own, theirs = lengths[row], lengths[other]
            prefix = suffix = 0
            while prefix < min(own, theirs) and spelled[row, prefix] == spelled[other, prefix]:
                prefix += 1
            while suffix < min(own, theirs) and (
                spelled[row, own - 1 - suffix] == spelled[other, theirs - 1 - suffix]
            ):
                suffix += 1
            everything = unmatched = (1 << own) - 1
            for at in range(theirs):
                matches = unmatched & places[spelled[other, at]]
                unmatched = ((unmatched + matches) | (unmatched - matches)) & everything
            common = own
            for at in range(own):
                common -= (unmatched >> at) & 1
            shared[0, i, j], shared[1, i, j], shared[2, i, j] = prefix, suffix, common
        for letter in spelled[row]:
            places[letter] = 0
    return shared
