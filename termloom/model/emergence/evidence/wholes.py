"""What the vectors, the dictionary and the definitions say of two whole terms."""

from functools import cache

import numpy as np
from rapidfuzz import fuzz
from scipy.sparse import csr_array

from termloom.model.emergence.dictionary import Dictionary
from termloom.model.emergence.evidence.pairs import UNKNOWN, Columns, Pairs, cells, table
from termloom.model.emergence.terminology import Entry
from termloom.model.text.words import content_lemmas
from vectors.conceptual.operators import dot
from vectors.conceptual.rows import select

_FAINT = 0.05


def senses(pairs: Pairs) -> Columns:
    profiles, general, a, b = pairs.profiles, pairs.general, pairs.a, pairs.b
    dictionary = profiles.dictionary
    terms, read, confidence, literal = profiles.anchors
    known = dictionary.compare(terms[a], terms[b], unknown=UNKNOWN)
    columns = {f"whole_{name}": values for name, values in known.items()}
    columns["theme_cosine"] = dot(profiles.themes[a], profiles.themes[b])
    columns["words_cosine"] = dot(profiles.words[a], profiles.words[b])
    columns["opposed_themes"] = _opposed(dictionary, profiles.themes, a, b)
    columns["opposed_words"] = _opposed(dictionary, profiles.words, a, b)
    columns["translated"] = np.full(len(a), dictionary.is_translation)

    anchored = (read[a] >= 0) & (read[b] >= 0)
    columns["same_sense"] = anchored & (read[a] == read[b]) & ~general.sense_is_kernel[read[a]]
    for kind in ("antonym", "hypernym"):
        relation = general.relation(kind)
        joined = cells(relation, read[a], read[b]) + cells(relation, read[b], read[a])
        columns[f"{kind}_senses"] = joined > 0
    x, y = general.sense_pos[read[a]], general.sense_pos[read[b]]
    columns["other_pos"] = anchored & (x != y) & (x != "") & (y != "")
    columns["literal"] = literal[a] & literal[b]
    columns["names"] = dictionary.are_names(terms[a]).astype(int) + dictionary.are_names(terms[b])
    columns["species"] = dictionary.are_species(terms[a], read[a]) | dictionary.are_species(
        terms[b], read[b]
    )
    usual = cells(general.term_senses, terms, read)
    for name, values in ("confidence", confidence), ("usual", usual), ("fit", profiles.fit):
        columns[name] = np.where(anchored, np.minimum(values[a], values[b]), UNKNOWN)

    guests = np.where(profiles.is_guest[a], a, b)
    of_guests = {
        "guest_usual": usual[guests],
        "guest_frequency": general.term_frequency[terms[guests]],
        "guest_rivals": np.diff(dictionary.sense_terms.indptr)[read[guests]],
    }
    outside = profiles.is_guest[guests]
    return columns | {name: np.where(outside, x, UNKNOWN) for name, x in of_guests.items()}


def _opposed(
    dictionary: Dictionary, vectors: csr_array, a: np.ndarray, b: np.ndarray
) -> np.ndarray:
    """How far what only one vector has opposes what only the other has: (X − Y)⁺ O (Y − X)⁺."""
    difference = csr_array(vectors[a] - vectors[b])
    ahead, behind = (select(sign * difference, sign * difference.data > _FAINT) for sign in (1, -1))
    return dot(ahead @ dictionary.opposed_axes, behind)


def definitions(pairs: Pairs) -> Columns:
    """How far two definitions use the same words, oppose some, or turn them round."""
    terminology, antonyms = pairs.terminology, pairs.profiles.dictionary.antonyms
    index = pairs.speller.index

    @cache
    def read(definition: str) -> tuple[list[str], set[str], set[int]]:
        words = content_lemmas(definition, terminology.language)
        return words, set(words), {index[word] for word in words if word in index}

    def compare(a: Entry, b: Entry) -> tuple[float, float, float]:
        texts = terminology.definition(a), terminology.definition(b)
        if not all(texts) or a.meaning == b.meaning:
            return UNKNOWN, UNKNOWN, UNKNOWN
        (first, x, x_terms), (second, y, y_terms) = map(read, texts)
        only_y = y_terms - x_terms
        opposed = any(not only_y.isdisjoint(antonyms.get(term, ())) for term in x_terms - y_terms)
        overlap = 2 * len(x & y) / max(len(x) + len(y), 1)
        return overlap, opposed, max(overlap - fuzz.ratio(first, second) / 100, 0)

    names = "definition_overlap", "definition_opposed", "definition_reversed"
    return table(names, [compare(a, b) for a, b in pairs.ends])
