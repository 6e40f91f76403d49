"""From words and phrases as people write them to readings, in or out of a context."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from termloom.model.general import General
from termloom.model.pairs.cognates import cognates
from termloom.model.pairs.readings import Profiles, Readings, narrowed
from termloom.model.text.analysis import read
from termloom.model.text.parsing import Parse, Parser, Part, Word
from vectors.conceptual.learning import GENERAL_COMPONENTS, LEXICAL_COMPONENTS
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import (
    keep_strongest,
    matrix,
    matrix_of,
    probabilities,
    row_numbers,
    row_sums,
    select,
)

_UNLIKELY = 0.15  # of the likeliest sense: below this, a context rules a sense out


class _Gist(NamedTuple):
    """What a text mainly speaks of, and whether it denies it."""

    parts: list[Part]
    negated: bool


def read_texts(
    general: General, texts: Sequence[str], language: str, context: str | None = None
) -> Readings:
    """Each text in the senses that its own words and `context` favour.

    A text that comes several times is read once.
    """
    numbers = general.term_rows(texts, language)
    unlisted: dict[str, int] = {}
    for place in np.flatnonzero(numbers < 0).tolist():
        numbers[place] = unlisted.setdefault(texts[place], len(general.term_keys) + len(unlisted))
    numbers, places = np.unique(numbers, return_inverse=True)
    listed = len(numbers) - len(unlisted)

    parser = Parser(general, language)
    parses = dict(enumerate((_parse(parser, text) for text in unlisted), listed))
    made = (_summed_parts(general, list(parses.values())),) if parses else ()
    readings = Readings(general, numbers, made)

    # Words choose each other's senses in a phrase, and a context chooses every word's.
    if context and parser.parse(context).parts:
        for row, term in enumerate(numbers[:listed].tolist()):
            parses[row] = Parse([], [], [Part(Word(term, -1), 1.0)])
    else:
        context = None
        parses = {row: parse for row, parse in parses.items() if len(parse.tokens) > 1}
    if parses:
        readings = narrowed(readings, _chosen_senses(parser, parses, len(numbers), context))
    return readings[places]


def _parse(parser: Parser, text: str) -> Parse:
    """A single word that is no form or derivative of a known one may still have a cognate."""
    parse = parser.parse(text)
    if len(parse.tokens) == 1 and len(parse.parts) != 1:
        guesses = cognates(parser.general, parse.tokens[0], parser.language)
        return parse._replace(
            parts=[Part(Word(row, -1), share**4) for row, share in guesses] or parse.parts
        )
    return parse


def _summed_parts(general: General, parses: Sequence[Parse]) -> Profiles:
    """Inflected words, unknown words and phrases, as the weighted sum of their parts."""
    gists = [_gist(parse) for parse in parses]
    entries = [
        (row, part.word.base if part.word.base >= 0 else part.word.written, part.weight)
        for row, gist in enumerate(gists)
        for part in gist.parts
    ]
    terms = normalise(matrix_of(entries, (len(parses), len(general.term_keys))))
    return Profiles(
        terms,
        probabilities(terms @ general.term_senses),
        terms @ general.term_kernel_senses,
        compact(terms @ general.term_vectors, GENERAL_COMPONENTS),
        compact(terms @ general.term_wordings, LEXICAL_COMPONENTS),
        np.array([gist.negated for gist in gists], bool),
    )


def _gist(parse: Parse) -> _Gist:
    negated = sum(part.weight if part.negated else -part.weight for part in parse.parts) > 0
    return _Gist([part for part in parse.parts if part.negated == negated], negated)


def _chosen_senses(
    parser: Parser, parses: dict[int, Parse], count: int, context: str | None
) -> csr_array:
    """Texts × senses by text analysis, for the rows that `parses` names."""
    analysis = read(
        parser,
        [parse._replace(parts=_gist(parse).parts) for parse in parses.values()],
        context,
    )
    chosen = probabilities(_likely(analysis.chosen))
    shape = chosen.shape[0], len(parser.general.sense_ids)
    senses = csr_array(
        (chosen.data, analysis.candidates.senses[chosen.indices], chosen.indptr), shape
    )
    texts = np.array(list(parses))[analysis.part_texts]
    return matrix(texts, analysis.part_uses, analysis.part_weights, (count, shape[0])) @ senses


def _likely(senses: csr_array) -> csr_array:
    best = row_sums(keep_strongest(senses, 1))
    return select(senses, senses.data >= _UNLIKELY * best[row_numbers(senses)])
