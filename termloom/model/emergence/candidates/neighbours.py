"""Entries whose vectors are near."""

import numpy as np
from scipy.sparse import csr_array

from termloom.model.emergence.evidence.pairs import as_pairs
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.terminology import MOST_NAMESAKES
from vectors.conceptual.operators import compact
from vectors.conceptual.rows import highest

_NEIGHBOURS = 5
_COMPONENTS = 24
_WORTH_INDEXING = 2_000  # entries: fewer are compared with all, and need no compiled code
_AT_ONCE = 64


def newcomers(profiles: Profiles) -> np.ndarray:
    """For terms that label no concept: the entries with the nearest vectors, or a word less."""
    terminology = profiles.terminology
    loose = ~profiles.meanings.are_concepts[terminology.table.meaning]
    numbers = np.flatnonzero(loose)
    if numbers.size < _WORTH_INDEXING:
        nearest = neighbours(profiles, numbers, _NEIGHBOURS)
    else:
        from vectors.conceptual.neighbours import nearest_neighbours

        others = nearest_neighbours(_vectors(profiles), _NEIGHBOURS)[0][numbers].ravel()
        nearest = np.c_[np.repeat(numbers, _NEIGHBOURS), others][others >= 0]

    frames = terminology.wordings.frames
    frames = frames.at(np.flatnonzero(frames.size == 1))
    places, others = terminology.by_wording.join(frames.emptied, MOST_NAMESAKES)
    shortened = np.c_[frames.owner[places], others]
    return np.concatenate([nearest, shortened[loose[shortened].any(axis=1)]])


def neighbours(profiles: Profiles, numbers: np.ndarray, count: int) -> np.ndarray:
    """Some entries, each with the `count` that are nearest to it besides itself."""
    vectors, table = _vectors(profiles), profiles.table
    pairs = []
    for start in range(0, numbers.size, _AT_ONCE):
        asked = numbers[start : start + _AT_ONCE]
        cosines = vectors @ (table.words[asked] + table.theme[asked]).T.toarray()
        for number, own in zip(asked.tolist(), cosines.T.copy(), strict=True):
            pairs += [(number, other) for other in highest(own, count + 1).tolist()]
    return as_pairs(pairs)


def _vectors(profiles: Profiles) -> csr_array:
    def vectors() -> csr_array:
        table = profiles.table
        return compact((table.words + table.theme)[: profiles.terminology.size], _COMPONENTS)

    return profiles.memo.whole("vectors", vectors)
