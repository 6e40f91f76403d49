"""A speciality's concepts, senses and terms as numbered tables, whatever order they came in."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from loaders.labels import in_capitals
from loaders.records import Concept, Label, Lexicon, SenseId, Term, Thesaurus, base_language
from termloom.model.arrays import Strings, Table
from termloom.model.codes import codes
from termloom.model.columns import Columns, Lists, tabulate, take
from termloom.model.general import General
from termloom.model.memo import Memo
from termloom.model.speciality.labels import Labeller, Labelling, Passage
from vectors.conceptual.rows import adjacency

_NOTE_WEIGHTS = {"definition": 1.0, "scope": 0.3}


class _Source(NamedTuple):
    """All that a sense's labelling depends on."""

    identity: SenseId
    labels: list[Label]
    notation: str = ""
    domain: Passage | None = None


class Inventory:
    """The senses are each concept's reading, in the order of the URIs, then the glossaries'.

    `namings` pair a term with a sense, and are sorted by both. `keys` has a code for each sense's
    identity and labels. `labels`, `hints` and `definitions` are each sense's lists of `Passage`,
    and `written_namings` its list of `Naming`. `spellings` has one `Naming` for each term.
    """

    def __init__(
        self,
        general: General,
        thesaurus: Thesaurus,
        glossaries: Sequence[Lexicon],
        language: str,
        memo: Memo,
    ) -> None:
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
        self.readable = {*general.languages, self.language}
        self.labeller = Labeller(self.language, self.readable, in_capitals(self.concepts))

        sources = self._sources()
        setting = f"{self.language} {self.labeller.capitals} "
        self.keys = codes(setting + json.dumps(source) for source in sources)
        table = memo.rows("labels", self.keys, lambda rows: self._label(sources, rows.tolist()))
        self.labels, self.hints, self.acronyms = table.labels, table.hints, table.acronyms.items
        self.concept_labels = take(table.title, np.arange(len(self.concepts)))
        self.written_namings = table.namings
        self._number_terms(table.namings)
        self.definitions = self._definitions()

        self.headings = np.array([c.heading or c.deprecated for c in self.concepts], dtype=bool)
        self.broader = self._links(lambda concept: concept.broader)
        related = self._links(lambda concept: concept.related + concept.replaced_by)
        self.related = (related + related.T).sign()

    def is_subject(self, sense: int) -> bool:
        """Whether a sense is the reading of a concept that is neither a heading nor deprecated."""
        return sense < len(self.concepts) and not self.headings[sense]

    @cached_property
    def term_senses(self) -> csr_array:
        cells = self.namings.term, self.namings.sense
        return csr_array((self.namings.weight, cells), shape=(len(self.terms), len(self.senses)))

    def _sources(self) -> list[_Source]:
        sources = [
            _Source(sense, sorted(concept.labels), concept.notation)
            for sense, concept in zip(self.senses, self.concepts, strict=False)
        ]
        for sense, entry in zip(self.senses[len(sources) :], self.entries, strict=True):
            domain = Passage(self.labeller.read_in(entry.language), entry.domain, 1.0)
            labels = sorted(Label(word.text, word.language) for word in entry.words)
            sources.append(_Source(sense, labels, domain=domain if entry.domain else None))
        return sources

    def _label(self, sources: list[_Source], senses: list[int]) -> Columns:
        labellings, titles = [], []
        for identity, labels, notation, domain in (sources[sense] for sense in senses):
            found = self.labeller.labelling(labels, notation)
            hints = sorted({*found.hints, domain}) if domain else found.hints
            labellings.append(found._replace(hints=hints))
            titles.append(Concept(identity.id, labels).label(self.language))
        return Columns(**vars(tabulate(Labelling, labellings)), title=Strings.of(titles))

    def _number_terms(self, lists: Lists) -> None:
        found = lists.items
        identities = list(zip(found.key, found.language, strict=True))
        numbers = {term: number for number, term in enumerate(sorted(set(identities)))}
        terms = np.fromiter(map(numbers.__getitem__, identities), np.int32)
        labels = np.where(found.label < 0, -1, found.label + self.labels.offsets[lists.owners])
        senses, weights = lists.owners.astype(np.int32), found.weight.astype(np.float32)
        namings = Columns(term=terms, sense=senses, weight=weights, label=labels)
        order = np.argsort(terms, kind="stable")
        self.namings = take(namings, order)

        # Each term is written as its weightiest label writes it.
        by_weight = np.lexsort((-weights, terms))
        self.spellings = take(found, by_weight[np.unique(terms[by_weight], return_index=True)[1]])
        self.terms = Table(Term, self.spellings.key, self.spellings.language)

    def _definitions(self) -> Lists:
        notes = [
            [(tag, text, _NOTE_WEIGHTS[kind]) for text, tag, kind in concept.notes]
            for concept in self.concepts
        ]
        notes += [[(e.language, e.definition, 1.0)] if e.definition else [] for e in self.entries]
        passages = (
            {Passage(self.labeller.read_in(tag), text, weight) for tag, text, weight in own}
            for own in notes
        )
        readable = (sorted(p for p in own if p.language in self.readable) for own in passages)
        return tabulate(list[Passage], readable)

    def _links(self, targets: Callable[[Concept], list[str]]) -> csr_array:
        pairs = [
            (row, other)
            for row, concept in enumerate(self.concepts)
            for uri in targets(concept)
            if (other := self.rows.get(uri, row)) != row
        ]
        return adjacency(pairs, len(self.concepts))
