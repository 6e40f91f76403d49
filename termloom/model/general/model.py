"""The learned general lexicon, and how to look things up in it."""

import bisect
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from itertools import count, repeat
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from loaders.records import (
    UNDETERMINED,
    Opposition,
    OppositionKind,
    Origin,
    SenseId,
    Term,
    base_language,
    term_key,
)
from termloom.model.arrays import Strings, Table, load_arrays, save_arrays
from termloom.model.text.words import base_forms
from vectors.conceptual.antonymy import ANY_CONTEXT, AntonymLists, Entry
from vectors.conceptual.rows import row_entries

_FILE = "general.arrays"
_GROUPS = ("relations", "contrasts", "term_opposites")  # the fields that hold several matrices
# For fewer words than this, bisecting the keys on disk is quicker than indexing them in memory.
_WORTH_INDEXING = 4000


class Opposed(NamedTuple):
    """Two opposed axes or terms, with a < b. `context` may be a row of `opposition_contexts`."""

    a: int
    b: int
    kind: OppositionKind
    context: int
    origin: Origin

    @property
    def ends(self) -> tuple[int, int]:
        return self.a, self.b


@dataclass(eq=False)
class General:
    """Tables whose rows are concepts, axes, senses or terms.

    Terms are sorted by language and key, senses by source and id, concepts and axes by URI.
    Vectors are rows of unit length; the row of something that nothing defines is empty.
    """

    name: str
    axes: Strings  # the URIs of the leaves
    axis_labels: Strings
    axis_concepts: np.ndarray  # each axis's row among the concepts
    concept_uris: Strings
    concept_labels: Strings
    concept_broader: csr_array  # child × parent
    concept_vectors: csr_array

    sources: list[str]  # the lexicons' names
    sense_sources: Strings
    sense_ids: Strings
    sense_pos: np.ndarray  # "n", "v", "a", "r" or ""
    sense_domains: Strings
    sense_domain_numbers: np.ndarray
    definitions: Strings
    sense_is_kernel: np.ndarray
    sense_frequency: np.ndarray  # the tagged counts of its words
    sense_vectors: csr_array
    sense_wordings: csr_array  # lexical vectors, whose axes are terms: the words around a sense
    sense_concepts: csr_array  # senses × the concepts that they evoke
    sense_ancestors: csr_array  # senses × themselves and their hypernyms; the specific weigh most
    sense_words: csr_array  # senses × terms of any language: the sense's rank among the term's
    definition_terms: csr_array  # senses × terms: weights that fall with position and frequency
    relations: dict[str, csr_array]  # by kind, subject × object; use `relation`
    antonyms: np.ndarray  # what dictionaries state, a row each: term, sense, term, sense

    languages: dict[str, list[int]]  # the first row of its terms, and the row after the last
    term_keys: Strings
    term_texts: Strings
    term_pos: np.ndarray  # the commonest
    term_frequency: np.ndarray
    term_idf: np.ndarray  # among the definitions of its language
    term_vectors: csr_array
    term_wordings: csr_array
    # Terms × senses, each row summing to 1: a term's dictionary senses, or else its kernel senses.
    term_senses: csr_array
    term_kernel_senses: csr_array

    axis_contrasts: csr_array  # axes × axes that affixes and definitions show to be opposed
    opposition_contexts: csr_array
    translated: list[str] = field(default_factory=list)  # languages that only borrow senses
    axis_oppositions: list[Any] = field(default_factory=list)  # use `opposed_axes`
    term_oppositions: list[Any] = field(default_factory=list)  # the user's; use `opposed_terms`
    # Symmetric terms × terms, by source: "stated", "negation" (an affix) and "definition".
    contrasts: dict[str, csr_array] = field(default_factory=dict)
    # Terms × terms, "stated" and "emergent": the `nearby_opposites` of each term in all its senses.
    term_opposites: dict[str, csr_array] = field(default_factory=dict)

    def save(self, folder: Path) -> None:
        values = {entry.name: getattr(self, entry.name) for entry in fields(self)}
        for group in _GROUPS:
            values |= {f"{group}.{name}": value for name, value in values.pop(group).items()}
        save_arrays(Path(folder) / _FILE, values)

    @classmethod
    def load(cls, folder: Path) -> "General":
        values: dict[str, Any] = {group: {} for group in _GROUPS}
        for name, value in load_arrays(Path(folder) / _FILE).items():
            group, _, member = name.partition(".")
            values[group] = values[group] | {member: value} if member else value
        return cls(**values)

    @cached_property
    def senses(self) -> Sequence[SenseId]:
        return Table(SenseId, self.sense_sources, self.sense_ids)

    @cached_property
    def terms(self) -> Sequence[Term]:
        languages: list[str] = []
        for language, (start, stop) in self.languages.items():
            languages += [language] * (stop - start)
        return Table(Term, self.term_keys, languages)

    @cached_property
    def axis_vectors(self) -> csr_array:
        return self.concept_vectors[self.axis_concepts]

    @cached_property
    def opposed_axes(self) -> list[Opposed]:
        return [Opposed(*entry) for entry in self.axis_oppositions]

    @cached_property
    def opposed_terms(self) -> list[Opposed]:
        return [Opposed(*entry) for entry in self.term_oppositions]

    @property
    def oppositions(self) -> list[Opposition]:
        """The proposed oppositions between general concepts."""
        return [
            Opposition(self.axes[a], self.axes[b], kind, "", "proposed")
            for a, b, kind, _, origin in self.opposed_axes
            if origin == "proposed"
        ]

    @cached_property
    def antonym_lists(self) -> AntonymLists:
        """The paper's antonym lists over G, stated and proposed."""
        entries = [
            Entry(concept, opposite, kind, context)
            for a, b, kind, context, _ in self.opposed_axes
            for concept, opposite in ((a, b), (b, a))
        ]
        bound = any(entry.context != ANY_CONTEXT for entry in entries)
        return AntonymLists(self.axis_vectors, entries, self.opposition_contexts if bound else None)

    def relation(self, kind: str) -> csr_array:
        """Senses × senses. Symmetric kinds are filled both ways; "hyponym" inverts "hypernym"."""
        return self.relations.get(kind, self._unrelated)

    def span(self, language: str) -> slice:
        """The rows of a base language's terms."""
        return slice(*self.languages.get(language, (0, 0)))

    def index(self, language: str) -> dict[str, int]:
        """The row of every key of a language. Building it takes some 40 ms, once."""
        if language not in self._indexes:
            span = self.span(language)
            self._indexes[language] = dict(zip(self.term_keys[span], count(span.start)))
        return self._indexes[language]

    def key_row(self, key: str, language: str) -> int:
        """The row of exactly this key in this base language, or -1."""
        if self._is_indexed(language):
            return self._indexes[language].get(key, -1)
        return self.term_keys.find(key, *self.languages.get(language, (0, 0)))

    def has_prefix(self, prefix: str, language: str) -> bool:
        """Whether some key of this base language starts with `prefix`."""
        start, stop = self.languages.get(language, (0, 0))
        keys = self.term_keys.decoded if self._is_indexed(language) else self.term_keys
        row = bisect.bisect_left(keys, prefix, start, stop)
        return row < stop and keys[row].startswith(prefix)

    def term_row(self, text: str, language: str, inflected: bool = False) -> int:
        """The row of a term as someone typed it, or -1. With `inflected`, also of its lemma."""
        language = base_language(language)
        key = term_key(text).replace("’", "'")
        for form in base_forms(key, language) if inflected else (key,):
            if (row := self.key_row(form, language)) >= 0:
                return row
            for spelling in _other_spellings(form):
                if spelling != form and (row := self.key_row(spelling, language)) >= 0:
                    return row
        return self.key_row(key, UNDETERMINED)

    def term_rows(self, texts: Sequence[str], language: str, inflected: bool = False) -> np.ndarray:
        language = base_language(language)
        index = self.index(language) if len(texts) >= _WORTH_INDEXING else {}
        rows = np.fromiter(map(index.get, texts, repeat(-1)), np.int32, len(texts))
        missed = np.flatnonzero(rows < 0)
        search = cache(lambda text: self.term_row(text, language, inflected))
        rows[missed] = [search(texts[place]) for place in missed.tolist()]
        return rows

    def sense_row(self, sense: SenseId) -> int:
        row = bisect.bisect_left(self.senses, sense)
        return row if row < len(self.senses) and self.senses[row] == sense else -1

    def senses_of(self, term: int) -> np.ndarray:
        """A term's senses, likeliest first."""
        senses, weights = row_entries(self.term_senses, term)
        return senses[np.argsort(-weights, kind="stable")]

    def words_of(self, sense: int, language: str) -> np.ndarray:
        """A sense's terms in one language, first those that usually mean it."""
        terms, ranks = row_entries(self.sense_words, sense)
        span = self.span(base_language(language))
        terms = terms[np.argsort(ranks, kind="stable")]
        return terms[(terms >= span.start) & (terms < span.stop)]

    def _is_indexed(self, language: str) -> bool:
        """Whether to use the index for one more search, as many have been made without it."""
        if language not in self._indexes:
            self._searches[language] += 1
            if self._searches[language] < _WORTH_INDEXING:
                return False
            self.index(language)
        return True

    @cached_property
    def _searches(self) -> Counter[str]:
        return Counter()

    @cached_property
    def _unrelated(self) -> csr_array:
        return csr_array((len(self.sense_ids),) * 2, dtype=np.float32)

    @cached_property
    def _indexes(self) -> dict[str, dict[str, int]]:
        return {}


def _other_spellings(key: str) -> tuple[str, ...]:
    """A key in the other case, as an open, hyphenated or closed compound, and with ligatures."""
    joints = key.replace("-", " "), key.replace(" ", "-"), key.replace("-", "")
    ligatures = key.replace("oe", "œ"), key.replace("œ", "oe")
    return key.lower(), term_key(key.upper()), *joints, *ligatures
