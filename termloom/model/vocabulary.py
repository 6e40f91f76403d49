"""A speciality's vocabulary, drawn from the general lexicon."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from termloom.model.general import General
from termloom.model.spaces import GeneralSpace, SpecialitySpace
from termloom.model.speciality.learned import Speciality, in_gs, unfolded
from vectors.conceptual.distribution import concentration_change, distances, proximity_interval
from vectors.conceptual.rows import (
    adjacency,
    divide,
    keep_strongest,
    or_else,
    row_sizes,
    row_sums,
    with_values,
)
from vectors.conceptual.spaces import fold

# Log odds for each view of a sense: its concepts, the words around it, its hypernyms, its use in
# the labels; and for the term's own use in them.
_CONCEPTS, _WORDING, _HYPERNYMS, _SENSE_USE, _TERM_USE = 1.0, 2.0, 1.0, 1.0, 0.5
_UNDEFINED = 1.5  # against a sense that only the kernel has, and so no definition bears out
_TEMPERATURE = 2.0  # the views overlap, so their summed evidence is overstated
_DAMPING = 0.75  # the power of a sense's use, so that the commonest few are not the whole sample
_CLEARLY = 1.0  # the log odds by which a special sense must beat the usual one

_LEXICON_SAMPLE = 500
_ITSELF = 0.01  # radians
_TERMS_AT_ONCE = 4_000


class Vocabulary(NamedTuple):
    """A value for each term of one language of the general lexicon."""

    terms: np.ndarray  # rows of General.terms
    scores: np.ndarray
    senses: np.ndarray  # the one that belongs most to the speciality, or -1
    special: np.ndarray  # that sense is not the term's usual one
    known: np.ndarray  # the speciality has the term already


def vocabulary(general: General, speciality: Speciality, language: str) -> Vocabulary:
    """How surely each term belongs to the speciality, from 0 to 1.

    The senses in which the speciality's labels were read are a sample of its language. A sense's
    evidence is the mean log ratio of its features' frequency in that sample to their frequency in
    the dictionary (naive Bayes), and a term's odds are Σ P(sense | term) · exp(evidence). So one
    telling sense is enough, however ordinary the word.
    """
    readings = speciality.readings
    weights = readings.weight * ~readings.negated
    use = np.bincount(readings.general_sense, weights * readings.confidence, len(general.sense_ids))
    sample = use**_DAMPING
    evidence = (
        _CONCEPTS * _log_ratio(general.sense_vectors, sample)
        + _WORDING * _log_ratio(general.sense_wordings, sample)
        + _HYPERNYMS * _log_ratio(general.sense_ancestors, sample)
        + _SENSE_USE * np.log1p(use)
        - _UNDEFINED * general.sense_is_kernel
    )
    # At even odds, a sense is as typical as the median of those that the speciality uses.
    evidence -= np.median(evidence[use > 0]) if use.any() else 0
    terms = np.arange(*general.languages.get(language, (0, 0)))
    priors = general.term_senses[terms]
    odds = with_values(priors, priors.data * np.exp(evidence[priors.indices]))
    term_use = np.bincount(readings.general_term, weights, len(general.term_keys))[terms]
    total = (row_sums(odds) * (1 + term_use) ** _TERM_USE) ** (1 / _TEMPERATURE)

    senses = _strongest(odds)
    usual = _strongest(priors)
    special = (senses != usual) & (evidence[senses] - evidence[usual] > _CLEARLY)
    known = _own_terms(general, speciality)[terms] >= 0
    return Vocabulary(terms, total / (1 + total), senses, special, known)


def concentration_changes(general: General, speciality: Speciality, language: str) -> np.ndarray:
    """The paper's test, ln(δ_G / δ_GS) at f = 0.5, for each term of a language of the lexicon.

    A term that the speciality lacks is unfolded. Concentrations are estimated on an even sample of
    each space's terms.
    """
    terms, in_general = GeneralSpace(general).lexicon(language)
    special_lexicon = SpecialitySpace(general, speciality).lexicon(language).vectors
    if not terms.size or not special_lexicon.shape[0]:
        return np.zeros(terms.size)
    samples = [
        lexicon[:: max(1, lexicon.shape[0] // _LEXICON_SAMPLE)]
        for lexicon in (in_general, special_lexicon)
    ]
    own = _own_terms(general, speciality)[terms]
    changes = []
    for start in range(0, terms.size, _TERMS_AT_ONCE):
        batch = slice(start, start + _TERMS_AT_ONCE)
        kern, held = in_general[batch], np.flatnonzero(own[batch] >= 0)
        places = adjacency(np.c_[held, np.arange(held.size)], (kern.shape[0], held.size))
        stored = places @ speciality.term_vectors_in_gs(own[batch][held])
        vectors = or_else(stored, in_gs(kern, unfolded(kern, speciality.axis_mapping)))
        intervals = []
        for rows, sample in zip(
            (fold(vectors, speciality.general_size), vectors), samples, strict=True
        ):
            angles = distances(sample, rows).T
            # A term that is in the sample is no neighbour of its own.
            intervals.append(proximity_interval(np.where(angles < _ITSELF, np.pi / 2, angles)))
        changes.append(concentration_change(*intervals))
    return np.nan_to_num(np.concatenate(changes), posinf=0, neginf=0)


def _log_ratio(features: csr_array, sample: np.ndarray) -> np.ndarray:
    """Each sense's mean log ratio of a feature's share in the sample to its share in general."""
    if not features.nnz or not sample.any():
        return np.zeros(features.shape[0])
    used = np.flatnonzero(sample)
    inside = sample[used] @ features[used] / sample.sum()
    overall = np.ones(features.shape[0], np.float32) @ features / features.shape[0]
    smoothing = overall[overall > 0].mean()
    ratios = np.log((inside + smoothing) / (overall + smoothing)).astype(np.float32)
    return divide(features @ ratios, row_sums(features))


def _strongest(rows: csr_array) -> np.ndarray:
    """The column of each row's largest component, or -1."""
    best = keep_strongest(rows, 1)
    columns = np.full(rows.shape[0], -1)
    columns[row_sizes(best) > 0] = best.indices
    return columns


def _own_terms(general: General, speciality: Speciality) -> np.ndarray:
    """For each general term, the speciality's term that is it or a form of it, or -1."""
    own = np.full(len(general.term_keys), -1)
    whole = speciality.readings.whole
    own[speciality.readings.general_term[whole]] = speciality.readings.term[whole]
    return own
