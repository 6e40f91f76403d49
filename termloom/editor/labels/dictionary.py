"""What the general lexicon knows of a term beyond its vector: its senses, their kin and glosses."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from termloom.editor.labels.spelling import content_words
from termloom.editor.matrices import incidence
from termloom.model.general import General
from termloom.model.text.morphology import morphemes
from vectors.conceptual.operators import compact, normalise

_UPWARD = ("hypernym", "instance")
_SIDEWAYS = ("pertains", "derived", "similar", "topic")
_STEP = 0.6  # the weight left after following one relation
_COMPONENTS = 48


def sense_vectors(general: General, whole: np.ndarray) -> sparse.csr_array:
    """The senses of each text taken as one term. Two texts overlap only if they can be synonyms.

    `whole` has each text's row among the lexicon's terms, or -1.
    """
    terms = incidence([[row] if row >= 0 else [] for row in whole], len(general.term_keys))
    return normalise((terms @ general.term_senses).sqrt()).astype(np.float32)


def entry_vectors(
    general: General, texts: Sequence[str], whole: np.ndarray, language: str
) -> sparse.csr_array:
    """What the dictionary's entries for a text, or else for its words, point to.

    One half holds senses up to two relations away, and the other the words of the glosses, so that
    "cabbage" reaches "vegetable" and "Bombay" reaches "India".
    """
    parts = [
        [] if row >= 0 else content_words(text, language)
        for text, row in zip(texts, whole, strict=True)
    ]
    words = sorted({word for part in parts for word in part})
    known = {word: _word_rows(general, word, language) for word in words}
    rows = [
        [row] if row >= 0 else sorted({found for word in part for found in known[word]})
        for row, part in zip(whole, parts, strict=True)
    ]
    terms = normalise(incidence(rows, len(general.term_keys)) * general.term_idf)
    senses = terms @ general.term_senses
    near = sum(senses @ general.relation(kind) for kind in _UPWARD + _SIDEWAYS)
    far = sum(near @ general.relation(kind) for kind in _UPWARD)
    kin = normalise(senses + _STEP * near + _STEP**2 * far)
    glosses = normalise(terms + normalise(senses @ general.definition_terms))
    return compact(sparse.hstack([kin, glosses], format="csr"), _COMPONENTS)


def _word_rows(general: General, word: str, language: str) -> list[int]:
    """A word's term, or those of its parts: "jobless" for "joblessness"."""
    if (row := general.term_row(word, language, inflected=True)) >= 0:
        return [row]
    parts = morphemes(word, language, lambda key: general.key_row(key, language) >= 0)
    return [general.key_row(part.key, language) for part in parts if not part.negated]
