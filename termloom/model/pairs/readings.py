"""Words and phrases as weights on the lexicon's terms and senses, in or out of a context."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from termloom.model.general import General
from termloom.model.general.contrasts import Source, nearby_opposites
from termloom.model.pairs.cognates import cognates
from termloom.model.text.analysis import parser_for, read
from termloom.model.text.parsing import Parse, Parser, Part, Word
from vectors.conceptual.learning import GENERAL_COMPONENTS, LEXICAL_COMPONENTS
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.pairwise import dots
from vectors.conceptual.rows import (
    keep_strongest,
    matrix,
    matrix_of,
    probabilities,
    row_numbers,
    row_sizes,
    row_sums,
    select,
)

Rows = TypeVar("Rows", np.ndarray, csr_array)

TAGS = np.array(["", "a", "n", "r", "v"])  # the parts of speech, sorted

_AGREEING = 0.4
_UNLIKELY = 0.15  # of the likeliest sense: below this, a context rules a sense out
_PARTS_OF_SPEECH = {"noun": "n", "verb": "v", "adj": "a", "adjective": "a", "j": "a", "s": "a"}
_PARTS_OF_SPEECH |= {"adv": "r", "adverb": "r", "n": "n", "v": "v", "a": "a", "r": "r"}


@dataclass(frozen=True)
class Readings:
    """A row for each text. That of an unknown text is empty."""

    terms: csr_array  # one term, or the parts of a phrase or of a word that the lexicon lacks
    senses: csr_array  # probabilities
    runs: csr_array  # kernel senses
    vectors: csr_array  # in G
    wordings: csr_array
    negated: np.ndarray  # the text denies what the other fields say: "not happy"
    entries: np.ndarray  # the term that the text is, if it is read in all its senses; else -1

    def __post_init__(self) -> None:
        # Otherwise SciPy would sort them in place, perhaps while another thread reads them.
        for rows in (self.terms, self.senses, self.runs, self.vectors, self.wordings):
            rows.sort_indices()

    def __getitem__(self, rows: np.ndarray) -> "Readings":
        return Readings(**{name: column[rows] for name, column in vars(self).items()})

    def merged(self, others: "Readings", theirs: np.ndarray) -> "Readings":
        """The other rows where `theirs` is true, and these everywhere else."""
        if not theirs.any():
            return self
        columns = vars(self).items()
        return Readings(**{name: _merged(own, vars(others)[name], theirs) for name, own in columns})

    @property
    def known(self) -> np.ndarray:
        return row_sizes(self.terms) > 0


def part_of_speech(tag: str | None) -> str:
    """The tag n, v, a or r, from the usual ways to write it; empty for anything else."""
    return _PARTS_OF_SPEECH.get((tag or "").strip().lower().rstrip("."), "")


def read_terms(general: General, rows: np.ndarray) -> Readings:
    """Terms of the lexicon in all their senses."""
    shape = len(rows), len(general.term_keys)
    return Readings(
        matrix(np.arange(len(rows)), rows, 1, shape),
        general.term_senses[rows],
        general.term_kernel_senses[rows],
        general.term_vectors[rows],
        general.term_wordings[rows],
        np.zeros(len(rows), bool),
        rows,
    )


def read_texts(
    general: General, texts: Sequence[str], language: str, context: str | None = None
) -> Readings:
    """Each text in the senses that its own words and `context` favour."""
    rows = general.term_rows(texts, language)
    unlisted = np.flatnonzero(rows < 0).tolist()
    parser = parser_for(general, language, len(texts) if context else len(unlisted))
    parses = {number: _parse(parser, texts[number]) for number in unlisted}
    readings = read_terms(general, rows[rows >= 0])
    if parses:
        readings = readings.merged(_read_parts(general, list(parses.values())), rows < 0)

    # Words choose each other's senses in a phrase, and a context chooses every word's.
    if context and parser.parse(context).parts:
        for number in np.flatnonzero(rows >= 0).tolist():
            parses[number] = Parse([], [], [Part(Word(int(rows[number]), -1), 1.0)])
    else:
        context = None
        parses = {number: parse for number, parse in parses.items() if len(parse.tokens) > 1}
    if not parses:
        return readings
    return _narrowed(general, readings, _chosen_senses(parser, parses, len(texts), context))


def opposites(general: General, readings: Readings, source: Source) -> csr_array:
    """Readings × terms: their `nearby_opposites`, which the lexicon keeps for its own entries."""
    unlisted = readings.entries < 0
    kept = general.term_opposites[source][readings.entries[~unlisted]]
    if not unlisted.any():
        return kept
    terms, senses, wordings = (
        rows[unlisted] for rows in (readings.terms, readings.senses, readings.wordings)
    )
    return _merged(kept, nearby_opposites(general, source, terms, senses, wordings), unlisted)


def _chosen_senses(
    parser: Parser, parses: dict[int, Parse], count: int, context: str | None
) -> csr_array:
    """Texts × senses by text analysis, for the rows that `parses` names."""
    analysis = read(
        parser,
        [parse._replace(parts=_spoken_parts(parse)[0]) for parse in parses.values()],
        context,
    )
    chosen = probabilities(_likely(analysis.chosen))
    shape = chosen.shape[0], len(parser.general.sense_ids)
    senses = csr_array(
        (chosen.data, analysis.candidates.senses[chosen.indices], chosen.indptr), shape
    )
    texts = np.array(list(parses))[analysis.part_texts]
    return matrix(texts, analysis.part_uses, analysis.part_weights, (count, shape[0])) @ senses


def with_pos(general: General, readings: Readings, pos: np.ndarray) -> Readings:
    """Each reading in its senses of the given part of speech, if it has any."""
    senses = readings.senses
    suits = general.sense_pos[senses.indices] == pos[row_numbers(senses)]
    return _narrowed(general, readings, select(senses, suits))


def _narrowed(general: General, readings: Readings, senses: csr_array) -> Readings:
    """The readings with other weights on their senses. An empty row leaves its reading as it is."""
    senses = probabilities(senses)
    moved = (row_sizes(senses) > 0) & (row_sums(abs(senses - readings.senses)) > 1e-4)
    if not moved.any():
        return readings
    terms, senses = readings.terms[moved], senses[moved]
    senses.eliminate_zeros()
    vectors = compact(senses @ general.sense_vectors, GENERAL_COMPONENTS)
    runs = _agreeing_runs(general, readings.runs[moved], senses, vectors)
    # What is left of the term's own lexical vector is the term itself.
    around = normalise(senses) + 0.4 * normalise(runs)
    wordings = compact(normalise(around @ general.sense_wordings) + 0.1 * terms, LEXICAL_COMPONENTS)
    unlisted = np.full(terms.shape[0], -1)
    narrowed = Readings(terms, senses, runs, vectors, wordings, readings.negated[moved], unlisted)
    return readings[~moved].merged(narrowed, moved)


def _agreeing_runs(
    general: General, runs: csr_array, senses: csr_array, vectors: csr_array
) -> csr_array:
    """The kernel's senses are not the dictionary's: those of a reading's theme and word class."""
    owners, likeliest = row_numbers(runs), keep_strongest(senses, 1).indices
    agreement = dots(general.sense_vectors, runs.indices, vectors, owners)
    tags, usual = general.sense_pos[runs.indices], general.sense_pos[likeliest[owners]]
    return select(runs, (agreement > _AGREEING) & ((tags == usual) | (tags == "")))


