"""The vectors of texts in G: phrases first, senses by context, heads over modifiers."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, vstack

from termloom.model.general.model import General
from termloom.model.text.parsing import Parse, Parser, Word
from termloom.model.text.senses import Candidates, Evidence
from termloom.model.text.syntax import SYNTACTIC, Weights
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import (
    as_rows,
    divide,
    keep_strongest,
    row_numbers,
    row_sizes,
    row_sums,
    with_values,
)

_TEXTS_AT_ONCE = 5_000
_CONTEXT_TRUST = 2.0  # a context that the user gives surely bears on the words
_CONTEXT_WEIGHT = 2.0  # of a context that the user gives, against the text's own words
_STATED_ANTONYMS = 2  # in the vector of a negated word, against 1 for its antonym vector


def analyse(
    general: General,
    texts: Sequence[str],
    language: str,
    context: str | None = None,
    *,
    nominal: bool = False,
    weights: Weights = SYNTACTIC,
) -> csr_array:
    """Each text's vector in G, or a null row if none of its words is known.

    A text is N(Σ weight × word), each word in the senses that the rest of the text and `context`
    favour. `nominal` says that the texts are labels, and so noun phrases.
    """
    parser = Parser(general, language, weights)
    parsed = ([parser.parse(text, nominal) for text in batch] for batch in batches(texts))
    return vstack([read(parser, parses, context).text_vectors() for parses in parsed], format="csr")


def batches(texts: Sequence[str]) -> Iterator[Sequence[str]]:
    """The texts in runs that bound memory; one empty run if there are none."""
    for start in range(0, max(len(texts), 1), _TEXTS_AT_ONCE):
        yield texts[start : start + _TEXTS_AT_ONCE]


def read(
    parser: Parser,
    parses: Sequence[Parse],
    context: str | None = None,
    domain: Evidence | None = None,
) -> "Analysis":
    """Analyse texts that have nothing to do with each other, but may share a context."""
    analysis = Analysis(parser.general, parses)
    surroundings = None
    if context:
        given = read(parser, [parser.parse(context)], domain=domain).evidence().compacted()
        everywhere = np.full((len(parses), 1), _CONTEXT_WEIGHT, dtype=np.float32)
        surroundings = given.summed(as_rows(everywhere))
    if context or domain is not None or any(len(parse.parts) > 1 for parse in parses):
        analysis.choose_senses(surroundings, domain, trust=_CONTEXT_TRUST if context else 1.0)
    return analysis


class Analysis:
    """Texts in groups. Within a group, a word has one sense: that is one *use* of the word."""

    def __init__(
        self, general: General, parses: Sequence[Parse], groups: np.ndarray | None = None
    ) -> None:
        self.general = general
        self.groups = np.arange(len(parses)) if groups is None else groups
        parts = [part for parse in parses for part in parse.parts]
        self.part_texts = np.repeat(np.arange(len(parses)), [len(parse.parts) for parse in parses])
        self.negated = np.array([part.negated for part in parts], dtype=bool)
        self.whole = np.array([part.whole for part in parts], dtype=bool)
        weights = np.array([part.weight for part in parts])
        lengths = np.sqrt(np.bincount(self.part_texts, weights**2, len(parses)))
        self.part_weights = divide(weights, lengths[self.part_texts]).astype(np.float32)

        # Sorted, so that the order of a sum never depends on which other texts are present.
        vocabulary: list[Word] = sorted({part.word for part in parts})
        numbers = {word: number for number, word in enumerate(vocabulary)}
        part_words = np.array([numbers[part.word] for part in parts], dtype=np.int64)
        cells, self.part_uses = np.unique(
            self.groups[self.part_texts] * len(vocabulary) + part_words, return_inverse=True
        )
        self.use_groups, self.use_words = np.divmod(cells, max(len(vocabulary), 1))

        self.candidates = Candidates(general, vocabulary)
        self.chosen = self.candidates.priors[self.use_words]
        unread = self.candidates.evidence(np.arange(len(vocabulary)), self.candidates.priors)
        self._uses = unread.rows(self.use_words)

    def evidence(self, texts: csr_array | None = None) -> Evidence:
        """What each group says, given groups × texts weights. By default each text is a group."""
        return self._uses.summed(self._text_uses if texts is None else texts @ self._text_uses)

    def choose_senses(
        self,
        surroundings: Evidence | None = None,
        domain: Evidence | None = None,
        texts: csr_array | None = None,
        trust: float = 1.0,
    ) -> None:
        """Reread every word in its group's `texts` (as for `evidence`) and `surroundings`."""
        membership = self._text_uses if texts is None else texts @ self._text_uses
        totals = self._uses.summed(membership)
        if surroundings is not None:
            totals = totals.plus(surroundings)
        chosen = self.candidates.choose(
            self.use_words, self._uses, totals, self.use_groups, domain, trust
        )
        self.resume(chosen.data)

    def resume(self, probabilities: np.ndarray) -> None:
        """Take up the `chosen.data` of an analysis of the same texts."""
        self.chosen = with_values(self.chosen, probabilities)
        self._uses = self.candidates.evidence(self.use_words, self.chosen)

    def text_vectors(self) -> csr_array:
        vectors = self._weights(~self.negated) @ self._uses.themes
        if self.negated.any():
            denied = np.unique(self.part_uses[self.negated])
            vectors = vectors + self._weights(self.negated)[:, denied] @ self._opposites(denied)
        return compact(vectors)

    def text_senses(self) -> csr_array:
        """Texts × general senses: each word's weight, on its likeliest sense."""
        best = keep_strongest(self.chosen, 1)
        cells = best.data, self.candidates.senses[best.indices], best.indptr
        shape = best.shape[0], len(self.general.sense_ids)
        return self._weights(~self.negated) @ csr_array(cells, shape=shape)

    def best_senses(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each part: its term, its likeliest sense (-1 if it has none) and the probability."""
        general, candidates = self.general, self.candidates
        best = keep_strongest(self.chosen, 1)
        found = row_sizes(best) > 0
        senses = np.full(found.size, -1, dtype=np.int32)
        senses[found] = candidates.senses[best.indices]
        # Of the term as written and the one that it inflects, take the one that has this sense.
        forms = candidates.forms[self.use_words]
        holders = general.term_senses[forms.indices]
        holds = row_sums(
            holders, holders.indices == senses[row_numbers(forms)][row_numbers(holders)]
        )
        terms = keep_strongest(with_values(forms, forms.data + holds), 1).indices
        return terms[self.part_uses], senses[self.part_uses], row_sums(best)[self.part_uses]

    def _opposites(self, uses: np.ndarray) -> csr_array:
        """The antonym vectors of some uses, joined by the dictionary's antonyms of their senses."""
        general, vectors = self.general, self._uses.themes[uses]
        antonyms = self.chosen[uses] @ general.relation("antonym")[self.candidates.senses].sign()
        stated = as_rows(antonyms @ general.sense_vectors)
        return normalise(general.antonym_lists.oppose(vectors, vectors) + stated * _STATED_ANTONYMS)

    @cached_property
    def _text_uses(self) -> csr_array:
        return self._weights(np.ones_like(self.negated))

    def _weights(self, parts: np.ndarray) -> csr_array:
        """Texts × uses, counting only some parts."""
        cells = self.part_texts[parts].astype(np.int32), self.part_uses[parts].astype(np.int32)
        shape = len(self.groups), len(self.use_words)
        return csr_array((self.part_weights[parts], cells), shape=shape)
