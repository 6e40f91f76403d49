"""The spaces in which terms are compared: G, a speciality's GS, and that of all specialities."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack, vstack

from loaders.records import GENERAL_SPACE, UNDETERMINED, base_language, term_key
from termloom.model.general.model import General
from termloom.model.speciality.analysis import analyse_in
from termloom.model.speciality.learned import EXTENSION_SHARE, Speciality
from termloom.model.text.analysis import analyse
from vectors.conceptual.antonymy import ANY_CONTEXT, AntonymLists, Entry
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import (
    adjacency,
    keep_strongest,
    or_else,
    row_range,
    scale_rows,
    select,
)
from vectors.conceptual.spaces import fold, inverse_unfold, join, unfold

# In the joint space, what a speciality that does not know a text counts for against one that does.
_STRANGER = 0.2


class Lexicon(NamedTuple):
    """The terms of one language that a space holds: their rows in its model, and their vectors."""

    rows: np.ndarray
    vectors: csr_array


class Space(ABC):
    """Columns are G's axes, then each speciality's concepts."""

    def __init__(self, name: str, general: General, specialities: Sequence[Speciality]) -> None:
        self.name, self.general, self.specialities = name, general, specialities
        self._offsets = np.cumsum([len(general.axes), *(len(s.axes) for s in specialities)])

    @abstractmethod
    def vectors(self, texts: Sequence[str], language: str, context: str | None = None) -> csr_array:
        """A unit row for each term, phrase or sentence; a null one if the space cannot read it."""

    def label(self, column: int) -> str:
        """The concept of a column. Only a speciality's are prefixed with their thesaurus."""
        block = int(np.searchsorted(self._offsets, column, side="right"))
        if block == 0:
            return self.general.axis_labels[column]
        speciality = self.specialities[block - 1]
        return f"{speciality.name}:{speciality.concept_labels[column - self._offsets[block - 1]]}"

    def strongest(self, vector: csr_array, count: int, least: float = 0.0) -> list[str]:
        """The labels of one vector's largest components above `least`, the largest first."""
        vector = keep_strongest(vector, count)
        order = np.argsort(-vector.data, kind="stable")
        return [self.label(int(vector.indices[i])) for i in order if vector.data[i] > least]

    def antonym_lists(self, language: str) -> AntonymLists:
        """G's lists and the specialities', over this space's axes."""
        general = self.general.antonym_lists
        if not self.specialities:
            return general
        size, width = self._offsets[0], self._offsets[-1]
        concepts = [_placed(general.concept_vectors, size, size, width)]
        contexts = [_placed(self.general.opposition_contexts, size, size, width)]
        entries = list(general.entries)
        texts: list[str] = []
        for speciality, offset in zip(self.specialities, self._offsets.tolist(), strict=False):
            concepts.append(_placed(speciality.concept_vectors, size, offset, width))
            for a, b, kind, context, _ in speciality.opposed:
                row = contexts[0].shape[0] + len(texts) if context else ANY_CONTEXT
                if context:
                    concept = speciality.concept_uris.find(context)
                    texts.append(speciality.concept_labels[concept] if concept >= 0 else context)
                entries += [Entry(offset + x, offset + y, kind, row) for x, y in ((a, b), (b, a))]
        if texts:
            contexts.append(self.vectors(texts, language))
        return AntonymLists(vstack(concepts, format="csr"), entries, vstack(contexts, format="csr"))


class StoredSpace(Space):
    """A space that has a lexicon of its own."""

    @abstractmethod
    def lexicon(self, language: str) -> Lexicon: ...

    @abstractmethod
    def text(self, row: int) -> str:
        """A term of the lexicon, as written."""

    @abstractmethod
    def row(self, text: str, language: str) -> int:
        """A term's row, or -1."""


class GeneralSpace(StoredSpace):
    def __init__(self, general: General) -> None:
        super().__init__(GENERAL_SPACE, general, [])

    def vectors(self, texts: Sequence[str], language: str, context: str | None = None) -> csr_array:
        return analyse(self.general, texts, language, context)

    def lexicon(self, language: str) -> Lexicon:
        span = self.general.span(base_language(language))
        vectors = row_range(self.general.term_vectors, span)
        return Lexicon(np.arange(span.start, span.stop), vectors)

    def text(self, row: int) -> str:
        return self.general.term_texts[row]

    def row(self, text: str, language: str) -> int:
        return self.general.term_row(text, language)


