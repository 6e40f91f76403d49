"""Readings: words and phrases as weights on the lexicon's terms and senses."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from termloom.model.general import General
from termloom.model.general.contrasts import Source, nearby_opposites
from vectors.conceptual.learning import GENERAL_COMPONENTS, LEXICAL_COMPONENTS
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.pairwise import dots
from vectors.conceptual.rows import (
    canonical,
    keep_strongest,
    probabilities,
    row_numbers,
    row_sizes,
    row_sums,
    select,
)

TAGS = np.array(["", "n", "v", "a", "r"])  # the parts of speech; a tie goes to the first

_AGREEING = 0.4
_PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adjective": "a", "j": "a", "s": "a"}
_PARTS_OF_SPEECH |= {"adv": "r", "adverb": "r", "n": "n", "v": "v", "a": "a", "r": "r"}


class Profiles(NamedTuple):
    """A row for each reading. Those of an unknown text are empty."""

    terms: csr_array  # one term, or the parts of a phrase or of a word that the lexicon lacks
    senses: csr_array  # probabilities
    runs: csr_array  # kernel senses
    vectors: csr_array  # in G
    wordings: csr_array
    negated: np.ndarray  # the text denies what the other fields say: "not happy"


@dataclass(frozen=True, eq=False)
class Readings:
    """Texts as they are read. Each of their `Profiles` is gathered when it is first needed.

    The lexicon has the profiles of its terms in all their senses, and these readings are numbered
    as the terms are. Any other reading is `made`, and its number comes after the last term's.
    """

    general: General
    numbers: np.ndarray
    made: tuple[Profiles, ...] = ()

    def __getitem__(self, rows: np.ndarray) -> "Readings":
        return Readings(self.general, self.numbers[rows], self.made)

    def replaced(self, rows: np.ndarray, profiles: Profiles) -> "Readings":
        """The same, with newly made profiles in some rows."""
        first = len(self.general.term_keys) + sum(len(made.negated) for made in self.made)
        numbers = self.numbers.copy()
        numbers[rows] = first + np.arange(len(rows))
        return Readings(self.general, numbers, (*self.made, profiles))

    @cached_property
    def terms(self) -> csr_array:
        count, size = len(self._entries), len(self.general.term_keys)
        parts = np.ones(count, np.float32), self._entries, np.arange(count + 1, dtype=np.int32)
        return self._with_made(csr_array(parts, shape=(count, size)), "terms")

    @cached_property
    def senses(self) -> csr_array:
        return self._with_made(self.general.term_senses[self._entries], "senses")

    @cached_property
    def runs(self) -> csr_array:
        return self._with_made(self.general.term_kernel_senses[self._entries], "runs")

    @cached_property
    def vectors(self) -> csr_array:
        return self._with_made(self.general.term_vectors[self._entries], "vectors")

    @cached_property
    def wordings(self) -> csr_array:
        return self._with_made(self.general.term_wordings[self._entries], "wordings")

    @cached_property
    def negated(self) -> np.ndarray:
        of_terms = np.zeros(len(self.general.term_keys), bool)
        return np.concatenate([of_terms, *(made.negated for made in self.made)])[self.numbers]

    @property
    def known(self) -> np.ndarray:
        return row_sizes(self.terms) > 0

    def opposites(self, source: Source) -> csr_array:
        """Readings × terms: their `nearby_opposites`."""
        of_entries = self.general.term_opposites[source][self._entries]
        if not self._is_made.any():
            return of_entries
        profiles = (rows[self._is_made] for rows in (self.terms, self.senses, self.wordings))
        return self._in_order(of_entries, nearby_opposites(self.general, source, *profiles))

    @cached_property
    def _is_made(self) -> np.ndarray:
        return self.numbers >= len(self.general.term_keys)

    @cached_property
    def _entries(self) -> np.ndarray:
        return self.numbers[~self._is_made].astype(np.int32)

    def _with_made(self, of_entries: csr_array, field: str) -> csr_array:
        if not self._is_made.any():
            return of_entries
        made = sparse.vstack([getattr(made, field) for made in self.made], format="csr")
        rows = self.numbers[self._is_made] - len(self.general.term_keys)
        # Otherwise SciPy would sort the columns in place, perhaps while another thread reads them.
        return self._in_order(of_entries, canonical(made[rows]))

    def _in_order(self, of_entries: csr_array, of_made: csr_array) -> csr_array:
        stacked = sparse.vstack([of_entries, of_made], format="csr")
        if self._is_made[len(self._entries) :].all():
            return stacked
        return stacked[np.argsort(np.argsort(self._is_made, kind="stable"))]


def part_of_speech(tag: str | None) -> str:
    """The tag n, v, a or r, from the usual ways to write it; empty for anything else."""
    return _PARTS_OF_SPEECH.get((tag or "").strip().lower().rstrip("."), "")


def tag_numbers(tags: np.ndarray) -> np.ndarray:
    """Each tag's place in `TAGS`."""
    return (tags[:, None] == TAGS).argmax(axis=1)


def pos_shares(general: General, senses: csr_array) -> np.ndarray:
    """Rows × `TAGS`: the weights of some senses, summed by part of speech."""
    own = general.sense_pos[senses.indices]
    return np.column_stack([row_sums(senses, senses.data * (own == tag)) for tag in TAGS])


def with_pos(readings: Readings, pos: np.ndarray) -> Readings:
    """Each reading in its senses of the given part of speech, if it has any."""
    senses = readings.senses
    suits = readings.general.sense_pos[senses.indices] == pos[row_numbers(senses)]
    return narrowed(readings, select(senses, suits))


def narrowed(readings: Readings, senses: csr_array) -> Readings:
    """The readings with other weights on their senses. An empty row leaves its reading as it is."""
    general, senses = readings.general, probabilities(senses)
    changes = row_sums(abs(senses - readings.senses))
    moved = np.flatnonzero((row_sizes(senses) > 0) & (changes > 1e-4))
    if not moved.size:
        return readings
    before, senses = readings[moved], senses[moved]
    senses.eliminate_zeros()
    vectors = compact(senses @ general.sense_vectors, GENERAL_COMPONENTS)
    runs = _agreeing_runs(general, before.runs, senses, vectors)
    # What is left of the term's own lexical vector is the term itself.
    around = (normalise(senses) + 0.4 * normalise(runs)) @ general.sense_wordings
    wordings = compact(normalise(around) + 0.1 * before.terms, LEXICAL_COMPONENTS)
    profiles = Profiles(before.terms, senses, runs, vectors, wordings, before.negated)
    return readings.replaced(moved, profiles)


def _agreeing_runs(
    general: General, runs: csr_array, senses: csr_array, vectors: csr_array
) -> csr_array:
    """The kernel's senses are not the dictionary's: those of a reading's theme and word class."""
    owners, likeliest = row_numbers(runs), keep_strongest(senses, 1).indices
    agreement = dots(general.sense_vectors, runs.indices, vectors, owners)
    tags, usual = general.sense_pos[runs.indices], general.sense_pos[likeliest[owners]]
    return select(runs, (agreement > _AGREEING) & ((tags == usual) | (tags == "")))
