"""Entries that look alike."""

from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz

from loaders.labels import abbreviates
from termloom.model.codes import Index, code, codes
from termloom.model.columns import Code, Columns, concatenate, tabulate, take
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.runs import unpacked
from termloom.model.emergence.terms.terminology import Entry
from termloom.model.emergence.terms.wording import Wording, letters

_LARGEST_GROUP = 24
_ALIKE = 80  # per cent of letters in common


class _Signatures(NamedTuple):
    """What look-alikes share."""

    letters: Code
    bag: Code  # the words, in any order
    initials: Code  # 0 for fewer than three words


class Lookalikes:
    def __init__(self, profiles: Profiles) -> None:
        self.profiles = profiles
        table = profiles.memo.whole("lookalikes", self._index)
        self._signatures, self._by_signature = table.signatures, Index(table.index)

    def of(self, numbers: np.ndarray) -> np.ndarray:
        """Entries with the same letters or words, and acronyms with what they may stand for."""
        profiles = self.profiles
        outsiders = np.arange(profiles.terminology.size, numbers.max(initial=-1) + 1)
        signatures = take(concatenate([self._signatures, self._sign(outsiders)]), numbers)
        # Two concepts share initials by chance far more often than by meaning.
        loose = numbers[~profiles.meanings.are_concepts[profiles.table.meaning[numbers]]]
        shortened = codes(_counterpart(profiles.entries[number]) for number in loose.tolist())
        askers = np.concatenate([numbers, numbers, loose])
        asked = np.concatenate([signatures.letters, signatures.bag, shortened])
        few = self._by_signature.counts(asked) <= _LARGEST_GROUP
        places, others = self._by_signature.join(asked[few])
        return np.c_[askers[few][places], others]

    def _index(self) -> Columns:
        terminology = self.profiles.terminology
        found = self.profiles.memo.rows("signatures", terminology.table.wording_code, self._sign)
        keys = np.concatenate([found.letters, found.bag, found.initials])
        numbers = np.tile(np.arange(terminology.size), len(_Signatures._fields))
        return Columns(signatures=found, index=Index.of(keys[keys > 0], numbers[keys > 0]).table)

    def _sign(self, numbers: np.ndarray) -> Columns:
        wordings = map(unpacked, take(self.profiles.table.wording, numbers))
        return tabulate(_Signatures, map(_signatures, wordings))


def spelt_alike(profiles: Profiles, pairs: np.ndarray) -> np.ndarray:
    """The pairs that have most letters in common, or of which one abbreviates the other."""
    keys = profiles.table.key.decoded

    def alike(a: int, b: int) -> bool:
        short, long = sorted((keys[a], keys[b]), key=len)
        return fuzz.ratio(short, long) >= _ALIKE or (short.isupper() and abbreviates(short, long))

    return pairs[tabulate(bool, map(alike, *pairs.T.tolist()))]


def _signatures(wording: Wording) -> _Signatures:
    initials = code(f"^{_initials(wording)}") if len(wording) > 2 else Code(0)
    return _Signatures(code(letters(wording).lower()), code(" ".join(sorted(wording))), initials)


def _counterpart(entry: Entry) -> str:
    """The signature of what an acronym stands for, or of a phrase's acronym; else empty."""
    if len(entry.wording) == 1 and entry.key != entry.key.lower():
        return f"^{entry.key.removesuffix('s').lower()}"
    return _initials(entry.wording) if len(entry.wording) > 2 else ""


def _initials(wording: Wording) -> str:
    return "".join(word[0] for word in wording if word != "and").lower()
