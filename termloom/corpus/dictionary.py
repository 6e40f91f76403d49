"""What the general lexicon tells a corpus: parts of speech, and synonyms to score against."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from loaders.records import term_key
from termloom.model.general import General


def parts_of_speech(general: General, language: str) -> dict[str, str]:
    """Each single word's commonest part of speech, then "n" if it can also be a noun."""
    span = general.span(language)
    can_be_noun = general.term_senses[span] @ (general.sense_pos == "n").astype(np.float32) > 0
    entries = zip(
        general.term_keys[span], general.term_pos[span].tolist(), can_be_noun.tolist(), strict=True
    )
    return {key: pos + "n" * noun for key, pos, noun in entries if pos and " " not in key}


def dictionary_synonyms(
    general: General, language: str, words: Sequence[str], pos: np.ndarray, relation: str = ""
) -> csr_array:
    """Words × words: whether the two share a dictionary sense of their part of speech.

    With `relation`, whether it leads from a sense of the first to a sense of the second.
    """
    index = general.index(language)
    spellings = [
        (row, index[key])
        for row, word in enumerate(words)
        for key in {word, term_key(word.upper())}
        if key in index
    ]
    rows, terms = np.array(spellings, np.int64).reshape(-1, 2).T
    entries, senses = general.sense_words.T.tocsr()[terms].tocoo().coords
    kept = ~general.sense_is_kernel[senses] & (general.sense_pos[senses] == pos[rows[entries]])
    shape = len(words), len(general.sense_pos)
    members = csr_array((np.ones(kept.sum()), (rows[entries[kept]], senses[kept])), shape=shape)
    reached = members @ general.relation(relation) if relation else members
    first, second = (reached @ members.T).nonzero()
    return pair_matrix(first, second, len(words))


def listed_words(lists: dict[str, list[str]], words: Sequence[str]) -> csr_array:
    """Words × words: whether the second is in the list of the first."""
    rows = {word: row for row, word in enumerate(words)}
    pairs = [
        (row, rows[other])
        for word, row in rows.items()
        for other in lists.get(word, ())
        if other in rows
    ]
    first, second = np.array(pairs, np.int64).reshape(-1, 2).T
    return pair_matrix(first, second, len(words))


def pair_matrix(first: np.ndarray, second: np.ndarray, size: int) -> csr_array:
    """True for each pair of different words."""
    kept = first != second
    return csr_array((np.ones(kept.sum(), bool), (first[kept], second[kept])), shape=(size, size))
