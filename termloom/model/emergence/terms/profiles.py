"""The vectors and dictionary senses of the terms that links may join."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from termloom.model.codes import Index, fingerprints
from termloom.model.columns import Columns, concatenate
from termloom.model.emergence.terms.dictionary import Dictionary, rows_of
from termloom.model.emergence.terms.meanings import OUTSIDE, Meanings
from termloom.model.emergence.terms.runs import Wordings
from termloom.model.emergence.terms.terminology import PREFERRED_NAME, Entries, Entry, Terminology
from termloom.model.emergence.terms.usage import Usage
from termloom.model.memo import NO_MEMO, Memo
from termloom.model.text.analysis import analyse
from vectors.conceptual.operators import normalise
from vectors.conceptual.pairwise import dots
from vectors.conceptual.rows import adjacency, canonical, row_numbers, row_sizes, symmetric

Use = tuple[int, int]  # a general term in one of its senses


class Profiles:
    """A terminology's entries, followed by the outside terms that are compared with them.

    Besides the terminology's own columns, `table` has for each entry:

    - `theme` and `words`: the vectors in G of what it means, and of what it says;
    - `term` and `sense`: the dictionary's, for the whole of it, or -1; with the sense's
      `confidence`, and its `fit` with the concepts around;
    - `literal`: whether the dictionary has this very term, not another spelling of it;
    - `is_guest`: whether it is a word of the general lexicon.
    """

    def __init__(self, meanings: Meanings, language: str) -> None:
        self.general, self.meanings = meanings.general, meanings
        self.terminology = terminology = Terminology(meanings, language)
        self.speller, self.memo = terminology.speller, terminology.memo
        self.usage = Usage(terminology)
        self.dictionary = Dictionary(self.general, language)
        profiles = self.memo.whole("profiles", self._profile)
        self.table = Columns(**vars(terminology.table), **vars(profiles))
        self.entries = Entries(self.table)
        self._guests: dict[Use, int] = {}

    def __len__(self) -> int:
        return len(self.table.meaning)

    def context(self, number: int) -> str:
        return self.terminology.context(number, self.entries[number])

    def wordings(self, numbers: Sequence[int]) -> Wordings:
        return Wordings([self.table.wording[number] for number in numbers])

    def keys(self) -> np.ndarray:
        """For each entry, a code for all that the evidence on its pairs can draw from it."""
        table, identities = self.table, self.meanings.identities
        guests = range(self.terminology.size, len(self))
        usage = [self.usage.keys(own) for own in (self.terminology.wordings, self.wordings(guests))]
        return fingerprints(
            *(table.code, table.rank, table.theme, table.words, np.concatenate(usage)),
            *(table.term, table.sense, table.confidence, table.fit, table.literal, table.is_guest),
            *(identities[table.meaning], identities[table.source]),
            self.meanings.are_concepts[table.meaning],
            self.terminology.label_counts(table.meaning),
        )

    def invite(self, uses: Sequence[Use], memo: Memo = NO_MEMO) -> list[int]:
        """The entries of general words."""
        general, new = self.general, sorted(set(uses) - self._guests.keys())
        if new:
            self._guests |= {use: len(self) + place for place, use in enumerate(new)}
            terms, senses = np.array(new).T
            entries = memo.rows(
                "guests", fingerprints(terms), lambda rows: self._spell(terms[rows])
            )
            vectors = general.sense_vectors[senses], general.term_vectors[terms]
            self._add(entries, *vectors, terms, senses, np.ones(len(new)), is_guest=True)
        return [self._guests[use] for use in uses]

    def analyse(self, entry: Entry, context: str = "") -> int:
        """The entry of a text that the speciality has not learned."""
        general, language = self.general, self.terminology.language
        words = analyse(general, [entry.text], language, context or None, nominal=True)
        terms = general.term_rows([entry.text], language, inflected=True)
        table = self.terminology.tabulate([entry._replace(source=OUTSIDE)])
        self._add(table, words, words, terms, *self._likeliest_senses(terms, words), is_guest=False)
        return len(self) - 1

    def _spell(self, terms: np.ndarray) -> Columns:
        entries = []
        for term in terms.tolist():
            key, text = self.general.term_keys[term], self.general.term_texts[term]
            wording = self.speller.wording(text)
            entries.append(Entry(OUTSIDE, PREFERRED_NAME, key, text, OUTSIDE, "", text, wording))
        return self.terminology.tabulate(entries)

    def _add(
        self,
        entries: Columns,
        theme: csr_array,
        words: csr_array,
        term: np.ndarray,
        sense: np.ndarray,
        confidence: np.ndarray,
        is_guest: bool,
    ) -> None:
        anchors = {"term": term, "sense": sense, "confidence": confidence, "literal": term >= 0}
        rest = {"fit": np.ones(term.size), "is_guest": np.full(term.size, is_guest)}
        new = Columns(**vars(entries), theme=theme, words=words, **anchors, **rest)
        self.table = self.entries.table = concatenate([self.table, new])

    def _profile(self) -> Columns:
        terminology, speciality = self.terminology, self.meanings.speciality
        entries = terminology.table
        rows = speciality.find_all(entries.key, terminology.language)
        theme, words = (
            self.meanings.themes[entries.meaning],
            rows_of(speciality.wording_vectors, rows),
        )
        if (new := np.flatnonzero(rows < 0)).size:
            texts = [entries.text[number] for number in new.tolist()]
            places = adjacency(np.c_[new, np.arange(new.size)], (len(rows), new.size))
            words += places @ analyse(self.general, texts, terminology.language, nominal=True)

        readings = speciality.readings
        whole = np.flatnonzero(readings.whole & ~readings.negated)
        namings = Index.of(fingerprints(readings.term[whole], readings.sense[whole]), whole)
        found = namings.first(fingerprints(rows, entries.source))
        literal = found >= 0
        term = np.where(literal, -1, entries.spelt)
        sense, confidence = self._likeliest_senses(term, theme)
        term[literal] = readings.general_term[found[literal]]
        sense[literal] = readings.general_sense[found[literal]]
        confidence[literal] = readings.confidence[found[literal]]
        # Reading a sense against the label itself would be circular: ask the concept's neighbours.
        fit, known = np.zeros(len(rows)), np.flatnonzero(sense >= 0)
        concepts, places = np.unique(entries.meaning[known], return_inverse=True)
        fit[known] = dots(
            self._surroundings(concepts), places, self.general.sense_vectors, sense[known]
        )
        anchors = {"term": term, "sense": sense, "confidence": confidence, "literal": literal}
        is_guest = np.zeros(len(rows), bool)
        return Columns(
            theme=canonical(theme), words=canonical(words), **anchors, fit=fit, is_guest=is_guest
        )

    def _likeliest_senses(
        self, terms: np.ndarray, themes: csr_array
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each term's sense that best suits a theme, and its share of prior × cosine²."""
        priors = rows_of(self.general.term_senses, terms)
        owners = row_numbers(priors)
        fits = dots(self.general.sense_vectors, priors.indices, themes, owners)
        odds = priors.data * (fits**2 + 1e-6)
        shares = odds / np.bincount(owners, odds, len(terms))[owners]
        senses, confidence = np.full(len(terms), -1, dtype=np.int64), np.zeros(len(terms))
        ascending = np.argsort(shares, kind="stable")
        senses[owners[ascending]] = priors.indices[ascending]
        confidence[owners[ascending]] = shares[ascending]
        return senses, confidence

    def _surroundings(self, concepts: np.ndarray) -> csr_array:
        """For some meanings, the theme of the concepts next to them, or else the speciality's."""
        meanings = self.meanings
        near = normalise(
            symmetric(meanings.broader + meanings.related)[concepts].sign() @ meanings.themes
        )
        return near + rows_of(meanings.speciality.domain, np.where(row_sizes(near) == 0, 0, -1))