def _merged(first: Rows, second: Rows, in_second: np.ndarray) -> Rows:
    """The rows of both in their own order, those of `second` where `in_second` is true."""
    places = np.argsort(np.argsort(in_second, kind="stable"))
    if isinstance(first, np.ndarray):
        return np.concatenate([first, second])[places]
    return sparse.vstack([first, second], format="csr")[places]


def _parse(parser: Parser, text: str) -> Parse:
    """A single word that is no form or derivative of a known one may still have a cognate."""
    parse = parser.parse(text)
    if len(parse.tokens) == 1 != len(parse.parts):
        guesses = cognates(parser.general, parse.tokens[0], parser.language)
        return parse._replace(
            parts=[Part(Word(row, -1), share**4) for row, share in guesses] or parse.parts
        )
    return parse


def _read_parts(general: General, parses: Sequence[Parse]) -> Readings:
    """Inflected words, unknown words and phrases, as the weighted sum of their parts."""
    spoken = [_spoken_parts(parse) for parse in parses]
    entries = [
        (row, part.word.base if part.word.base >= 0 else part.word.written, part.weight)
        for row, (parts, _) in enumerate(spoken)
        for part in parts
    ]
    terms = normalise(matrix_of(entries, (len(parses), len(general.term_keys))))
    return Readings(
        terms,
        probabilities(terms @ general.term_senses),
        terms @ general.term_kernel_senses,
        compact(terms @ general.term_vectors, GENERAL_COMPONENTS),
        compact(terms @ general.term_wordings, LEXICAL_COMPONENTS),
        np.array([negated for _, negated in spoken], bool),
        np.full(len(parses), -1),
    )


def _spoken_parts(parse: Parse) -> tuple[list[Part], bool]:
    """What a text mainly speaks of, and whether it denies it."""
    negated = sum(part.weight if part.negated else -part.weight for part in parse.parts) > 0
    return [part for part in parse.parts if part.negated == negated], negated


def _likely(senses: csr_array) -> csr_array:
    best = row_sums(keep_strongest(senses, 1))
    return select(senses, senses.data >= _UNLIKELY * best[row_numbers(senses)])
