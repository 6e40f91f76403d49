"""The general lexicon's records, numbered and turned into matrices."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from loaders.records import (
    Concept,
    Lexicon,
    Sense,
    SenseId,
    Thesaurus,
    Word,
    base_language,
    term_key,
)
from vectors.conceptual.rows import adjacency, canonical, matrix, matrix_of, symmetric

_DIRECTED = {"hypernym", "instance", "topic", "pertains"}


class _Use(NamedTuple):
    term: int
    sense: int


class Inventory:
    """Concepts, senses and terms in their final order, and each use of a term in a sense.

    A use is *native* if its word is in the language of the sense's definition. Only those shape
    the sense's vector, so a translation moves nothing that was there before it.
    """

    def __init__(self, thesaurus: Thesaurus, lexicons: Iterable[Lexicon]) -> None:
        self.lexicons = sorted(
            (lexicon for lexicon in lexicons if lexicon.kind != "glossary"),
            key=lambda lexicon: lexicon.name,
        )
        self.concepts = sorted(thesaurus.concepts, key=lambda concept: concept.uri)
        self.concept_rows = {concept.uri: row for row, concept in enumerate(self.concepts)}
        kernels = {lexicon.name for lexicon in self.lexicons if lexicon.kind == "kernel"}
        self.has_kernel = bool(kernels)

        senses = _merged_senses(self.lexicons)
        labelled = _label_senses(thesaurus.name, self.concepts, senses.values(), self.has_kernel)
        senses |= labelled
        self.sense_ids = sorted(senses)
        self.senses = [senses[identity] for identity in self.sense_ids]
        self.sense_rows = {identity: row for row, identity in enumerate(self.sense_ids)}
        self.is_kernel = np.array(
            [identity.source in kernels or identity in labelled for identity in self.sense_ids],
            bool,
        )

        words = [word for sense in self.senses for word in sense.words]
        word_senses = np.repeat(np.arange(len(senses)), [len(sense.words) for sense in self.senses])
        word_terms = self._number_terms(words)
        self._list_uses(words, word_terms, word_senses)
        self._weigh_uses()
        self.term_texts = self._spellings(words, word_terms, word_senses)

    def _number_terms(self, words: list[Word]) -> np.ndarray:
        """Sort the terms by language and key, and give the term of each word."""
        key_of, language_of = cache(term_key), cache(base_language)
        identities = [f"{language_of(word.language)} {key_of(word.text)}" for word in words]
        terms = sorted(set(identities))
        rows = {identity: row for row, identity in enumerate(terms)}
        self.term_keys: list[str] = []
        self.indexes: dict[str, dict[str, int]] = {}
        for row, identity in enumerate(terms):
            language, _, key = identity.partition(" ")
            self.term_keys.append(key)
            self.indexes.setdefault(language, {})[key] = row
        sizes = [len(index) for index in self.indexes.values()]
        self.term_languages = np.repeat(np.arange(len(sizes)), sizes)
        return np.array([rows[identity] for identity in identities], np.int32)

    def _list_uses(self, words: list[Word], term: np.ndarray, sense: np.ndarray) -> None:
        rank = np.array([max(word.rank, 1) for word in words], np.float32)
        frequency = np.array([word.frequency for word in words], np.float32)
        # Sorting drops the order of the records, and a word that a sense lists twice.
        order = np.lexsort((-frequency, rank, sense, term))
        cells = term[order].astype(np.int64) * len(self.senses) + sense[order]
        order = order[np.diff(cells, prepend=-1) != 0]
        self.use_term, self.use_sense = term[order], sense[order].astype(np.int32)
        self.use_rank, self.use_frequency = rank[order], frequency[order]

        language_of = cache(base_language)
        numbers = {language: number for number, language in enumerate(self.indexes)}
        self.sense_languages = np.array(
            [numbers.get(language_of(sense.language), -1) for sense in self.senses], np.int32
        )
        defined_in = self.sense_languages[self.use_sense]
        self.use_native = (defined_in == self.term_languages[self.use_term]) | (defined_in < 0)

    def _weigh_uses(self) -> None:
        native_counts = self.use_frequency * self.use_native
        self.sense_frequency = np.bincount(self.use_sense, native_counts, len(self.senses))
        # A translation has no counts, so it borrows a little of its sense's. Translations are
        # often made by machine, and one of many on a sense is less sure than one that stands alone.
        languages = self.term_languages[self.use_term]
        cells = self.use_sense.astype(np.int64) * len(self.indexes) + languages
        borrowed = (1 + self.sense_frequency[self.use_sense]) ** 0.5 / np.bincount(cells)[cells]
        usage = np.where(self.use_native, (1 + native_counts) / self.use_rank, borrowed)
        self.use_weight = np.sqrt(usage)

    def _spellings(self, words: list[Word], term: np.ndarray, sense: np.ndarray) -> list[str]:
        """Each term's text. It keeps a capital only if every dictionary gives it one: "march"."""
        in_kernel = self.is_kernel[sense].tolist()
        spellings: dict[int, tuple[bool, bool, str]] = {}
        for row, word, kernel in zip(term.tolist(), words, in_kernel, strict=True):
            spelling = kernel, word.text != self.term_keys[row], word.text
            spellings[row] = min(spelling, spellings.get(row, spelling))
        return [text for _, _, text in map(spellings.__getitem__, range(len(self.term_keys)))]

    def uses(self, values: ArrayLike, chosen: np.ndarray | slice = slice(None)) -> csr_array:
        """Terms × senses, with a value for each of the `chosen` uses."""
        values = np.broadcast_to(values, self.use_term.shape)
        shape = len(self.term_keys), len(self.senses)
        return matrix(self.use_term[chosen], self.use_sense[chosen], values[chosen], shape)

    def translated_languages(self) -> list[str]:
        """The languages whose words are mostly on senses that another language defines."""
        votes = np.bincount(self.term_languages[self.use_term], np.where(self.use_native, -1, 1))
        return [language for language, vote in zip(self.indexes, votes, strict=True) if vote > 0]

    def concept_links(self, kind: str) -> csr_array:
        """Concepts × concepts, for "broader" or "related"."""
        pairs = [
            (row, self.concept_rows[uri])
            for row, concept in enumerate(self.concepts)
            for uri in getattr(concept, kind)
            if uri in self.concept_rows and uri != concept.uri
        ]
        return adjacency(pairs, len(self.concepts))

    def evoked(self) -> csr_array:
        """Senses × concepts."""
        entries = [
            (row, self.concept_rows[uri], weight)
            for row, sense in enumerate(self.senses)
            for uri, weight in sense.evokes
            if uri in self.concept_rows and weight > 0
        ]
        return matrix_of(entries, (len(self.senses), len(self.concepts)))

    def relations(self) -> tuple[dict[str, csr_array], np.ndarray]:
        """Senses × senses by kind, and the antonyms as rows of term, sense, term, sense."""
        pairs = defaultdict(list)
        antonyms = set()
        for lexicon in self.lexicons:
            rows = {
                id_: row for (source, id_), row in self.sense_rows.items() if source == lexicon.name
            }
            for subject, kind, target, subject_word, target_word in lexicon.relations:
                if subject in rows and target in rows:
                    pairs[kind].append((rows[subject], rows[target]))
                    if kind == "antonym":
                        antonyms |= {
                            (*min(first, second), *max(first, second))
                            for first in self._named_uses(rows[subject], subject_word)
                            for second in self._named_uses(rows[target], target_word)
                            if first.term != second.term
                        }
        relations = {}
        for kind in sorted(pairs):
            links = adjacency(pairs[kind], len(self.senses))
            relations[kind] = canonical(links if kind in _DIRECTED else symmetric(links))
        if "hypernym" in relations:
            relations["hyponym"] = canonical(relations["hypernym"].T)
        return relations, np.array(sorted(antonyms), np.int32).reshape(-1, 4)

    def _named_uses(self, row: int, text: str) -> list[_Use]:
        """The end of a relation: the word that it names, or else every native word of the sense."""
        sense = self.senses[row]
        language = base_language(sense.language)
        index = self.indexes.get(language, {})
        native = (word.text for word in sense.words if base_language(word.language) == language)
        keys = map(term_key, [text] if text else native)
        return [_Use(index[key], row) for key in keys if key in index]


