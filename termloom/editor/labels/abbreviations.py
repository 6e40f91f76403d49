"""Acronyms, and the phrases whose initials they may be."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
from scipy import sparse

from termloom.editor.labels.catalogue import Catalogue
from termloom.editor.labels.spelling import acronym, initials
from termloom.editor.matrices import group_max, incidence
from termloom.model.arrays import Strings

_LEAST_LIKENESS = 0.6


@dataclass(frozen=True)
class Abbreviations:
    language: str
    initials: Strings  # of the names that are phrases, each once
    initialled: sparse.csr_array  # concepts by initials
    acronyms: Strings  # the names that are or could be acronyms, each once
    abbreviated: sparse.csr_array  # concepts by acronyms
    is_acronym: np.ndarray  # for each name

    @classmethod
    def of(cls, catalogue: Catalogue) -> "Abbreviations":
        language, named = catalogue.language, catalogue.named
        phrases, with_initials = _distinct([initials(name, language) for name in catalogue.names])
        acronyms, with_acronym = _distinct([[acronym(name)] for name in catalogue.names])
        return cls(
            language=language,
            initials=Strings.of(phrases),
            initialled=named @ with_initials,
            acronyms=Strings.of(acronyms),
            abbreviated=named @ with_acronym,
            is_acronym=with_acronym.sum(axis=1) > 0,
        )

    def likeness(self, keys: Sequence[str]) -> np.ndarray:
        """Concepts by texts: how well the text abbreviates a name, or a name the text."""
        phrases = [initials(key, self.language) for key in keys]
        acronyms = [[acronym(key)] for key in keys]
        return np.maximum(
            group_max(self.initialled, _alike(self.initials, acronyms)),
            group_max(self.abbreviated, _alike(self.acronyms, phrases)),
        )


def _distinct(groups: Sequence[Sequence[str]]) -> tuple[list[str], sparse.csr_array]:
    """The strings that are not empty, and the groups by those strings."""
    numbers = {text: n for n, text in enumerate(sorted(set().union(*groups) - {""}))}
    rows = [[numbers[text] for text in group if text] for group in groups]
    return list(numbers), incidence(rows, len(numbers))


def _alike(ours: Strings, groups: Sequence[Sequence[str]]) -> np.ndarray:
    """Ours by groups: the cubed likeness of letters to the group's best string."""
    theirs, members = _distinct(groups)
    alike = cdist(
        theirs, list(ours), scorer=Indel.normalized_similarity, score_cutoff=_LEAST_LIKENESS
    )
    return np.ascontiguousarray(group_max(members, alike * alike * alike).T)
