"""Definitions as weighted terms: what each affirms and what it denies."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from termloom.model.general.inventory import Inventory
from termloom.model.text.grammar import Grammar, grammar
from termloom.model.text.words import base_forms, lemma, tokens
from vectors.conceptual.rows import matrix, matrix_of

POSITION_DECAY = 0.15

# Words that deny what follows when they open a definition: "fail to notice", "loss of memory".
_PRIVATIVES = {
    "en": frozenset(
        """cease deficient deprive deprived fail failing failure free impossible inability incapable
        lack lacks less little lose loss prevent refuse remove stop unable""".split()  # noqa: SIM905
    )
}
_LONGEST_DENIAL = 4
_CLAUSE_ENDS = frozenset(";:().")


class Definitions(NamedTuple):
    terms: csr_array  # senses × terms, weighted idf / (1 + 0.15 · position)
    denied: csr_array  # senses × terms, 1 for a denial that opens the definition and less later
    idf: np.ndarray


def read_definitions(inventory: Inventory) -> Definitions:
    shape = len(inventory.senses), len(inventory.term_keys)
    weights = csr_array(shape, dtype=np.float32)
    denials = []
    idf = np.ones(shape[1], np.float32)
    for number, (language, index) in enumerate(inventory.indexes.items()):
        senses = [
            row
            for row in np.flatnonzero(inventory.sense_languages == number).tolist()
            if inventory.senses[row].definition
        ]
        if not senses:
            continue
        texts = [tokens(inventory.senses[row].definition) for row in senses]
        rows = {word: _term_row(word, language, index) for word in set(chain.from_iterable(texts))}
        terms = np.array([rows[word] for text in texts for word in text], np.int32)
        owners = np.repeat(senses, list(map(len, texts)))[terms >= 0]
        positions = np.arange(owners.size) - np.searchsorted(owners, owners)
        found = matrix(owners, terms[terms >= 0], 1 / (1 + POSITION_DECAY * positions), shape)
        weights += found
        own = inventory.term_languages == number
        uses = np.bincount(found.indices, minlength=shape[1])
        idf[own] = np.log((1 + len(senses)) / (0.5 + uses[own]))
        denials += [
            (senses[text], rows[word], weight)
            for text, word, weight in _denials(texts, language)
            if rows[word] >= 0
        ]
    weights.data *= idf[weights.indices]
    return Definitions(weights, matrix_of(denials, shape), idf)


def label_terms(inventory: Inventory) -> csr_array:
    """Terms × senses: where labels stand in for a kernel, each word of a label is in it too."""
    uses = np.flatnonzero(inventory.is_kernel[inventory.use_sense] & (not inventory.has_kernel))
    languages = list(inventory.indexes)
    entries = []
    for term, sense in zip(inventory.use_term[uses], inventory.use_sense[uses], strict=True):
        language = languages[inventory.term_languages[term]]
        words = tokens(inventory.term_keys[term])
        rows = {_term_row(word, language, inventory.indexes[language]) for word in words}
        entries += [(row, sense, 1 / len(words)) for row in sorted(rows - {-1, term})]
    return matrix_of(entries, (len(inventory.term_keys), len(inventory.senses)))


def _term_row(word: str, language: str, index: dict[str, int]) -> int:
    """The term that a word of a definition stands for, or -1."""
    if word in grammar(language).function_words or not word[0].isalpha():
        return -1
    # "marked" is an adjective in its own right, but "arms" is mostly the plural of "arm".
    inflected = word.islower() and word.endswith(("s", "ing"))
    forms = chain([lemma(word, language)] if inflected else [], base_forms(word, language))
    return next((index[form] for form in forms if form in index), -1)


def _denials(texts: list[list[str]], language: str) -> Iterator[tuple[int, str, float]]:
    """Each denied word, after the number of its text and before its weight."""
    rules, privatives = grammar(language), _PRIVATIVES.get(language, frozenset())
    cues = rules.negators | rules.negating_nouns | privatives
    for number, text in enumerate(texts):
        if not cues.isdisjoint(text):
            for word, weight in _denied_words(text, rules, privatives):
                yield number, word, weight


def _denied_words(
    text: list[str], rules: Grammar, privatives: frozenset[str]
) -> Iterator[tuple[str, float]]:
    """The words in the scope of a negation. The earlier it comes, the more of the sense it is."""
    affirmed = 0  # content words so far in this clause
    denied = _LONGEST_DENIAL  # words in the open scope; none is open at this count
    for word in text:
        opens = word in privatives and not affirmed
        if opens or word in rules.negators or word in rules.negating_nouns:
            denied = 0
        elif word in _CLAUSE_ENDS or (word in rules.subordinators and denied):
            denied = _LONGEST_DENIAL
            affirmed = 0 if word == ";" else affirmed
        elif word.isalpha() and word not in rules.function_words and word not in rules.light_heads:
            if denied < _LONGEST_DENIAL:
                yield word, 1 / (1 + affirmed) / (1 + 0.3 * denied)
                denied += 1
            else:
                affirmed += 1
