"""The vectors and dictionary senses of the terms that links may join."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from loaders.records import UNDETERMINED, Term
from termloom.model.emergence.dictionary import Dictionary, rows_of
from termloom.model.emergence.terminology import Entry, Terminology
from termloom.model.text.analysis import analyse
from vectors.conceptual.operators import dot, normalise
from vectors.conceptual.rows import adjacency, row_numbers

OUTSIDE = -1  # the meaning of an entry that is no term of the speciality


class Anchors(NamedTuple):
    """For each entry, the dictionary's term and sense for the whole of it, or -1."""

    term: np.ndarray
    sense: np.ndarray
    confidence: np.ndarray
    literal: np.ndarray  # the dictionary has this very term, not another spelling of it


class Profiles:
    """A terminology's entries, followed by the outside terms that are compared with them."""

    def __init__(self, terminology: Terminology) -> None:
        self.terminology = terminology
        self.general = terminology.general
        self.dictionary = Dictionary(self.general, terminology.language)
        self.entries = list(terminology.entries)
        self._guests: dict[tuple[int, int], int] = {}
        speciality, language = terminology.speciality, terminology.language

        known = terminology.meanings.term_rows
        rows = np.array(
            [
                known.get(Term(entry.key, language), known.get(Term(entry.key, UNDETERMINED), -1))
                for entry in self.entries
            ],
            dtype=np.int64,
        )
        meanings = np.array([entry.meaning for entry in self.entries], dtype=np.int64)
        self.is_guest = np.zeros(len(rows), dtype=bool)  # a word of the general lexicon
        self.themes = rows_of(terminology.meanings.themes, meanings)  # of what each entry means
        self.words = rows_of(speciality.wording_vectors, rows)  # of what it says
        if (new := np.flatnonzero(rows < 0)).size:
            texts = [self.entries[number].text for number in new.tolist()]
            places = adjacency(np.c_[new, np.arange(new.size)], (len(rows), new.size))
            self.words = self.words + places @ analyse(self.general, texts, language, nominal=True)
        self.anchors = self._read_anchors(rows)
        # Reading a sense against the label itself would be circular: ask the concept's neighbours.
        surroundings = rows_of(self._surroundings(), meanings)
        self.fit = dot(surroundings, rows_of(self.general.sense_vectors, self.anchors.sense))

    def invite(self, uses: Sequence[tuple[int, int]]) -> list[int]:
        """The entries of general words, each given as a term in one of its senses."""
        general, speller = self.general, self.terminology.speller
        new = sorted(set(uses) - self._guests.keys())
        self._guests |= {use: len(self.entries) + place for place, use in enumerate(new)}
        terms, senses = np.array(new, dtype=np.int64).reshape(-1, 2).T
        texts = [general.term_texts[term] for term in terms.tolist()]
        entries = [
            Entry(
                OUTSIDE, 0, general.term_keys[term], text, OUTSIDE, "", text, speller.wording(text)
            )
            for term, text in zip(terms.tolist(), texts, strict=True)
        ]
        anchors = Anchors(terms, senses, np.ones(len(new)), np.ones(len(new), dtype=bool))
        self._add(entries, general.sense_vectors[senses], general.term_vectors[terms], anchors)
        self.is_guest[len(self.entries) - len(new) :] = True
        return [self._guests[use] for use in uses]

    def analyse(self, entries: Sequence[Entry], context: str = "") -> list[int]:
        """The entries of texts that the speciality has not learned."""
        general, language = self.general, self.terminology.language
        texts = [entry.text for entry in entries]
        words = analyse(general, texts, language, context or None, nominal=True)
        meanings = np.array([entry.meaning for entry in entries], dtype=np.int64)
        themes = rows_of(self.terminology.meanings.themes, meanings)
        themes = normalise(themes + rows_of(words, np.where(meanings < 0, range(len(texts)), -1)))
        terms = general.term_rows(texts, language, inflected=True)
        senses, confidence = self._likeliest_senses(terms, themes)
        self._add(entries, themes, words, Anchors(terms, senses, confidence, terms >= 0))
        return list(range(len(self.entries) - len(entries), len(self.entries)))

    def _add(
        self, entries: Sequence[Entry], themes: csr_array, words: csr_array, anchors: Anchors
    ) -> None:
        self.entries += entries
        self.is_guest = np.concatenate([self.is_guest, np.zeros(len(entries), dtype=bool)])
        self.themes = vstack([self.themes, themes], format="csr")
        self.words = vstack([self.words, words], format="csr")
        self.anchors = Anchors(*map(np.concatenate, zip(self.anchors, anchors, strict=True)))
        self.fit = np.concatenate([self.fit, np.ones(len(entries))])

    def _read_anchors(self, rows: np.ndarray) -> Anchors:
        readings = self.terminology.speciality.readings
        whole = np.flatnonzero(readings["whole"] & ~readings["negated"])
        cells = zip(
            readings["term"][whole].tolist(), readings["sense"][whole].tolist(), strict=True
        )
        places = dict(zip(cells, whole.tolist(), strict=True))
        uses = zip(rows.tolist(), (entry.source for entry in self.entries), strict=True)
        found = np.array([places.get(use, -1) for use in uses], dtype=np.int64)
        literal = found >= 0
        terms = np.array([self.terminology.speller.row(entry.wording) for entry in self.entries])
        terms = np.where(literal, -1, terms).astype(np.int64)
        senses, confidence = self._likeliest_senses(terms, self.themes)
        terms[literal] = readings["general_term"][found[literal]]
        senses[literal] = readings["general_sense"][found[literal]]
        confidence[literal] = readings["confidence"][found[literal]]
        return Anchors(terms, senses, confidence, literal)

    def _likeliest_senses(
        self, terms: np.ndarray, themes: csr_array
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each term's sense that best suits a theme, and its share of prior × cosine²."""
        priors = rows_of(self.general.term_senses, terms)
        owners = row_numbers(priors)
        fits = dot(self.general.sense_vectors[priors.indices], themes[owners])
        odds = priors.data * (fits**2 + 1e-6)
        shares = odds / np.bincount(owners, odds, len(terms))[owners]
        senses, confidence = np.full(len(terms), -1, dtype=np.int64), np.zeros(len(terms))
        ascending = np.argsort(shares, kind="stable")
        senses[owners[ascending]] = priors.indices[ascending]
        confidence[owners[ascending]] = shares[ascending]
        return senses, confidence

    def _surroundings(self) -> csr_array:
        """For each meaning, the theme of the concepts next to it, or else the speciality's."""
        meanings = self.terminology.meanings
        pairs = [
            pair
            for ties in (meanings.parents, meanings.related)
            for row, others in ties.items()
            for other in others
            for pair in ((row, other), (other, row))
        ]
        count = meanings.themes.shape[0]
        near = normalise(adjacency(pairs, count) @ meanings.themes)
        alone = np.where(np.diff(near.indptr) == 0, 0, -1)
        return near + rows_of(self.terminology.speciality.domain, alone)
