"""A speciality's terms in one language, each in each of its meanings."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from functools import cached_property
from typing import Literal, NamedTuple

from scipy.sparse import csr_array

from loaders.labels import Form, in_capitals, search_forms
from loaders.records import (
    UNDETERMINED,
    Concept,
    Label,
    LabelKind,
    Lexicon,
    SenseId,
    Term,
    Thesaurus,
    base_language,
    term_key,
)
from termloom.model.emergence.usage import Usage
from termloom.model.emergence.wording import Speller, Wording
from termloom.model.general import General
from termloom.model.speciality import Speciality
from vectors.conceptual.operators import normalise
from vectors.conceptual.rows import row_entries

Tie = Literal["", "same", "ancestor", "related", "sibling"]

_RECURRING = 4


class Entry(NamedTuple):
    """One term in one meaning: a search form of a concept's label, or of a glossary's word."""

    meaning: int  # a row of Speciality.senses, whose first rows are the concepts; -1 if it is new
    rank: int  # 0 for the meaning's name, 1 for its other preferred forms, 2 for the rest
    key: str
    text: str
    source: int  # the concept or glossary sense that gives the term
    qualifier: str
    label: str  # as written; the forms of one label are equivalents
    wording: Wording


class Naming(NamedTuple):
    meaning: int
    source: int
    label: Label
    notation: str = ""


class Meanings:
    """What a speciality's sources say of its concepts and glossary senses, in any language."""

    def __init__(
        self,
        speciality: Speciality,
        thesaurus: Thesaurus,
        glossaries: Iterable[Lexicon],
        kinds: Container[LabelKind] = ("preferred", "alternative"),
    ) -> None:
        self.speciality = speciality
        self.rows = {uri: row for row, uri in enumerate(speciality.concept_uris)}
        # Concepts that were added since the speciality was learned come after all its senses.
        new = sorted({concept.uri for concept in thesaurus.concepts} - self.rows.keys())
        self.rows |= {uri: row for row, uri in enumerate(new, len(speciality.senses))}
        self.size = len(speciality.senses) + len(new)
        self.concepts = {self.rows[concept.uri]: concept for concept in thesaurus.concepts}
        self.kinds = kinds
        self.capitals = in_capitals(thesaurus.concepts)
        self.labels: dict[str, list[Naming]] = defaultdict(list)
        self.definitions: dict[tuple[int, str], str] = {}
        self.domains: dict[int, str] = {}
        self.parents: dict[int, set[int]] = defaultdict(set)
        self.related: dict[int, set[int]] = defaultdict(set)
        self._ancestors: dict[int, set[int]] = {}
        for row, concept in self.concepts.items():
            self._add_concept(row, concept)
        self._add_glossaries(glossaries)

    @cached_property
    def themes(self) -> csr_array:
        """Each meaning's vector in G."""
        themes = normalise(self.speciality.sense_vectors[:, : self.speciality.general_size])
        themes.resize(self.size, themes.shape[1])
        return themes

    @cached_property
    def term_rows(self) -> dict[Term, int]:
        return {term: row for row, term in enumerate(self.speciality.terms)}

    def language(self, tag: str) -> str:
        """The language in which text with this tag is read."""
        tag = base_language(tag)
        return self.speciality.language if tag == UNDETERMINED else tag

    def is_concept(self, meaning: int) -> bool:
        return meaning in self.concepts

    def tie(self, a: int, b: int) -> Tie:
        """How the hierarchy joins two meanings."""
        if a == b:
            return "same"
        if not (self.is_concept(a) and self.is_concept(b)):
            return ""
        if a in self.ancestors(b) or b in self.ancestors(a):
            return "ancestor"
        if b in self.related[a]:
            return "related"
        return "" if self.parents[a].isdisjoint(self.parents[b]) else "sibling"

    def ancestors(self, concept: int) -> set[int]:
        if concept not in self._ancestors:
            found: set[int] = set()
            waiting = [concept]
            while waiting:
                new = self.parents[waiting.pop()] - found
                found |= new
                waiting += new
            self._ancestors[concept] = found
        return self._ancestors[concept]

    def _add_concept(self, row: int, concept: Concept) -> None:
        self.parents[row].update(self.rows[uri] for uri in concept.broader if uri in self.rows)
        for other in (self.rows[uri] for uri in concept.related if uri in self.rows):
            self.related[row].add(other)
            self.related[other].add(row)
        if concept.heading or concept.deprecated:
            return
        for label in concept.labels:
            if label.kind in self.kinds:
                naming = Naming(row, row, label, concept.notation)
                self.labels[self.language(label.language)].append(naming)
        for note in sorted(concept.notes):
            if note.kind == "definition":
                self.definitions.setdefault((row, self.language(note.language)), note.text)

    def _add_glossaries(self, glossaries: Iterable[Lexicon]) -> None:
        senses = {
            SenseId(glossary.name, sense.id): sense
            for glossary in glossaries
            for sense in glossary.senses
        }
        for row in range(len(self.speciality.concept_uris), len(self.speciality.senses)):
            if (sense := senses.get(self.speciality.senses[row])) is None:
                continue
            # An entry that defines one of the concepts adds to it: it is no second meaning.
            defined = row_entries(self.speciality.evokes, row)[0].tolist()
            apart = len(defined) != 1 or self.speciality.headings[defined[0]]
            meaning = row if apart else defined[0]
            named = set()
            for word in sense.words:
                language = self.language(word.language)
                kind: LabelKind = "preferred" if apart and language not in named else "alternative"
                self.labels[language].append(Naming(meaning, row, Label(word.text, language, kind)))
                named.add(language)
            if sense.definition:
                self.definitions[row, self.language(sense.language)] = sense.definition
            self.domains[row] = sense.domain


