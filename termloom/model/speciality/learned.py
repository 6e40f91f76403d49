"""A learned speciality: the vectors of its concepts, senses and terms."""

import bisect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from loaders.records import (
    UNDETERMINED,
    Correspondence,
    Opposition,
    OppositionKind,
    Origin,
    SenseId,
    Term,
)
from termloom.model.arrays import Strings, Table, load_arrays, save_arrays
from termloom.model.columns import Columns, flattened, nested
from termloom.model.speciality.labels import read_in
from termloom.model.speciality.names import senses_by_name
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import Vectors, as_rows, keep_strongest, row_entries, row_numbers
from vectors.conceptual.spaces import Extension, fold, join

_FILE = "speciality.arrays"

# A stored vector of GS has at most 64 components, and a fixed share of its length in Ext.
_KERN_COMPONENTS = 44
_EXTENSION_COMPONENTS = 20
EXTENSION_SHARE = 0.3
_UNFOLDED_AXES = 8


def in_gs(kern: Vectors, extension: Vectors, share: ArrayLike = EXTENSION_SHARE) -> csr_array:
    """The stored form of [Kern | Ext]."""
    kern, extension = compact(kern, _KERN_COMPONENTS), compact(extension, _EXTENSION_COMPONENTS)
    return join(kern, [extension], share).astype(np.float32, copy=False)


def unfolded(kern: Vectors, axis_mapping: csr_array) -> csr_array:
    """The Ext of vectors of G: the few concepts that correspond best to their strongest axes."""
    return compact(keep_strongest(kern, _UNFOLDED_AXES) @ axis_mapping.T, _EXTENSION_COMPONENTS)


class OpposedConcepts(NamedTuple):
    """Two rows of the concepts, with a < b. The context is a URI or a term, if there is one."""

    a: int
    b: int
    kind: OppositionKind
    context: str
    origin: Origin


class Coverage(NamedTuple):
    """Where one language's terms got their vectors. The rest have only their concepts'."""

    terms: int
    in_lexicon: int
    from_parts: int


@dataclass(eq=False)
class Speciality:
    """Vectors are unit rows of float32. The columns of GS are G's axes, then `axes`."""

    name: str
    language: str  # in which untagged text was read
    general_size: int

    concept_uris: Strings  # sorted
    concept_labels: Strings
    tree_vectors: csr_array  # V_S: concepts × concepts, from the hierarchy alone
    headings: np.ndarray  # concepts that file others or are deprecated, and so name no subject

    sense_sources: Strings  # each concept's reading, in the concepts' order; then the glossaries'
    sense_ids: Strings
    sense_vectors: csr_array  # in GS
    evokes: csr_array  # senses × concepts: the concept that a sense reads or defines, if any

    term_keys: Strings  # sorted, then by language
    term_languages: Strings
    term_texts: Strings
    term_vectors: csr_array  # in G
    wording_vectors: csr_array  # in G, from the term's own words alone; null if none is known
    term_senses: csr_array  # terms × senses; weaker for an alternative label
    names: Strings  # the terms' words and lemmas, by which texts mention them
    name_terms: csr_array

    # The dictionary sense in which each word or phrase of a term was read, by term and sense:
    #   term, sense: the term, and the concept or glossary entry that it names
    #   general_term, general_sense: rows of General.terms and General.senses
    #   confidence: that sense's probability in that context
    #   weight: the word's share of the term; the head has the largest
    #   whole: the dictionary has the entire term, perhaps uninflected
    #   negated: the term denies the word
    readings: Columns
    domain: csr_array  # one row in G: what the speciality is about
    domain_words: csr_array  # the same, as a row of weights over General.terms

    general_uris: Strings
    mapping: csr_array  # concepts × general concepts: the weights of all correspondences
    axis_mapping: csr_array  # the same as concepts × G axes
    is_stated: np.ndarray  # concepts whose correspondences are stated; the others' are proposed
    opposed: list[OpposedConcepts]
    coverage: dict[str, Coverage]  # by language
    notices: list[str]  # stated entries that could not be used, and the like

    @property
    def axes(self) -> Strings:
        return self.concept_uris

    @cached_property
    def senses(self) -> Sequence[SenseId]:
        return Table(SenseId, self.sense_sources, self.sense_ids)

    @cached_property
    def terms(self) -> Sequence[Term]:
        return Table(Term, self.term_keys, self.term_languages)

    @cached_property
    def correspondences(self) -> list[Correspondence]:
        """Stated and proposed, by URI."""
        uris, general_uris = list(self.concept_uris), list(self.general_uris)
        cells = row_numbers(self.mapping), self.mapping.indices, self.mapping.data
        return sorted(
            Correspondence(
                uris[row],
                general_uris[column],
                round(weight, 6),
                "stated" if self.is_stated[row] else "proposed",
            )
            for row, column, weight in zip(*(part.tolist() for part in cells), strict=True)
        )

    @cached_property
    def concept_vectors(self) -> csr_array:
        """In GS. A concept's vector is that of its reading."""
        return self.sense_vectors[: len(self.concept_uris)]

    @property
    def oppositions(self) -> list[Opposition]:
        """The proposed oppositions, by URI."""
        return [
            Opposition(self.concept_uris[a], self.concept_uris[b], kind, context, origin)
            for a, b, kind, context, origin in self.opposed
            if origin == "proposed"
        ]

    @cached_property
    def sense_kerns(self) -> csr_array:
        """The senses' vectors, folded into G."""
        return fold(self.sense_vectors, self.general_size)

    @cached_property
    def name_senses(self) -> csr_array:
        return senses_by_name(self.name_terms, self.term_senses, self.headings)

    @cached_property
    def extension(self) -> Extension:
        """What the paper's unfolding needs."""
        return Extension(self.axis_mapping.T.tocsr(), self.tree_vectors)

    def find(self, key: str, language: str) -> int:
        """The row of a term, or -1. A term with no language tag answers to every language."""
        for term in (Term(key, language), Term(key, UNDETERMINED)):
            row = bisect.bisect_left(self.terms, term)
            if row < len(self.terms) and self.terms[row] == term:
                return row
        return -1

    def find_all(self, keys: Iterable[str], language: str) -> np.ndarray:
        """What `find` gives for each of many keys."""
        rows = {
            key: row
            for wanted in (UNDETERMINED, language)
            for row, (key, tag) in enumerate(zip(self.term_keys, self.term_languages, strict=True))
            if tag == wanted
        }
        return np.array([rows.get(key, -1) for key in keys], dtype=np.int64)

    def read_in(self, tag: str) -> str:
        """The language in which text with this tag is read."""
        return read_in(tag, self.language)

    def senses_of(self, term: int) -> np.ndarray:
        return row_entries(self.term_senses, term)[0]

    def term_vectors_in_gs(self, terms: ArrayLike | slice = slice(None)) -> csr_array:
        """Terms' vectors, with the Ext of their senses."""
        senses = as_rows(self.term_senses[terms] @ self.sense_vectors)
        return in_gs(self.term_vectors[terms], normalise(senses[:, self.general_size :]))

    def save(self, folder: Path) -> None:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        save_arrays(folder / _FILE, flattened(Columns(**values)))

    @classmethod
    def load(cls, folder: Path) -> Self:
        values = vars(nested(load_arrays(folder / _FILE)))
        values["opposed"] = [OpposedConcepts(*entry) for entry in values["opposed"]]
        values["coverage"] = {tag: Coverage(*row) for tag, row in values["coverage"].items()}
        return cls(**values)