class InferredSpace(GeneralSpace):
    """G, with one more word: its vector was inferred from its neighbours in a corpus."""

    def __init__(self, general: General, word: str, axes: list[int], weights: list[float]) -> None:
        super().__init__(general)
        self._word = word
        self._vector = compact(csr_array((weights, axes, [0, len(axes)]), (1, len(general.axes))))

    def vectors(self, texts: Sequence[str], language: str, context: str | None = None) -> csr_array:
        own = list(texts) == [self._word]
        return self._vector if own else super().vectors(texts, language, context)


class SpecialitySpace(StoredSpace):
    def __init__(self, general: General, speciality: Speciality) -> None:
        super().__init__(speciality.name, general, [speciality])
        self.speciality = speciality

    def vectors(self, texts: Sequence[str], language: str, context: str | None = None) -> csr_array:
        return analyse_in(self.general, self.speciality, texts, language, context).vectors

    def lexicon(self, language: str) -> Lexicon:
        """The terms that name a subject or a glossary's sense: no headings, and nothing retired."""
        speciality = self.speciality
        subjects = np.ones(len(speciality.senses), dtype=np.float32)
        subjects[: speciality.headings.size] = ~speciality.headings
        wanted = np.isin(self._languages, [base_language(language), UNDETERMINED])
        rows = np.flatnonzero(wanted & (speciality.term_senses @ subjects > 0))
        return Lexicon(rows, speciality.term_vectors_in_gs(rows))

    def text(self, row: int) -> str:
        return self.speciality.term_texts[row]

    def row(self, text: str, language: str) -> int:
        return self.speciality.find(term_key(text), base_language(language))

    @cached_property
    def _languages(self) -> np.ndarray:
        return np.array([term.language for term in self.speciality.terms], dtype=str)


class JointSpace(Space):
    """[Kern | Ext₁ | … | Extₙ]. The specialities that know a text have most say in its vector."""

    def __init__(self, general: General, specialities: Sequence[Speciality]) -> None:
        super().__init__("all", general, specialities)

    def vectors(self, texts: Sequence[str], language: str, context: str | None = None) -> csr_array:
        size = len(self.general.axes)
        kern = analyse(self.general, texts, language, context) * _STRANGER
        extensions = []
        for speciality in self.specialities:
            vectors, membership = analyse_in(self.general, speciality, texts, language, context)
            kern = kern + scale_rows(fold(vectors, size), membership)
            extensions.append(scale_rows(normalise(vectors[:, size:]), membership + _STRANGER))
        together = [hstack(extensions, format="csr")] if extensions else []
        return join(compact(kern), together, EXTENSION_SHARE)


class LiteralSpace(Space):
    """GS exactly as the paper builds it, for one speciality or several.

    A preferred label is the inverse unfolding of its concept; any other text is unfolded from G.
    """

    def vectors(self, texts: Sequence[str], language: str, context: str | None = None) -> csr_array:
        extensions = [speciality.extension for speciality in self.specialities]
        vectors = unfold(analyse(self.general, texts, language, context), extensions)
        concepts = csr_array(vectors.shape)
        for own, speciality in enumerate(self.specialities):
            terms = [speciality.find(term_key(text), base_language(language)) for text in texts]
            found = [(number, term) for number, term in enumerate(terms) if term >= 0]
            senses = adjacency(found, (len(texts), len(speciality.terms))) @ speciality.term_senses
            named = select(senses, senses.data == 1)[:, : len(speciality.axes)]
            in_s = normalise(named @ speciality.tree_vectors)
            concepts += inverse_unfold(in_s, self.general.axis_vectors, extensions, own)
        return or_else(normalise(concepts), vectors)


def _placed(vectors: csr_array, size: int, offset: int, width: int) -> csr_array:
    """Vectors of G or of one GS in a wider space, their Ext starting at column `offset`."""
    columns = np.where(vectors.indices < size, vectors.indices, vectors.indices + offset - size)
    return csr_array((vectors.data, columns, vectors.indptr), shape=(vectors.shape[0], width))
