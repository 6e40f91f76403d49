"""What the vectors, the dictionary and the definitions say of two whole terms."""

from functools import cache
from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz
from scipy.sparse import csr_array

from termloom.model.emergence.evidence.pairs import Pairs, tabulated
from termloom.model.emergence.scoring import Measures
from termloom.model.emergence.terms.dictionary import UNKNOWN, Dictionary, spread_out
from termloom.model.emergence.terms.terminology import Entry
from termloom.model.text.words import content_lemmas
from vectors.conceptual.operators import dot
from vectors.conceptual.pairwise import dots
from vectors.conceptual.rows import row_sizes, select

_FAINT = 0.05


class _Definitions(NamedTuple):
    definition_overlap: float = UNKNOWN
    definition_opposed: float = UNKNOWN
    definition_reversed: float = UNKNOWN


def vectors(pairs: Pairs) -> Measures:
    dictionary, table, a, b = pairs.profiles.dictionary, pairs.profiles.table, pairs.a, pairs.b
    return {
        "theme_cosine": dots(table.theme, a, table.theme, b),
        "words_cosine": dots(table.words, a, table.words, b),
        "opposed_themes": _opposed(dictionary, table.theme, a, b),
        "opposed_words": _opposed(dictionary, table.words, a, b),
    }


def senses(pairs: Pairs) -> Measures:
    """What the dictionary says of the two terms, and of the senses in which they are read."""
    general, a, b = pairs.general, pairs.a, pairs.b
    dictionary, table = pairs.profiles.dictionary, pairs.profiles.table
    terms, read = table.term, table.sense
    measures = {f"whole_{name}": values for name, values in pairs.in_lexicon.wholes.items()}
    undefined = dictionary.language in general.translated or not pairs.speller.has_lexicon
    measures["translated"] = np.full(len(a), undefined)

    anchored = (read[a] >= 0) & (read[b] >= 0)
    measures["same_sense"] = anchored & (read[a] == read[b]) & ~general.sense_is_kernel[read[a]]
    for kind in ("antonym", "hypernym"):
        relation = general.relation(kind)
        joined = _cells(relation, read[a], read[b]) + _cells(relation, read[b], read[a])
        measures[f"{kind}_senses"] = joined > 0
    x, y = general.sense_pos[read[a]], general.sense_pos[read[b]]
    measures["other_pos"] = anchored & (x != y) & (x != "") & (y != "")
    measures["literal"] = table.literal[a] & table.literal[b]
    measures["names"] = dictionary.are_names(terms[a]).astype(int) + dictionary.are_names(terms[b])
    measures["species"] = np.logical_or(
        *(dictionary.are_species(terms[n], read[n]) for n in (a, b))
    )
    usual = [_cells(general.term_senses, terms[n], read[n]) for n in (a, b)]
    sureness = {"confidence": table.confidence[[a, b]], "usual": usual, "fit": table.fit[[a, b]]}
    for name, values in sureness.items():
        measures[name] = np.where(anchored, np.minimum(*values), UNKNOWN)
    return measures


def guests(pairs: Pairs) -> Measures:
    """Whether a general word is a current and usual way to say its sense."""
    general, table = pairs.general, pairs.profiles.table
    numbers = np.where(table.is_guest[pairs.a], pairs.a, pairs.b)
    outside = table.is_guest[numbers]
    terms, read = table.term[numbers[outside]], table.sense[numbers[outside]]
    known = {
        "guest_usual": _cells(general.term_senses, terms, read),
        "guest_frequency": general.term_frequency[terms],
        "guest_rivals": row_sizes(pairs.profiles.dictionary.terms(read)),
    }
    return spread_out(known, outside)


def _cells(weights: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """weights[rows[i], columns[i]], or 0 where either is -1."""
    values = np.zeros(len(rows))
    both = (rows >= 0) & (columns >= 0)
    if both.any():
        values[both] = weights[rows[both], columns[both]]
    return values


def _opposed(
    dictionary: Dictionary, vectors: csr_array, a: np.ndarray, b: np.ndarray
) -> np.ndarray:
    """How far what only one vector has opposes what only the other has: (X − Y)⁺ O (Y − X)⁺."""
    difference = csr_array(vectors[a] - vectors[b])
    ahead, behind = (select(sign * difference, sign * difference.data > _FAINT) for sign in (1, -1))
    return dot(ahead @ dictionary.opposed_axes, behind)


def definitions(pairs: Pairs) -> Measures:
    """How far two definitions use the same words, oppose some, or turn them round."""
    dictionary = pairs.profiles.dictionary

    @cache
    def read(definition: str) -> tuple[list[str], set[str], set[int]]:
        words = content_lemmas(definition, dictionary.language)
        return words, set(words), set(map(pairs.speller.term, words)) - {-1}

    def compare(a: Entry, b: Entry) -> _Definitions:
        texts = a.definition, b.definition
        if not all(texts) or a.meaning == b.meaning:
            return _Definitions()
        (first, x, x_terms), (second, y, y_terms) = map(read, texts)
        only_y = y_terms - x_terms
        opposed = any(
            not only_y.isdisjoint(dictionary.antonyms.get(term, ())) for term in x_terms - y_terms
        )
        overlap = 2 * len(x & y) / max(len(x) + len(y), 1)
        return _Definitions(overlap, opposed, max(overlap - fuzz.ratio(first, second) / 100, 0))

    return tabulated(_Definitions, (compare(a, b) for a, b in pairs.ends))
