"""A thesaurus in one language, as arrays: its live concepts, their names and their links."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from loaders.labels import in_capitals, search_forms
from loaders.records import UNDETERMINED, Concept, Label, Thesaurus, base_language, term_key
from termloom.editor.matrices import incidence, runs
from termloom.model.arrays import Strings
from vectors.conceptual.rows import row_entries, row_sizes

# A name's kind. A variant is derived from a label: "Java" from "Java (island)".
PREFERRED, ALTERNATIVE, RETIRED, VARIANT = range(4)
_KINDS = {"preferred": PREFERRED, "retired": RETIRED}


class _Name(NamedTuple):
    kind: int
    key: str
    label: str


@dataclass(frozen=True)
class Catalogue:
    """Concepts are numbered in the order of their URIs, and a concept's names lie together."""

    language: str
    uris: Strings
    labels: Strings
    definitions: Strings
    heading: np.ndarray
    parents: sparse.csr_array
    related: sparse.csr_array
    names: Strings  # term keys; each concept's first is its preferred one
    written: Strings  # the label that each name comes from
    kinds: np.ndarray
    named: sparse.csr_array  # concepts by names
    translations: Strings  # the keys of the labels in other languages
    translated: sparse.csr_array  # concepts by translations

    @classmethod
    def of(cls, thesaurus: Thesaurus, language: str) -> "Catalogue":
        language = base_language(language)
        concepts = sorted(
            (c for c in thesaurus.concepts if c.labels and not c.deprecated), key=lambda c: c.uri
        )
        numbers = {concept.uri: number for number, concept in enumerate(concepts)}
        inherited = _retired_labels(thesaurus)
        capitals = in_capitals(concepts)
        names = [_names(c, c.labels + inherited[c.uri], language, capitals) for c in concepts]
        translations = [_translations(c, language) for c in concepts]
        flat = [name for group in names for name in group]

        def links(targets: Iterable[list[str]]) -> sparse.csr_array:
            rows = [
                sorted({numbers[uri] for uri in uris if uri in numbers} - {own})
                for own, uris in enumerate(targets)
            ]
            return incidence(rows, len(concepts))

        related = links(concept.related for concept in concepts)
        return cls(
            language=language,
            uris=Strings.of(numbers),
            labels=Strings.of(concept.label(language) for concept in concepts),
            definitions=Strings.of(_definition(concept, language) for concept in concepts),
            heading=np.array([concept.heading for concept in concepts], bool),
            parents=links(concept.broader for concept in concepts),
            related=related.maximum(related.T).tocsr(),
            names=Strings.of(name.key for name in flat),
            written=Strings.of(name.label for name in flat),
            kinds=np.array([name.kind for name in flat], np.int8),
            named=runs([len(group) for group in names]),
            translations=Strings.of(key for group in translations for key in group),
            translated=runs([len(group) for group in translations]),
        )

    def __len__(self) -> int:
        return len(self.uris)

    @cached_property
    def children(self) -> sparse.csr_array:
        return self.parents.T.tocsr()

    @cached_property
    def itself(self) -> sparse.csr_array:
        return sparse.eye_array(len(self), dtype=np.float32, format="csr")

    @cached_property
    def surroundings(self) -> sparse.csr_array:
        """Each concept with its parents, children and related concepts."""
        return self.itself + self.parents + self.children + self.related

    @cached_property
    def families(self) -> sparse.csr_array:
        """Each concept with its children."""
        return self.itself + self.children

    @cached_property
    def owners(self) -> np.ndarray:
        """The concept of each name."""
        return np.repeat(np.arange(len(self)), row_sizes(self.named))

    @cached_property
    def preferred(self) -> np.ndarray:
        """The first name of each concept."""
        return self.named.indptr[:-1]

    @cached_property
    def names_by_key(self) -> Mapping[str, list[int]]:
        """The names of the concepts that are not headings."""
        found, keys = defaultdict(list), list(self.names)
        for name in np.flatnonzero(~self.heading[self.owners]).tolist():
            found[keys[name]].append(name)
        return dict(found)

    def keys(self, concepts: np.ndarray) -> list[str]:
        """Those of the concepts' preferred names."""
        return [self.names[name] for name in self.preferred[concepts].tolist()]

    def label_keys(self, concept: int) -> set[str]:
        """Those of a concept's preferred and alternative labels."""
        names, _ = row_entries(self.named, concept)
        return {self.names[name] for name in names if self.kinds[name] <= ALTERNATIVE}

    def with_descendants(self, concepts: sparse.csr_array) -> sparse.csr_array:
        """Each row's concepts and all that lie under them. A cycle does no harm."""
        while (wider := (concepts + concepts @ self.children).sign()).nnz > concepts.nnz:
            concepts = wider
        return concepts

    @cached_property
    def standing(self) -> dict[str, np.ndarray]:
        """How much the thesaurus says of each concept: one in much use gathers names and links."""
        counts = {
            "names": np.bincount(self.owners, self.kinds <= ALTERNATIVE, len(self)),
            "retired": np.bincount(self.owners, self.kinds == RETIRED, len(self)),
            "translations": row_sizes(self.translated),
            "parents": self.parents @ ~self.heading,
            "categories": self.parents @ self.heading,
            "children": row_sizes(self.children),
            "related": row_sizes(self.related),
        }
        logs = {name: np.log1p(count).astype(np.float32) for name, count in counts.items()}
        # Thesauri differ in how many languages they have, so only the excess says anything.
        logs["translations"] -= logs["translations"].mean()
        return {f"count of {name}": value for name, value in logs.items()}


@cache
def _is_in(tag: str, language: str) -> bool:
    return base_language(tag) in (language, UNDETERMINED)


def _names(concept: Concept, labels: list[Label], language: str, capitals: bool) -> list[_Name]:
    """Each key once, as its best kind. A concept with no label in the language goes by another."""
    own = [label for label in labels if _is_in(label.language, language)]
    candidates = []
    for label in own or [Label(concept.label(language))]:
        kind = _KINDS.get(label.kind, ALTERNATIVE)
        forms = [form.text for form in search_forms(label.text, concept.notation, capitals)]
        # A heading's label starts with its code, which says nothing of its meaning.
        main = forms[0] if concept.heading else label.text
        candidates.append(_Name(kind, term_key(main), label.text))
        for form in set(forms) - {main}:
            recased = form.lower() == label.text.lower()
            candidates.append(_Name(kind if recased else VARIANT, term_key(form), label.text))
    names: dict[str, _Name] = {}
    for name in sorted(candidates):
        names.setdefault(name.key, name)
    return list(names.values())


def _translations(concept: Concept, language: str) -> list[str]:
    foreign = (label for label in concept.labels if not _is_in(label.language, language))
    return sorted({term_key(label.text) for label in foreign})


def _definition(concept: Concept, language: str) -> str:
    notes = [(note.kind, note.text) for note in concept.notes if _is_in(note.language, language)]
    return min(notes)[1] if notes else ""


def _retired_labels(thesaurus: Thesaurus) -> Mapping[str, list[Label]]:
    """The labels that concepts inherit from those they replaced, however long the chain."""
    retired = {concept.uri: concept for concept in thesaurus.concepts if concept.deprecated}
    inherited: defaultdict[str, list[Label]] = defaultdict(list)
    for concept in retired.values():
        seen, waiting = {concept.uri}, list(concept.replaced_by)
        while waiting:
            if (uri := waiting.pop()) not in seen:
                seen.add(uri)
                inherited[uri] += [label._replace(kind="retired") for label in concept.labels]
                waiting += retired[uri].replaced_by if uri in retired else []
    return inherited