def _merged_senses(lexicons: Sequence[Lexicon]) -> dict[SenseId, Sense]:
    """Every sense, with the words that translations put on it."""
    translated: dict[str, tuple[Word, ...]] = defaultdict(tuple)
    for lexicon in lexicons:
        if lexicon.kind == "translation":
            for sense in lexicon.senses:
                translated[sense.id] += sense.words
    return {
        SenseId(lexicon.name, sense.id): sense._replace(words=sense.words + translated[sense.id])
        if lexicon.kind == "dictionary" and sense.id in translated
        else sense
        for lexicon in lexicons
        if lexicon.kind != "translation"
        for sense in lexicon.senses
    }


def _label_senses(
    source: str, concepts: list[Concept], senses: Iterable[Sense], has_kernel: bool
) -> dict[SenseId, Sense]:
    """A sense for each concept's labels. They are the kernel of a thesaurus that has no other.

    Beside a kernel, only the labels that no lexicon has need a sense to get a vector from.
    """
    known = (
        {(word.text.lower(), word.language) for sense in senses for word in sense.words}
        if has_kernel
        else set()
    )
    labelled = {}
    for concept in concepts:
        words = tuple(
            Word(label.text, label.language)
            for label in sorted(concept.labels)
            if (label.text.lower(), base_language(label.language)) not in known
        )
        if words:
            evokes = ((concept.uri, 1.0),)
            labelled[SenseId(source, concept.uri)] = Sense(concept.uri, words, evokes=evokes)
    return labelled
