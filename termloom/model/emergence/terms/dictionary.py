"""What the general lexicon says of pairs of words, over all their senses."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Postfix
from scipy.sparse import csr_array

from termloom.model.columns import tabulate
from termloom.model.general import General
from termloom.model.pairs.evidence import Evidence
from termloom.model.pairs.scoring import score_evidence
from termloom.model.text.grammar import grammar
from vectors.conceptual.pairwise import dots
from vectors.conceptual.rows import (
    adjacency,
    by_entry,
    row_numbers,
    select,
    symmetric,
    with_values,
)

# Each bond between two words is a choice of paths from a sense of one to a sense of the other.
BONDS: dict[str, list[tuple[str, ...]]] = {
    "synset": [()],
    "derived": [("derived",), ("pertains",)],
    "similar": [("similar",), ("also",)],
    "hypernym": [("hypernym",), ("instance",), ("hypernym", "hypernym")],
    "antonym": [("antonym",)],
    "indirect_antonym": [("similar", "antonym"), ("similar", "antonym", "similar")],
    "derived_antonym": [("derived", "antonym", "derived"), ("pertains", "antonym")],
    "inherited_antonym": [("hypernym", "antonym"), ("derived", "antonym")],
}
SYNONYM_BONDS = ["synset", "derived"]
ANTONYM_BONDS = ["antonym", "indirect_antonym", "derived_antonym"]
UNKNOWN = -1.0  # the value of a measure that does not apply

_LIVING = ("noun.plant", "noun.animal")
_SHORTEST_STEM = 4
_LONGEST_AFFIX = 6
_FEWEST_EXAMPLES = 3


class Scores(NamedTuple):
    synonymy: np.ndarray
    antonymy: np.ndarray


class Reversal(NamedTuple):
    """A word with its prefix turned round."""

    word: str
    old: str
    new: str

    @property
    def negates(self) -> bool:
        return not (self.old and self.new)


def spread_out(known: dict[str, np.ndarray], rows: np.ndarray) -> dict[str, np.ndarray]:
    """Measures of the pairs for which `rows` is true, as measures of them all."""
    measures = {name: np.full(rows.size, UNKNOWN, dtype=np.float32) for name in known}
    for name, values in known.items():
        measures[name][rows] = values
    return measures


def rows_of(matrix: csr_array, rows: np.ndarray) -> csr_array:
    """Rows of a matrix, where -1 stands for an empty one."""
    given = rows >= 0
    chosen = matrix[rows[given]]
    pointers = chosen.indptr[np.r_[0, np.cumsum(given)]]
    return csr_array((chosen.data, chosen.indices, pointers), shape=(rows.size, matrix.shape[1]))


class Dictionary:
    def __init__(self, general: General, language: str) -> None:
        self.general = general
        self.language = language

    def senses(self, terms: np.ndarray) -> csr_array:
        """Terms × dictionary senses: the square root of each sense's share of the term's use."""
        shares = rows_of(self.general.term_senses, terms)
        return select(shares, ~self.general.sense_is_kernel[shares.indices]).sqrt()

    def reach(self, senses: csr_array, bond: str) -> csr_array:
        """The senses at the far end of a bond."""
        reached = csr_array(senses.shape, dtype=senses.dtype)
        for path in BONDS[bond]:
            step = senses
            for kind in path:
                if kind not in self.general.relations:
                    break
                step = step @ self.general.relation(kind)
            else:
                reached = reached.maximum(step)
        return reached

    def compare(self, x: np.ndarray, y: np.ndarray) -> dict[str, np.ndarray]:
        """All that the lexicon says of pairs of terms; UNKNOWN unless they are two of its own."""
        both = (x >= 0) & (y >= 0) & (x != y)
        first, second, places = self._distinct(x[both], y[both])
        known = self._bonds(first, second)
        known |= self.scores(first, second)._asdict()
        ends = zip(first.tolist(), second.tolist(), strict=True)
        known["stated_antonym"] = np.array([b in self.antonyms.get(a, ()) for a, b in ends])
        return spread_out({name: values[places] for name, values in known.items()}, both)

    def scores(self, a: np.ndarray, b: np.ndarray) -> Scores:
        """The general synonymy and antonymy of pairs of terms.

        Single precision hides the rounding by which a score depends on the others in its batch.
        """
        if not len(a):
            return Scores(np.zeros(0), np.zeros(0))
        first, second, places = self._distinct(a, b)
        scores = score_evidence(Evidence.of_terms(self.general, first, second), self.language)
        return Scores(*scores.astype(np.float32)[:, places])

    def _distinct(self, a: np.ndarray, b: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each pair once, whatever its order, and where the given pairs are among those."""
        size = len(self.general.term_keys)
        codes = np.minimum(a, b).astype(np.int64) * size + np.maximum(a, b)
        distinct, places = np.unique(codes, return_inverse=True)
        return distinct // size, distinct % size, places

    def is_name(self, term: int) -> bool:
        """Whether the dictionary writes a term with a capital."""
        return term >= 0 and self.general.term_texts[term][0].isupper()

    def are_names(self, terms: np.ndarray) -> np.ndarray:
        return tabulate(bool, map(cache(self.is_name), terms.tolist()))

    def are_species(self, terms: np.ndarray, senses: np.ndarray) -> np.ndarray:
        """Whether each use is the compound name of a plant or an animal, such as "black pine"."""
        general = self.general
        uses = list(zip(terms.tolist(), senses.tolist(), strict=True))
        species = {
            (term, sense)
            for term, sense in set(uses)
            if sense >= 0
            and general.sense_domains[sense] in _LIVING
            and " " in general.term_keys[term]
        }
        return np.array([use in species for use in uses], dtype=bool)

    def _bonds(self, a: np.ndarray, b: np.ndarray) -> dict[str, np.ndarray]:
        """The strength of each bond between pairs of terms, from 0 to 1.

        It is Σ √(P(s|a) · P(t|b)) over the senses s and t that the bond joins. For a shared synset
        that is Bhattacharyya's coefficient: 1 only if the two words always mean the same.
        """
        terms, places = np.unique(np.concatenate([a, b]), return_inverse=True)
        first, second = places[: len(a)], places[len(a) :]
        senses = self.senses(terms)
        strengths = {}
        for bond in BONDS:
            reached = self.reach(senses, bond)
            both_ways = dots(reached, first, senses, second), dots(reached, second, senses, first)
            strengths[bond] = np.minimum(np.maximum(*both_ways), 1)
        parents = (senses @ self.general.relation("hypernym")).minimum(1)
        strengths["cohyponym"] = np.minimum(dots(parents, first, parents, second), 1)
        # Two words of one synset share its parent and its derivatives, which says nothing more.
        for bond in ("cohyponym", "derived"):
            strengths[bond] = np.maximum(strengths[bond] - strengths["synset"], 0)
        runs = rows_of(self.general.term_kernel_senses, terms).sqrt()
        strengths["kernel"] = dots(runs, first, runs, second)
        return strengths

    def partners(self, terms: np.ndarray, bonds: list[str]) -> csr_array:
        """Terms × terms of the language: the words at the far end of any of these bonds."""
        senses = self.senses(terms)
        reached = csr_array(senses.shape, dtype=senses.dtype)
        for bond in bonds:
            reached = reached.maximum(self.reach(senses, bond))
        return by_entry(reached) @ self.terms(reached.indices)

    def terms(self, senses: np.ndarray) -> csr_array:
        """Some senses × their terms in the language: the transpose of `senses`."""
        general, span = self.general, self.general.span(self.language)
        words = general.sense_words[senses]
        words = select(words, (words.indices >= span.start) & (words.indices < span.stop))
        if not words.nnz:
            return words.astype(np.float32)
        shares = general.term_senses[words.indices, senses[row_numbers(words)]]
        return select(with_values(words, np.sqrt(shares)), shares > 0)

    @cached_property
    def antonyms(self) -> dict[int, set[int]]:
        """The terms that the dictionary opposes to each term, word to word."""
        opposed = defaultdict(set)
        for a, b in self.general.antonyms[:, [0, 2]].tolist():
            opposed[a].add(b)
            opposed[b].add(a)
        return dict(opposed)

    @cached_property
    def opposed_axes(self) -> csr_array:
        """Axes × axes: the general concepts that are opposed."""
        pairs = [entry.ends for entry in self.general.opposed_axes]
        return symmetric(adjacency(pairs, len(self.general.axes)))

    @cached_property
    def prefixes(self) -> dict[str, dict[str, int]]:
        """Opposed prefixes, with how many of the dictionary's antonyms differ by just those.

        They are learned from the lexicon (in-/ex-, over-/under-, micro-/macro-). The empty prefix
        is opposed to the negative ones.
        """
        keys = self.general.term_keys
        counts: Counter[tuple[str, str]] = Counter()
        for a, b in {(a, b) for a, b in self.general.antonyms[:, [0, 2]].tolist()}:
            x, y = keys[a], keys[b]
            stem = Postfix.similarity(x, y)
            if stem >= _SHORTEST_STEM and x.isalpha() and y.isalpha():
                counts[min(x[:-stem], y[:-stem]), max(x[:-stem], y[:-stem])] += 1
        negative = grammar(self.language).negative_prefixes
        opposed: dict[str, dict[str, int]] = defaultdict(dict)
        for prefix in negative:
            counts["", prefix] = max(counts["", prefix], _FEWEST_EXAMPLES)
        for (x, y), count in sorted(counts.items()):
            if count >= _FEWEST_EXAMPLES and (x or y in negative):
                opposed[x][y] = opposed[y][x] = count
        return dict(opposed)

    def reversals(self, word: str) -> Iterator[Reversal]:
        """The prefixes are the shortest that differ, so micro-/macro- appear as mi-/ma-."""
        for size in range(min(_LONGEST_AFFIX, len(word) - _SHORTEST_STEM) + 1):
            for other in self.prefixes.get(word[:size], ()):
                yield Reversal(other + word[size:], word[:size], other)

    def reversal(self, x: str, y: str) -> Reversal | None:
        """The turn of a prefix that makes one word of the other, if there is one."""
        if x[-_SHORTEST_STEM:] != y[-_SHORTEST_STEM:]:
            return None
        return next((found for found in self.reversals(x) if found.word == y), None)
