"""The pairs of terms that are worth weighing. Each term proposes a bounded number of them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, product

import numpy as np
from rapidfuzz import fuzz
from scipy.sparse import csr_array

from loaders.labels import abbreviates
from termloom.model.emergence.evidence import Pair
from termloom.model.emergence.profiles import Profiles
from termloom.model.emergence.wording import NEGATION, Wording, frames, letters
from vectors.conceptual.neighbours import nearest_neighbours
from vectors.conceptual.operators import compact, normalise
from vectors.conceptual.rows import keep_strongest, row_entries, select

_SYNONYM_BONDS = ["synset", "derived"]
ANTONYM_BONDS = ["antonym", "indirect_antonym", "derived_antonym"]
_SUBSTITUTES = 10  # for each run of words and each relation
_WEAKEST_BOND = 0.04
_SMALL_GROUP = 6  # up to this size, every pair of a group is weighed
_ALIKE = 80  # per cent of letters in common
_NEIGHBOURS = 5
_COMPONENTS = 24


class Candidates:
    """Finds, for any wording, the terminology's entries that may repeat or oppose it."""

    def __init__(self, profiles: Profiles) -> None:
        self.profiles = profiles
        self.terminology = terminology = profiles.terminology
        self.speller = terminology.speller
        self.parts = {part for entry in terminology.entries for _, part, _ in frames(entry.wording)}
        self._own_parts: dict[int, list[Wording]] = defaultdict(list)  # by general term
        for part in sorted(self.parts) if self.speller.index else ():
            if (row := self.speller.row(part)) >= 0:
                self._own_parts[row].append(part)
        self.lookalikes: dict[str, list[int]] = defaultdict(list)
        for number, entry in enumerate(terminology.entries):
            for signature in _signatures(entry.wording):
                self.lookalikes[signature].append(number)

    def variants(self, numbers: Iterable[int]) -> Iterator[Pair]:
        """Entries with the same letters or words, and acronyms with what they may stand for."""
        for number in numbers:
            entry = self.profiles.entries[number]
            signatures = _signatures(entry.wording)[:2]
            # Two concepts share initials by chance far more often than by meaning.
            loose = not self.terminology.meanings.is_concept(entry.meaning)
            if loose and len(entry.wording) == 1 and entry.key != entry.key.lower():
                signatures.append("^" + entry.key.removesuffix("s").lower())
            elif loose and len(entry.wording) > 2:
                signatures.append(_initials(entry.wording))
            for signature in signatures:
                group = self.lookalikes.get(signature, ())
                if len(group) <= 4 * _SMALL_GROUP:
                    yield from ((number, other) for other in group)

    def substitutions(self, numbers: Sequence[int]) -> Iterator[Pair]:
        """Entries that result from putting a synonym or an opposite in place of some words."""
        entries, by_wording = self.profiles.entries, self.terminology.by_wording
        parts = sorted({part for n in numbers for _, part, _ in frames(entries[n].wording)})
        alike, opposed = (self._bonded(parts, bonds) for bonds in (_SYNONYM_BONDS, ANTONYM_BONDS))
        paraphrases = self.terminology.usage.paraphrases if self.speller.index else {}
        for part in parts:
            alike[part] += paraphrases.get(part, [])[:_SUBSTITUTES]
            if len(part) == 1:
                reversals = self.profiles.dictionary.reversals(part[0])
                opposed[part] += [(word,) for word, *_ in reversals if (word,) in self.parts]
        for number in numbers:
            wording = entries[number].wording
            wordings = [
                before + other + after
                for before, part, after in frames(wording)
                for other in (*alike.get(part, ()), *opposed.get(part, ()))
            ]
            wordings += [(*wording[:i], NEGATION, *wording[i:]) for i in range(len(wording))]
            wordings.append(tuple(word for word in wording if word != NEGATION))
            if len(wording) == 2:
                first, second = (alike.get((word,), ()) for word in wording)
                wordings += [x + y for x, y in product(first, second)]
            for found in wordings:
                for other in by_wording.get(found, ())[:_SMALL_GROUP]:
                    yield number, other

    def labels(self) -> Iterator[Pair]:
        """Each meaning's name with its other labels."""
        for name, *others in self.terminology.by_meaning.values():
            yield from ((name, other) for other in others)

    def look_alike(self, pair: Pair) -> bool:
        short, long = sorted((self.profiles.entries[number].key for number in pair), key=len)
        return fuzz.ratio(short, long) >= _ALIKE or (short.isupper() and abbreviates(short, long))

    def alternatives(self) -> Iterator[Pair]:
        """Terms set side by side: related concepts, and the few that share a frame or a parent."""
        terminology, meanings = self.terminology, self.terminology.meanings
        groups: dict[object, list[int]] = defaultdict(list)
        for meaning, (name, *_) in terminology.by_meaning.items():
            wording = terminology.entries[name].wording
            for before, part, after in frames(wording):
                if len(part) == 1 < len(wording):
                    groups[before, after].append(name)
            for parent in meanings.parents.get(meaning, ()):
                groups[parent].append(name)
            for other in meanings.related.get(meaning, ()):
                if other > meaning and (partner := terminology.name(other)) >= 0:
                    yield name, partner
        for group in groups.values():
            if len(group) <= _SMALL_GROUP:
                yield from combinations(group, 2)

    def newcomers(self) -> Iterator[Pair]:
        """For terms that label no concept: the entries with the nearest vectors, or a word less."""
        entries, meanings = self.terminology.entries, self.terminology.meanings
        loose = [not meanings.is_concept(entry.meaning) for entry in entries]
        if not any(loose):
            return
        near = nearest_neighbours(self._vectors, _NEIGHBOURS)[0].tolist()
        for number, entry in enumerate(entries):
            if loose[number]:
                yield from ((number, other) for other in near[number] if other >= 0)
            for place in range(len(entry.wording)):
                shorter = entry.wording[:place] + entry.wording[place + 1 :]
                for other in self.terminology.by_wording.get(shorter, ())[:_SMALL_GROUP]:
                    if loose[number] or loose[other]:
                        yield number, other

    def neighbours(self, numbers: Sequence[int], count: int) -> Iterator[Pair]:
        """The entries nearest to a few, exactly."""
        asked = normalise(self.profiles.words[numbers] + self.profiles.themes[numbers])
        near = keep_strongest((self._vectors @ asked.T).T.tocsr(), count + 1)
        for place, number in enumerate(numbers):
            yield from ((number, other) for other in row_entries(near, place)[0].tolist())

    @cached_property
    def _vectors(self) -> csr_array:
        vectors = self.profiles.words + self.profiles.themes
        return compact(vectors[: len(self.terminology.entries)], _COMPONENTS)

    def _bonded(self, parts: list[Wording], bonds: list[str]) -> dict[Wording, list[Wording]]:
        """For each run of words, the terminology's own that the dictionary bonds it to."""
        own = self._own_parts
        known = [part for part in parts if self.speller.row(part) >= 0]
        rows = np.array([self.speller.row(part) for part in known], dtype=np.int64)
        partners = self.profiles.dictionary.partners(rows, bonds)
        usable = np.isin(partners.indices, list(own)) & (partners.data >= _WEAKEST_BOND)
        partners = keep_strongest(select(partners, usable), _SUBSTITUTES + 1)
        bonded: dict[Wording, list[Wording]] = defaultdict(list)
        for place, part in enumerate(known):
            terms = row_entries(partners, place)[0].tolist()
            bonded[part] = [other for term in terms for other in own[term] if other != part]
        return bonded


def _signatures(wording: Wording) -> list[str]:
    """What look-alikes share: their letters, their words in any order, or their initials."""
    signatures = [letters(wording).lower(), " ".join(sorted(wording))]
    if len(wording) > 2:
        signatures.append("^" + _initials(wording))
    return signatures


def _initials(wording: Wording) -> str:
    return "".join(word[0] for word in wording if word != "and").lower()