class Terminology:
    """The entries of one language, indexed by what they say."""

    def __init__(self, general: General, meanings: Meanings, language: str) -> None:
        self.general = general
        self.meanings = meanings
        self.speciality = meanings.speciality
        self.language = language
        self.speller = Speller(general, language)

        labels = (naming.label.text for naming in meanings.labels[language])
        bracketed = Counter(text[text.rfind("(") + 1 : -1] for text in labels if text.endswith(")"))
        self._qualifiers = {text for text, count in bracketed.items() if count >= _RECURRING}
        found: dict[tuple[int, str], Entry] = {}
        self.definitions: dict[tuple[int, str], str] = {}
        for naming in meanings.labels[language]:
            definition = meanings.definitions.get((naming.source, language))
            for entry in self.read(naming):
                identity = entry.meaning, entry.key
                found[identity] = min(entry, found.get(identity, entry))
                if definition:
                    self.definitions.setdefault(identity, definition)
        self.entries = sorted(found.values())
        self.by_meaning: dict[int, list[int]] = defaultdict(list)
        self.by_wording: dict[Wording, list[int]] = defaultdict(list)
        self.by_key: dict[str, list[int]] = defaultdict(list)
        for number, entry in enumerate(self.entries):
            self.by_meaning[entry.meaning].append(number)
            self.by_wording[entry.wording].append(number)
            self.by_key[entry.key].append(number)

    def read(self, naming: Naming) -> list[Entry]:
        """A label's entries. Its inverted order ("acids, fatty") or its capitals make none."""
        meaning, source, label, notation = naming
        entries = []
        forms = search_forms(label.text, notation, self.meanings.capitals)
        # "Expert group (EU)" looks like a term and its acronym, but many labels end that way.
        last = forms[-1].text
        if last in self._qualifiers and label.text.endswith(f"({last})"):
            forms = [Form(forms[0].text, last)]
        for place, (text, qualifier) in enumerate(forms):
            wording = self.speller.wording(text)
            if wording and not (place and (", " in text or text.lower() == forms[0].text)):
                rank = min(place, 1) if label.kind == "preferred" else 2
                key = term_key(text)
                entries.append(
                    Entry(meaning, rank, key, text, source, qualifier, label.text, wording)
                )
        return entries

    def name(self, meaning: int) -> int:
        """The entry that names a meaning, or -1 if it has none in this language."""
        numbers = self.by_meaning.get(meaning)
        return numbers[0] if numbers else -1

    def definition(self, entry: Entry) -> str:
        return self.definitions.get((entry.meaning, entry.key), "")

    def context(self, entry: Entry) -> str:
        """What tells an entry from its homonyms: empty if the term means one thing here."""
        if entry.qualifier:
            return term_key(entry.qualifier)
        meanings = self.meanings
        rivals = [self.entries[number].meaning for number in self.by_key.get(entry.key, ())]
        if not meanings.is_concept(entry.meaning):
            domains = {meanings.domains.get(rival, "") for rival in rivals}
            return term_key(meanings.domains.get(entry.meaning, "")) if len(domains) > 1 else ""
        if sum(map(meanings.is_concept, rivals)) < 2:
            return ""
        parents = [
            meanings.concepts[row]
            for row in meanings.parents[entry.meaning] & meanings.concepts.keys()
        ]
        forms = [search_forms(parent.label(self.language), parent.notation) for parent in parents]
        name = self.entries[self.name(entry.meaning)].key
        if name != entry.key:
            return name
        return min((term_key(form.text) for form, *_ in forms), default="")

    @cached_property
    def usage(self) -> Usage:
        return Usage(
            {
                meaning: [self.entries[number].wording for number in numbers]
                for meaning, numbers in self.by_meaning.items()
                if self.meanings.is_concept(meaning)
            }
        )
