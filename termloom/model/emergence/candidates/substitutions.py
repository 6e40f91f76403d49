"""Entries that result from putting a synonym or an opposite in place of some words."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from termloom.model.codes import Index, code, codes
from termloom.model.columns import Code, Columns, tabulate
from termloom.model.emergence.terms.dictionary import ANTONYM_BONDS, SYNONYM_BONDS
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.runs import Frames, Runs, Wordings, wording_code
from termloom.model.emergence.terms.terminology import MOST_NAMESAKES
from termloom.model.emergence.terms.wording import NEGATION, Wording
from termloom.model.memo import NO_MEMO, Memo
from vectors.conceptual.rows import keep_strongest, row_numbers, select

_SUBSTITUTES = 10  # for each run of words and each relation
_WEAKEST_BOND = 0.04
_FRAMES_AT_ONCE = 50_000


class _Substitutes(NamedTuple):
    parts: np.ndarray  # the place of the part that each may stand for
    runs: Runs

    def __or__(self, other: "_Substitutes") -> "_Substitutes":
        return _Substitutes(np.r_[self.parts, other.parts], Runs.joined([self.runs, other.runs]))


class Substitutions:
    """A *part* is a run of one or two words of some entry, or the whole of a longer one."""

    def __init__(self, profiles: Profiles) -> None:
        self.profiles, self.terminology = profiles, profiles.terminology
        memo = profiles.memo
        self._own = memo.whole("own parts", lambda: self._parts(self.terminology.wordings, memo))
        self._known = np.flatnonzero(self._own.term >= 0)
        self._by_term = Index.of(self._own.term[self._known], self._known)

    def among_all(self) -> np.ndarray:
        return self._pairs(self.terminology.wordings, self._own)

    def of(self, numbers: np.ndarray) -> np.ndarray:
        wordings = self.profiles.wordings(numbers.tolist())
        places, others = self._pairs(wordings, self._parts(wordings, NO_MEMO)).T
        return np.c_[numbers[places], others]

    def _parts(self, wordings: Wordings, memo: Memo) -> Columns:
        """The distinct parts in the order of their codes, and what the lexicon says of each."""
        frames = wordings.frames
        frames = frames.at(np.unique(frames.part.code, return_index=True)[1])
        said = memo.rows(
            "parts", frames.part.code, lambda rows: self._look_up(wordings.parts(frames.at(rows)))
        )
        return Columns(**frames.part._asdict(), **vars(said))

    def _look_up(self, parts: list[Wording]) -> Columns:
        dictionary = self.profiles.dictionary
        terms = tabulate(int, map(self.profiles.speller.row, parts))
        alike, opposed = (
            dictionary.partners(terms, bonds) for bonds in (SYNONYM_BONDS, ANTONYM_BONDS)
        )
        reversals = (dictionary.reversals(part[0]) if len(part) == 1 else () for part in parts)
        return Columns(
            term=terms,
            alike=select(alike, alike.data >= _WEAKEST_BOND),
            opposed=select(opposed, opposed.data >= _WEAKEST_BOND),
            reversed=tabulate(list[Code], ([code(r.word) for r in own] for own in reversals)),
        )

    def _pairs(self, wordings: Wordings, parts: Columns) -> np.ndarray:
        """A wording's place, and an entry that results from it."""
        alike = self._bonded(parts, parts.alike)
        if self.profiles.speller.has_lexicon:
            alike |= _Substitutes(*self.profiles.usage.paraphrases(parts.code, _SUBSTITUTES))
        in_use = np.isin(parts.reversed.items, self._own.code)
        turned = _Substitutes(
            parts.reversed.owners[in_use], Runs.of_words(parts.reversed.items[in_use])
        )
        either = alike | self._bonded(parts, parts.opposed) | turned
        results = chain(
            _replaced(wordings.frames, parts.code, either),
            _both_replaced(wordings, parts.code, alike),
            _negated(wordings),
        )
        pairs = []
        for owners, result in results:
            places, others = self.terminology.by_wording.join(result, MOST_NAMESAKES)
            pairs.append(np.c_[owners[places], others])
        return np.concatenate(pairs)

    def _bonded(self, parts: Columns, partners: csr_array) -> _Substitutes:
        """For each part, the terminology's own that the dictionary bonds it to most."""
        in_use = np.isin(partners.indices, self._own.term[self._known])
        partners = keep_strongest(select(partners, in_use), _SUBSTITUTES + 1)
        cells, rows = self._by_term.join(partners.indices)
        places = row_numbers(partners)[cells]
        other = self._own.code[rows] != parts.code[places]
        return _Substitutes(places[other], Runs(self._own.code, self._own.scale).at(rows[other]))


_Results = Iterator[tuple[np.ndarray, np.ndarray]]  # wordings' places, and the codes that they give


def _replaced(frames: Frames, parts: np.ndarray, substitutes: _Substitutes) -> _Results:
    by_part = Index.of(parts[substitutes.parts])
    for start in range(0, frames.owner.size, _FRAMES_AT_ONCE):
        places, rows = by_part.join(frames.part.code[start : start + _FRAMES_AT_ONCE])
        places += start
        result = (
            frames.before.at(places).then(substitutes.runs.at(rows)).then(frames.after.at(places))
        )
        yield frames.owner[places], result.code


def _both_replaced(wordings: Wordings, parts: np.ndarray, substitutes: _Substitutes) -> _Results:
    """Two words for two, as in "public expenditure" for "government spending"."""
    by_part, words, runs = Index.of(parts[substitutes.parts]), wordings.lists, substitutes.runs
    couples = np.flatnonzero(words.sizes == 2)
    for owners in np.array_split(couples, 1 + couples.size * _SUBSTITUTES // _FRAMES_AT_ONCE):
        places, firsts = by_part.join(words.items[words.offsets[owners]])
        owners = owners[places]
        places, seconds = by_part.join(words.items[words.offsets[owners] + 1])
        yield owners[places], runs.at(firsts[places]).then(runs.at(seconds)).code


def _negated(wordings: Wordings) -> _Results:
    """With a negation before any one word, and with none at all."""
    frames, negation = wordings.frames, Runs.of_words(codes([NEGATION]))
    frames = frames.at(np.flatnonzero(frames.size == 1))
    yield frames.owner, frames.before.then(negation).then(frames.part).then(frames.after).code

    affirmed, offsets = wordings.whole.code.copy(), wordings.lists.offsets
    for owner in frames.owner[frames.part.code == negation.code].tolist():
        words = wordings.words[offsets[owner] : offsets[owner + 1]]
        affirmed[owner] = wording_code(tuple(word for word in words if word != NEGATION))
    yield np.arange(affirmed.size), affirmed
