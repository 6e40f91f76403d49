"""Choosing each word's sense from its context.

A sense's probability is its prior times exp(Σ weight × evidence). The evidence is thematic (the
cosine of its vector with the context's) and lexical (the words that its dictionary entry shares
with the context, after Lesk, 1986). A word is never part of its own context.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from termloom.model.general.model import General
from termloom.model.text.parsing import Word
from vectors.conceptual.operators import compact, dot, normalise, norms
from vectors.conceptual.pairwise import dots
from vectors.conceptual.rows import (
    adjacency,
    as_rows,
    by_entry,
    canonical,
    divide,
    keep_strongest,
    probabilities,
    row_numbers,
    row_sizes,
    row_sums,
    scale_rows,
    select,
    with_values,
)

# Log odds for each unit of cosine, and the cosine past which more likeness adds less and less.
_THEMATIC, _THEMATIC_KNEE = 4.0, 0.4
_LEXICAL, _LEXICAL_KNEE = 28.0, 0.08
_DOMAIN = 0.7  # the weight of a speciality's whole field, against the near context

# How likely each part of speech is in each role, against the likeliest.
_PARTS_OF_SPEECH = {
    "head": {"v": 0.05, "a": 0.3, "r": 0.1},
    "modifier": {"v": 0.05, "r": 0.3},
    "verb": {"n": 0.15, "a": 0.15, "r": 0.15},
}
_AFTER_PLURAL = {"a": 0.05, "r": 0.05}
_AFTER_VERBAL_ENDING = {"n": 0.02, "a": 0.02, "r": 0.02}
_NAME_IN_LOWER_CASE = 0.005
_KERNEL_ONLY = 0.2
_MOST_SENSES = 20
_THEME_COMPONENTS, _BAG_WORDS = 32, 24
_USES_AT_ONCE = 8_000
_NEGLIGIBLE = 0.03  # the probability of a sense that no longer colours its word
_ROUNDING = 1e-4


class Evidence(NamedTuple):
    """Three views of the same texts, a row each."""

    themes: csr_array  # vectors in G
    bags: csr_array  # the words that the dictionary puts around their senses
    words: csr_array  # their own words, so that a word can be taken out of its context

    def rows(self, rows: np.ndarray | slice) -> "Evidence":
        return Evidence(*(view[rows] for view in self))

    def summed(self, weights: csr_array) -> "Evidence":
        return Evidence(*(weights @ view for view in self))

    def compacted(self, components: int = 48) -> "Evidence":
        """The strongest components, with all three views scaled so that the themes are unit."""
        views = [keep_strongest(view, components) for view in self]
        factors = divide(1.0, norms(views[0]))
        return Evidence(*(scale_rows(view, factors) for view in views))

    def scaled(self, weight: float) -> "Evidence":
        return Evidence(*(view * weight for view in self))

    def plus(self, other: "Evidence", weight: float = 1.0) -> "Evidence":
        return Evidence(*(own + more * weight for own, more in zip(self, other, strict=True)))


class Candidates:
    """The senses that each of some words may have. Columns are places in `senses`."""

    def __init__(self, general: General, words: Sequence[Word]) -> None:
        self.general = general
        self.forms = _forms(general, words)
        lemmas = [
            (row, word.base if word.base >= 0 else word.written) for row, word in enumerate(words)
        ]
        self.lemmas = adjacency(lemmas, self.forms.shape)
        self.usual = as_rows(self.forms @ general.term_senses)
        priors = keep_strongest(_grammatical_priors(general, words, self.forms), _MOST_SENSES)
        self.senses, columns = np.unique(priors.indices, return_inverse=True)
        shape = len(words), len(self.senses)
        self.priors = probabilities(csr_array((priors.data, columns, priors.indptr), shape=shape))
        self.usual = self.usual[:, self.senses]
        self.term_vectors = normalise(self.forms @ general.term_vectors)
        self.sense_vectors = general.sense_vectors[self.senses]
        self.sense_bags = general.sense_wordings[self.senses]

    def vectors(self, words: np.ndarray, chosen: csr_array) -> csr_array:
        """The words' vectors, given the probabilities of their senses.

        A term's own vector knows more than its senses' (it has the kernel too), so it keeps the
        weight that the context has not moved: all of it, for a word that stands alone.
        """
        unmoved = np.minimum(row_sums(chosen.minimum(self.usual[words])), 1) ** 2
        unmoved[(row_sizes(chosen) == 0) | (unmoved > 0.999)] = 1
        strong = select(chosen, chosen.data > _NEGLIGIBLE)
        read = scale_rows(normalise(strong @ self.sense_vectors), 1 - unmoved)
        return normalise(read + scale_rows(self.term_vectors[words], unmoved))

    def evidence(self, words: np.ndarray, chosen: csr_array) -> Evidence:
        """What the words say, given the probabilities of their senses."""
        bags = select(chosen, chosen.data > _NEGLIGIBLE) @ self.sense_bags
        themes = self.vectors(words, chosen)
        return Evidence(
            compact(themes, _THEME_COMPONENTS), compact(bags, _BAG_WORDS), self.lemmas[words]
        )

    def choose(
        self,
        words: np.ndarray,
        current: Evidence,
        contexts: Evidence,
        groups: np.ndarray,
        domain: Evidence | None = None,
        trust: float = 1.0,
    ) -> csr_array:
        """The probability of each sense, for each use of a word in `contexts[group]`.

        `current` is how each use is read so far. `trust` is above 1 for a context that is known to
        bear on the word.
        """
        # For each candidate of each use, its place among the stored components of `priors`.
        entries = with_values(self.priors, np.arange(self.priors.nnz))[words]
        scores = np.zeros(entries.nnz)
        # SciPy subtracts and multiplies sorted rows much faster.
        contexts = Evidence(*map(canonical, contexts))
        ambiguous = np.flatnonzero(row_sizes(entries) > 1)
        places = with_values(entries, np.arange(entries.nnz))
        for start in range(0, ambiguous.size, _USES_AT_ONCE):
            uses = ambiguous[start : start + _USES_AT_ONCE]
            support = self._support(entries[uses], current.rows(uses), contexts.rows(groups[uses]))
            scores[places[uses].data] = trust * support
        if domain is not None:
            thematic = dot(self.sense_vectors, domain.themes)[self.priors.indices]
            scores += (
                _DOMAIN * _log_odds(thematic, dot(self._signatures, domain.bags))[entries.data]
            )
        return probabilities(with_values(entries, self.priors.data[entries.data] * np.exp(scores)))

    def _support(self, entries: csr_array, current: Evidence, contexts: Evidence) -> np.ndarray:
        """The log odds that each use's context gives each of its candidates.

        Left in, the word's other occurrences would only vote for its commonest sense.
        """
        presence = dot(contexts.words, current.words)
        owners = row_numbers(entries)

        def others(own: csr_array, context: csr_array) -> csr_array:
            rest = context - scale_rows(own, presence)
            return normalise(select(rest, rest.data > _ROUNDING))

        themes, bags = others(current.themes, contexts.themes), others(current.bags, contexts.bags)
        return _log_odds(
            dots(self.sense_vectors, entries.indices, themes, owners),
            dots(self._signatures, entries.data, bags, owners),
        )

    @cached_property
    def _signatures(self) -> csr_array:
        """The bag of each stored component of `priors`, less the word itself."""
        bags = self.sense_bags[self.priors.indices]
        return normalise(bags - bags.multiply(self.forms.sign()[row_numbers(self.priors)]))


def _log_odds(thematic: np.ndarray, lexical: np.ndarray) -> np.ndarray:
    by_theme = _THEMATIC * _THEMATIC_KNEE * np.log1p(thematic / _THEMATIC_KNEE)
    return by_theme + _LEXICAL * _LEXICAL_KNEE * np.log1p(lexical / _LEXICAL_KNEE)


def _forms(general: General, words: Sequence[Word]) -> csr_array:
    """Words × terms: how likely a word is the term that it spells, and the one that it inflects."""
    terms = np.array([(word.written, word.base) for word in words], dtype=np.int32).reshape(-1, 2)
    odds = (1.0 + general.term_frequency[terms]) ** 0.25 * [2, 1]
    # A kernel lists plurals as it finds them; only a dictionary gives one a meaning of its own.
    senses = general.term_senses[terms[:, 0].clip(min=0)]
    odds[row_sums(senses, ~general.sense_is_kernel[senses.indices]) == 0, 0] *= _KERNEL_ONLY
    rows, sides = np.nonzero(terms >= 0)
    shape = len(words), len(general.term_keys)
    return probabilities(csr_array((odds[rows, sides], (rows, terms[rows, sides])), shape=shape))


def _grammatical_priors(general: General, words: Sequence[Word], forms: csr_array) -> csr_array:
    """Words × senses: the dictionary's priors, less the parts of speech that do not suit."""
    owners = row_numbers(forms)
    senses = general.term_senses[forms.indices]
    entries = row_numbers(senses)
    roles = np.array([word.role for word in words], dtype=str)[owners][entries]
    plural = np.array([word.plural for word in words], dtype=bool)[owners][entries]
    inflected = (np.array([word.base for word in words])[owners] == forms.indices)[entries]
    participle = inflected & ~plural
    parts_of_speech = general.sense_pos[senses.indices]

    suits = np.ones(senses.nnz, dtype=np.float32)
    rules = [((roles == role) & ~participle, odds) for role, odds in _PARTS_OF_SPEECH.items()]
    rules += [(inflected & plural, _AFTER_PLURAL), (participle, _AFTER_VERBAL_ENDING)]
    for applies, odds in rules:
        for part_of_speech, factor in odds.items():
            suits[applies & (parts_of_speech == part_of_speech)] *= factor
    lower_case = np.array([word.lower_case for word in words], dtype=bool)[owners][entries]
    is_name = row_sizes(general.relation("instance"))[senses.indices] > 0
    suits[lower_case & is_name] *= _NAME_IN_LOWER_CASE
    return by_entry(forms) @ with_values(senses, senses.data * suits)
