"""What a speciality's sources say of its concepts and glossary senses, in any language."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from functools import cache, cached_property
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from loaders.labels import in_capitals
from loaders.records import (
    Concept,
    Label,
    LabelKind,
    Lexicon,
    Opposition,
    Sense,
    SenseId,
    Thesaurus,
)
from termloom.model.codes import codes
from termloom.model.columns import Columns
from termloom.model.general import General
from termloom.model.memo import NO_MEMO, Memo
from termloom.model.speciality import Speciality
from vectors.conceptual.rows import adjacency, padded, row_entries, symmetric

Tie = Literal["", "same", "ancestor", "related", "sibling"]
Records = tuple[Thesaurus, Iterable[Lexicon]]

OUTSIDE = -1  # the meaning of a term that is not the speciality's
LINKED_KINDS: tuple[LabelKind, ...] = ("preferred", "alternative")


class Naming(NamedTuple):
    """A label or a glossary's word, with what its source says besides."""

    label: Label
    source: int = 0  # 0 for the meaning itself, n for the nth glossary sense that defines it
    notation: str = ""
    definition: str = ""


class Meanings:
    """A meaning is a row of Speciality.senses: a concept, or a glossary sense that defines none.

    Concepts that were added since the speciality was learned come after all its senses. `read`
    gives the thesaurus and glossaries; it is not called while the memo has all that is asked for.
    """

    def __init__(
        self,
        general: General,
        speciality: Speciality,
        read: Callable[[], Records],
        memo: Memo = NO_MEMO,
        kinds: Container[LabelKind] = LINKED_KINDS,
    ) -> None:
        self.general, self.speciality, self.memo = general, speciality, memo
        self._read, self._kinds = read, kinds
        table = memo.whole("meanings", lambda: self.sources.table())
        self.rows = _rows(speciality, table.new_uris)
        self.size = len(speciality.senses) + len(table.new_uris)
        self.languages: list[str] = table.languages
        self.capitals: bool = table.capitals
        self.oppositions = [Opposition(*entry) for entry in table.oppositions]
        self.are_concepts = table.are_concepts  # it ends with a value for OUTSIDE
        self.broader, self.related = table.broader, table.related
        self.parents = cache(lambda meaning: set(row_entries(self.broader, meaning)[0].tolist()))
        self._ancestors = cache(self._climb)

    @cached_property
    def sources(self) -> "Sources":
        return Sources(self.speciality, *self._read(), self._kinds)

    @cached_property
    def themes(self) -> csr_array:
        """Each meaning's vector in G."""
        return padded(self.speciality.sense_kerns, self.size)

    @cached_property
    def identities(self) -> np.ndarray:
        """A code for each meaning that lasts as others come and go; then one for OUTSIDE."""
        new = [uri for uri, row in self.rows.items() if row >= len(self.speciality.senses)]
        return codes([*map("\n".join, self.speciality.senses), *new, ""])

    def namings(self, language: str) -> dict[int, list[Naming]]:
        return self.sources.namings[language] if language in self.languages else {}

    def is_concept(self, meaning: int) -> bool:
        return bool(self.are_concepts[meaning])

    def related_to(self, meaning: int) -> list[int]:
        return row_entries(self.related, meaning)[0].tolist() if meaning != OUTSIDE else []

    def tie(self, a: int, b: int) -> Tie:
        """How the hierarchy joins two meanings."""
        if a == b != OUTSIDE:
            return "same"
        if not (self.is_concept(a) and self.is_concept(b)):
            return ""
        if a in self._ancestors(b) or b in self._ancestors(a):
            return "ancestor"
        if b in self.related_to(a):
            return "related"
        return "" if self.parents(a).isdisjoint(self.parents(b)) else "sibling"

    def ties(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """The `tie` of each pair of meanings."""
        ties = np.where((a == b) & (a != OUTSIDE), "same", "").astype("U8")
        rows = np.flatnonzero((a != b) & self.are_concepts[a] & self.are_concepts[b])
        ties[rows] = list(map(cache(self.tie), a[rows].tolist(), b[rows].tolist()))
        return ties

    def _climb(self, concept: int) -> set[int]:
        found: set[int] = set()
        waiting = [concept]
        while waiting:
            new = self.parents(waiting.pop()) - found
            found |= new
            waiting += new
        return found


class Sources:
    """The records, by meaning. `namings` is by language first."""

    def __init__(
        self,
        speciality: Speciality,
        thesaurus: Thesaurus,
        glossaries: Iterable[Lexicon],
        kinds: Container[LabelKind],
    ) -> None:
        self.speciality, self.thesaurus = speciality, thesaurus
        self._language = cache(speciality.read_in)
        self._new_uris = sorted({c.uri for c in thesaurus.concepts}.difference(speciality.axes))
        self._rows = _rows(speciality, self._new_uris)
        self.concepts = {self._rows[concept.uri]: concept for concept in thesaurus.concepts}
        self.namings: dict[str, dict[int, list[Naming]]] = defaultdict(lambda: defaultdict(list))
        self.definers: dict[int, list[int]] = defaultdict(list)  # glossary senses, by concept
        self.domains: dict[int, str] = {}
        for row, concept in self.concepts.items():
            if not (concept.heading or concept.deprecated):
                self._add_concept(row, concept, kinds)
        senses = {
            SenseId(glossary.name, sense.id): sense
            for glossary in glossaries
            for sense in glossary.senses
        }
        for row in range(len(speciality.axes), len(speciality.senses)):
            if sense := senses.get(speciality.senses[row]):
                self._add_glossary_sense(row, sense)

    def table(self) -> Columns:
        size = len(self.speciality.senses) + len(self._new_uris)

        def links(targets: Callable[[Concept], list[str]]) -> csr_array:
            ends = ((row, uri) for row, c in self.concepts.items() for uri in targets(c))
            return adjacency([(row, self._rows[u]) for row, u in ends if u in self._rows], size)

        return Columns(
            new_uris=self._new_uris,
            languages=sorted(self.namings),
            capitals=in_capitals(self.thesaurus.concepts),
            oppositions=sorted(self.thesaurus.oppositions),
            are_concepts=np.isin(np.arange(size + 1), list(self.concepts)),
            broader=links(lambda concept: concept.broader),
            related=symmetric(links(lambda concept: concept.related)),
        )

    def _add_concept(self, row: int, concept: Concept, kinds: Container[LabelKind]) -> None:
        definitions: dict[str, str] = {}
        for note in sorted(concept.notes):
            if note.kind == "definition":
                definitions.setdefault(self._language(note.language), note.text)
        for label in sorted(concept.labels):
            if label.kind in kinds:
                language = self._language(label.language)
                naming = Naming(label, 0, concept.notation, definitions.get(language, ""))
                self.namings[language][row].append(naming)

    def _add_glossary_sense(self, row: int, sense: Sense) -> None:
        """An entry that defines one of the concepts adds to it: it is no second meaning."""
        defined = row_entries(self.speciality.evokes, row)[0].tolist()
        meaning, source = row, 0
        if len(defined) == 1 and not self.speciality.headings[defined[0]]:
            [meaning] = defined
            self.definers[meaning].append(row)
            source = len(self.definers[meaning])
        self.domains[row] = sense.domain
        for word in sense.words:
            language = self._language(word.language)
            own = self.namings[language][meaning]
            label = Label(word.text, language, "alternative" if source or own else "preferred")
            definition = sense.definition if self._language(sense.language) == language else ""
            own.append(Naming(label, source, "", definition))


def _rows(speciality: Speciality, new_uris: list[str]) -> dict[str, int]:
    known = {uri: row for row, uri in enumerate(speciality.concept_uris)}
    return known | {uri: row for row, uri in enumerate(new_uris, len(speciality.senses))}
