"""Entries that the thesaurus itself sets side by side."""

import numpy as np

from termloom.model.codes import Index
from termloom.model.emergence.terms.terminology import Terminology
from vectors.conceptual.rows import row_numbers

_SMALL_GROUP = 6  # up to this size, every pair of a group is weighed


def labels(terminology: Terminology) -> np.ndarray:
    """Each meaning's name with its other labels."""
    names, numbers = terminology.names[terminology.table.meaning], np.arange(terminology.size)
    return np.c_[names, numbers][names != numbers]


def alternatives(terminology: Terminology) -> np.ndarray:
    """The names of related concepts, and of the few that share a parent or all words but one."""
    meanings, names, wordings = terminology.meanings, terminology.names, terminology.wordings
    related = names[np.c_[row_numbers(meanings.related), meanings.related.indices]]
    children = names[row_numbers(meanings.broader)]
    siblings = _within_groups(meanings.broader.indices[children >= 0], children[children >= 0])
    frames = wordings.frames
    is_phrase = wordings.lists.sizes[frames.owner] > 1
    frames = frames.at(
        np.flatnonzero(np.isin(frames.owner, names) & is_phrase & (frames.size == 1))
    )
    framed = _within_groups(frames.surroundings, frames.owner)
    return np.concatenate([related[related.min(axis=1) >= 0], siblings, framed])


def _within_groups(groups: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    members = Index.of(groups, numbers)
    small = members.counts(groups) <= _SMALL_GROUP
    places, others = members.join(groups[small])
    return np.c_[numbers[small][places], others]
