"""The vectors of all a report's terms in G and in GS, and what the charts show of them."""

import math
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby, pairwise
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array, vstack

from loaders.records import UNDETERMINED, Term, term_key
from termloom.model.general import General
from termloom.model.spaces import GeneralSpace, SpecialitySpace, StoredSpace
from termloom.model.speciality import Speciality
from vectors.conceptual.operators import angle
from vectors.conceptual.rows import keep_strongest, row_numbers, row_sizes, select

BINS = 30
FRACTIONS = (0.01, 0.5)
SAMPLE = 2000  # of a lexicon: every term against every other would take minutes
_VISIBLE = 0.005  # the least component that rounds to a hundredth
_BATCH = 128
_COMMON_AXIS = 0.02  # the share of a sample from which an axis is quicker to multiply densely


class Terms(NamedTuple):
    """A report's terms, sorted by language. Those that have none are read in `language`."""

    identities: Sequence[Term]
    texts: Sequence[str]
    language: str

    def by_language(self) -> Iterator[tuple[str, list[int]]]:
        numbers = range(len(self.identities))
        for tag, group in groupby(numbers, lambda number: self.identities[number].language):
            yield self.language if tag == UNDETERMINED else tag, list(group)


class Distribution(NamedTuple):
    """How an even sample of a lexicon lies around a term."""

    counts: list[int]  # in BINS equal bins, up to a right angle
    within: list[float]  # the angles that hold the nearest FRACTIONS
    lexicon_size: int


class Measures:
    """A report's terms in one space. A term that the space cannot read has a null vector."""

    def __init__(self, space: StoredSpace, terms: Terms, vectors: csr_array) -> None:
        self.space, self.terms, self.vectors = space, terms, vectors
        self._known = row_sizes(vectors) > 0

    @classmethod
    def in_general(cls, general: General, terms: Terms) -> Self:
        space = GeneralSpace(general)
        blocks = [
            space.vectors([terms.texts[number] for number in numbers], language)
            if language in general.languages
            else csr_array((len(numbers), len(general.axes)), dtype=np.float32)
            for language, numbers in terms.by_language()
        ]
        return cls(space, terms, vstack(blocks, format="csr"))

    @classmethod
    def in_speciality(cls, general: General, speciality: Speciality, terms: Terms) -> Self:
        """The speciality has learned its own terms. Only the other ends of links are analysed."""
        space = SpecialitySpace(general, speciality)
        own = {term: row for row, term in enumerate(speciality.terms)}
        rows = {number: own[term] for number, term in enumerate(terms.identities) if term in own}
        blocks = [speciality.term_vectors_in_gs()]
        for language, numbers in terms.by_language():
            if guests := [number for number in numbers if number not in rows]:
                start = sum(block.shape[0] for block in blocks)
                rows.update((number, row) for row, number in enumerate(guests, start))
                blocks.append(space.vectors([terms.texts[number] for number in guests], language))
        order = [rows[number] for number in range(len(terms.identities))]
        return cls(space, terms, vstack(blocks, format="csr")[order])

    def angles(self, a: Sequence[int], b: Sequence[int]) -> list[float | None]:
        """The angle of each pair of terms, or None if the space cannot read both."""
        first, second = np.array(a, dtype=int), np.array(b, dtype=int)
        values = angle(self.vectors[first], self.vectors[second]).astype(float).round(3).tolist()
        readable = (self._known[first] & self._known[second]).tolist()
        return [value if known else None for value, known in zip(values, readable, strict=True)]

    def distributions(self) -> tuple[list[Distribution], list[int | None]]:
        """The terms' distributions among the others of their language, and which is each term's.

        Labels with no known word have their concept's vector, so many terms share one.
        """
        distinct: list[Distribution] = []
        places: dict[int, int] = {}
        for language, numbers in self.terms.by_language():
            known = np.array(numbers)[self._known[numbers]]
            sample = _Sample(self.space, language)
            if not known.size or sample.lexicon_size < 2:
                continue
            keys = (self.terms.identities[number].key for number in known.tolist())
            itself = np.array([sample.places.get(key, -1) for key in keys])
            vectors = self.vectors[known]
            fingerprints = vectors @ np.random.default_rng(0).random(vectors.shape[1]) + itself
            _, firsts, alike = np.unique(fingerprints, return_index=True, return_inverse=True)
            places.update(zip(known.tolist(), (alike + len(distinct)).tolist(), strict=True))
            distinct += sample.around(vectors[firsts], itself[firsts])
        return distinct, [places.get(number) for number in range(len(self._known))]


class _Sample:
    """At most SAMPLE terms, taken evenly from the lexicon of one language."""

    def __init__(self, space: StoredSpace, language: str) -> None:
        rows, vectors = space.lexicon(language)
        usable = np.flatnonzero(row_sizes(vectors))
        chosen = usable[:: max(math.ceil(usable.size / SAMPLE), 1)]
        self.lexicon_size = usable.size
        self.places = {term_key(space.text(row)): i for i, row in enumerate(rows[chosen].tolist())}
        by_axis = vectors[chosen].T.tocsr()
        self._is_common = row_sizes(by_axis) > _COMMON_AXIS * chosen.size
        self._common, self._rare = by_axis[self._is_common].toarray(), by_axis[~self._is_common]

    def around(self, vectors: csr_array, itself: np.ndarray) -> list[Distribution]:
        """`itself` is each term's own place in the sample, or -1: that distance does not count."""
        common, rare = vectors[:, self._is_common], vectors[:, ~self._is_common]

        def measure(start: int) -> list[Distribution]:
            batch = slice(start, start + _BATCH)
            cosines = common[batch] @ self._common + rare[batch] @ self._rare
            members = np.flatnonzero(itself[batch] >= 0)
            cosines[members, itself[batch][members]] = -np.inf
            return self._summarised(cosines, itself[batch] >= 0)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            batches = pool.map(measure, range(0, len(itself), _BATCH))
            return [distribution for batch in batches for distribution in batch]

    def _summarised(self, cosines: np.ndarray, is_member: np.ndarray) -> list[Distribution]:
        """Sorted, a row gives both its histogram and its quantiles, with no angle computed."""
        cosines.sort()
        size = cosines.shape[1]
        inner_edges = np.cos(np.linspace(0, np.pi / 2, BINS + 1)[1:-1]).astype(cosines.dtype)
        beyond = [row.searchsorted(inner_edges, side="right") for row in cosines]
        counts = -np.diff(beyond, prepend=size, append=is_member[:, None])
        nearest = cosines[:, [-math.ceil(fraction * size) for fraction in FRACTIONS]]
        within = np.arccos(np.clip(nearest, -1, 1), dtype=float).round(2)
        return [
            Distribution(*parts, self.lexicon_size)
            for parts in zip(counts.tolist(), within.tolist(), strict=True)
        ]


def strongest(vectors: csr_array, count: int) -> list[list[int]]:
    """Each row's largest components, largest first, as [column, hundredths, column, ...]."""
    kept = keep_strongest(select(vectors, vectors.data > _VISIBLE), count)
    pairs = np.column_stack((kept.indices, np.rint(100 * kept.data))).astype(int)
    flat = pairs[np.lexsort((-kept.data, row_numbers(kept)))].ravel().tolist()
    return [flat[2 * start : 2 * end] for start, end in pairwise(kept.indptr.tolist())]
