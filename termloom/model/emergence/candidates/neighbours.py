"""Entries whose vectors are near."""

import numpy as np
from scipy.sparse import csr_array

from termloom.model.emergence.evidence.pairs import as_pairs
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.terminology import MOST_NAMESAKES
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import keep_strongest, row_numbers

_NEIGHBOURS = 5
_COMPONENTS = 24


def newcomers(profiles: Profiles) -> np.ndarray:
    """For terms that label no concept: the entries with the nearest vectors, or a word less."""
    terminology, vectors = profiles.terminology, _vectors(profiles)  # look-ups need them anyway
    loose = ~profiles.meanings.are_concepts[terminology.table.meaning]
    if not loose.any():
        return as_pairs([])
    from vectors.conceptual.neighbours import nearest_neighbours

    near = nearest_neighbours(vectors, _NEIGHBOURS)[0][loose]
    nearest = np.c_[np.repeat(np.flatnonzero(loose), _NEIGHBOURS), near.ravel()]

    frames = terminology.wordings.frames
    frames = frames.at(np.flatnonzero(frames.size == 1))
    places, others = terminology.by_wording.join(frames.emptied, MOST_NAMESAKES)
    shortened = np.c_[frames.owner[places], others]
    return np.concatenate([nearest[near.ravel() >= 0], shortened[loose[shortened].any(axis=1)]])


def neighbours(profiles: Profiles, numbers: np.ndarray, count: int) -> np.ndarray:
    """The entries nearest to a few, exactly."""
    asked = normalise(profiles.table.words[numbers] + profiles.table.theme[numbers])
    near = keep_strongest((_vectors(profiles) @ asked.T).T.tocsr(), count + 1)
    return np.c_[numbers[row_numbers(near)], near.indices]


def _vectors(profiles: Profiles) -> csr_array:
    def vectors() -> csr_array:
        table = profiles.table
        return compact((table.words + table.theme)[: profiles.terminology.size], _COMPONENTS)

    return profiles.memo.whole("vectors", vectors)
