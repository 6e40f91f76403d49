"""The contrasts that the lexicon itself shows: between terms, and so between axes."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from termloom.model.general.model import General
from termloom.model.text.grammar import grammar
from vectors.conceptual.operators import dot
from vectors.conceptual.rows import (
    adjacency,
    divide,
    keep_strongest,
    row_sums,
    scale_rows,
    symmetric,
    with_values,
)

# What dictionaries state, and what emerges from affixes and definitions.
Source = Literal["stated", "emergent"]

OPPOSITES_KEPT = 6

# These negate whatever they are put on. The others also begin "invoice", "dismiss" and "depart".
_SURE_PREFIXES = ("un", "non", "anti", "nicht")
_SAME_THEME = 0.25
_DENIALS_KEPT = 8
_NEARBY_AXES = 3
_LEAST_SUPPORT = 0.6
_TERMS_AT_ONCE = 10_000


def negated_forms(key: str, language: str) -> Iterator[tuple[str, bool]]:
    """The words that `key` may negate, each with whether its affix can mean nothing else.

    >>> list(negated_forms("unhappy", "en")), list(negated_forms("invoice", "en"))
    ([('happy', True)], [('voice', False)])
    """
    prefixes = grammar(language).negative_prefixes
    if key.startswith(prefixes):
        for prefix in prefixes:
            stem, sure = key.removeprefix(prefix), prefix in _SURE_PREFIXES
            if 2 < len(stem) < len(key) and (sure or stem[0].isalpha()):
                yield stem.lstrip("- "), sure
    if language == "en" and "less" in key[3:]:
        yield key.replace("less", "ful"), True


def negation_pairs(general: General) -> csr_array:
    """Terms × terms: words of one part of speech and one theme that a negative affix parts."""
    found = [
        (row, index[stem], sure)
        for language in general.languages
        for index in [general.index(language)]
        for key, row in index.items()
        for stem, sure in negated_forms(key, language)
        if stem in index
    ]
    negative, plain, sure = np.array(found, np.int32).reshape(-1, 3).T
    tags = csr_array(
        (general.sense_pos[:, None] == np.unique(general.sense_pos)).astype(np.float32)
    )
    same_pos = dot(general.term_senses[negative] @ tags, general.term_senses[plain] @ tags) > 0
    same_theme = dot(general.term_vectors[negative], general.term_vectors[plain]) > _SAME_THEME
    kept = same_pos & (same_theme | (sure > 0))
    return symmetric(adjacency(np.c_[negative[kept], plain[kept]], len(general.term_keys)))


def definition_pairs(native_senses: csr_array, denied: csr_array) -> csr_array:
    """Terms × terms: a word, and the words that its definitions deny."""
    pairs = keep_strongest(native_senses.sqrt() @ denied, _DENIALS_KEPT)
    return symmetric(pairs - sparse.diags_array(pairs.diagonal()))


def contrasted_terms(general: General, source: Source) -> csr_array:
    """Terms × terms."""
    contrasts = general.contrasts
    if source == "stated":
        return contrasts["stated"]
    return contrasts["negation"] + contrasts["definition"]


def nearby_opposites(
    general: General, source: Source, terms: csr_array, senses: csr_array, wordings: csr_array
) -> csr_array:
    """Rows × terms: the opposites of the words around some terms, read in some senses.

    With W a lexical vector and nₜ the sum of a term's contrasts C, these are the strongest of

        Oᵤ = Σₜ Wₜ · Cₜᵤ / ((1 + nₜ)(1 + nᵤ))^¼

    so that a word with many opposites says little by each of them.
    """
    pairs = contrasted_terms(general, source)
    trust = ((1 + row_sums(pairs)) ** -0.25).astype(np.float32)
    pairs = scale_rows(with_values(pairs, pairs.data * trust[pairs.indices]), trust)

    def reached(rows: slice) -> csr_array:
        around = wordings[rows]
        if source == "emergent":
            return around @ pairs
        # A word's own antonyms are those of the senses that it is read in.
        named = senses[rows] @ general.relation("antonym") @ general.sense_words
        own = around.multiply(terms[rows].sign())
        return (around - own) @ pairs + (own @ pairs).multiply(named.sign())

    starts = range(0, max(terms.shape[0], 1), _TERMS_AT_ONCE)
    batches = (reached(slice(start, start + _TERMS_AT_ONCE)) for start in starts)
    return sparse.vstack([keep_strongest(batch, OPPOSITES_KEPT) for batch in batches], format="csr")


def contrasted_axes(general: General, contrasts: csr_array) -> csr_array:
    """Axes × axes: close concepts whose kernel words are contrasted with each other's.

    A thesaurus files opposites side by side, so a pair must share a parent or be a few places
    apart. Each of the two must be among the other's best supported opposites.
    """
    kernel = (general.term_kernel_senses @ general.sense_concepts)[:, general.axis_concepts]
    kernel = scale_rows(kernel, divide(1.0, np.sqrt(row_sums(kernel))))
    support = (kernel.T @ contrasts @ kernel).tocoo()
    a, b, strength = support.row, support.col, support.data
    parents = general.concept_broader[general.axis_concepts]
    nearby = np.abs(a - b) <= _NEARBY_AXES
    strength = strength * np.where(nearby, 1, 0.3 * (dot(parents[a], parents[b]) > 0)) * (a != b)
    best = np.zeros(len(general.axes))
    np.maximum.at(best, a, strength)
    kept = (strength >= _LEAST_SUPPORT) & (strength >= 0.5 * np.maximum(best[a], best[b]))
    return symmetric(adjacency(np.c_[a[kept], b[kept]], len(general.axes)))
