"""A speciality's concepts, senses and terms as numbered tables, whatever order they came in."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from loaders.labels import in_capitals, search_forms
from loaders.records import (
    UNDETERMINED,
    Concept,
    Lexicon,
    SenseId,
    Term,
    Thesaurus,
    base_language,
    clean_text,
    term_key,
)
from vectors.conceptual.rows import adjacency

# How surely a label says what its concept is. Many alternative labels name something narrower.
_LABEL_WEIGHTS = {"preferred": 1.0, "alternative": 0.5, "hidden": 0.3, "retired": 0.3}
_NOTE_WEIGHTS = {"definition": 1.0, "scope": 0.3}

_base_language = cache(base_language)


class Naming(NamedTuple):
    """A term that names a sense. `wording` is the form of the label in which the term is read."""

    term: Term
    sense: int
    weight: float
    leading: bool  # the best form of a label as written; its other forms add no meaning
    text: str
    wording: str


class Passage(NamedTuple):
    """Text about a sense: a definition or a note, or a qualifier that only hints at its field."""

    sense: int
    language: str
    text: str
    weight: float


class Inventory:
    def __init__(self, thesaurus: Thesaurus, glossaries: Sequence[Lexicon], language: str) -> None:
        self.language = base_language(language)
        self.concepts = sorted(thesaurus.concepts, key=lambda concept: concept.uri)
        self.rows = {concept.uri: row for row, concept in enumerate(self.concepts)}
        entries = {
            SenseId(glossary.name, sense.id): sense
            for glossary in glossaries
            for sense in glossary.senses
        }
        self.entries = [entries[identity] for identity in sorted(entries)]
        self.senses = [SenseId(thesaurus.name, uri) for uri in self.rows] + sorted(entries)

        self._capitals = in_capitals(self.concepts)
        self._namings: list[Naming] = []
        self.definitions: list[Passage] = []
        self.hints: list[Passage] = []
        for sense, concept in enumerate(self.concepts):
            for text, tag, kind in concept.labels:
                self._name(sense, text, tag, _LABEL_WEIGHTS[kind], concept.notation)
            for text, tag, note in concept.notes:
                self.definitions.append(
                    Passage(sense, self.read_in(tag), text, _NOTE_WEIGHTS[note])
                )
        for sense, entry in enumerate(self.entries, len(self.concepts)):
            for word in entry.words:
                self._name(sense, word.text, word.language, 1.0)
            tag = self.read_in(entry.language)
            if entry.definition:
                self.definitions.append(Passage(sense, tag, entry.definition, 1.0))
            if entry.domain:
                self.hints.append(Passage(sense, tag, entry.domain, 1.0))
        self.definitions = sorted(set(self.definitions))
        self.hints = sorted(set(self.hints))

        # One naming for each term and sense: the weightiest, which sorts last.
        self._namings.sort(key=lambda naming: (*naming.term, *naming[1:]))
        self.namings = list({naming[:2]: naming for naming in self._namings}.values())
        self.terms = list(dict.fromkeys(naming.term for naming in self.namings))
        term_rows = {term: row for row, term in enumerate(self.terms)}
        self.naming_terms = np.array([term_rows[naming.term] for naming in self.namings], np.int32)
        self.naming_senses = np.array([naming.sense for naming in self.namings], np.int32)
        self.naming_weights = np.array([naming.weight for naming in self.namings], np.float32)

        self.term_senses = csr_array(
            (self.naming_weights, (self.naming_terms, self.naming_senses)),
            shape=(len(self.terms), len(self.senses)),
        )

        self.headings = np.array([c.heading or c.deprecated for c in self.concepts], dtype=bool)
        self.broader = self._links(lambda concept: concept.broader)
        related = self._links(lambda concept: concept.related + concept.replaced_by)
        self.related = (related + related.T).sign()

    def read_in(self, tag: str) -> str:
        """The language in which text with this tag is read."""
        language = _base_language(tag)
        return self.language if language == UNDETERMINED else language

    def is_subject(self, sense: int) -> bool:
        """Whether a sense is the reading of a concept that is neither a heading nor deprecated."""
        return sense < len(self.concepts) and not self.headings[sense]

    def term_texts(self) -> Iterable[str]:
        """Each term as its weightiest label writes it."""
        order = np.lexsort((-self.naming_weights, self.naming_terms))
        firsts = order[np.unique(self.naming_terms[order], return_index=True)[1]]
        return (self.namings[naming].text for naming in firsts.tolist())

    def _name(self, sense: int, label: str, tag: str, weight: float, notation: str = "") -> None:
        label = clean_text(label)
        if not label:
            return
        forms = search_forms(label, notation, self._capitals)
        best, language = forms[0].text, _base_language(tag)
        if all(form.text != label for form in forms):
            self._namings.append(
                Naming(Term(term_key(label), language), sense, weight, False, label, best)
            )
        for text, qualifier in forms:
            # An inverted heading is read in its natural order.
            wording = best if "," in text else text
            self._namings.append(
                Naming(Term(term_key(text), language), sense, weight, text == best, text, wording)
            )
            if qualifier:
                self.hints.append(Passage(sense, self.read_in(tag), qualifier, weight))

    def _links(self, targets: Callable[[Concept], list[str]]) -> csr_array:
        def pairs() -> Iterator[tuple[int, int]]:
            for row, concept in enumerate(self.concepts):
                for uri in targets(concept):
                    if self.rows.get(uri, row) != row:
                        yield row, self.rows[uri]

        return adjacency(list(pairs()), len(self.concepts))
