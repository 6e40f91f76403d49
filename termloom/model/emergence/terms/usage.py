"""What a thesaurus's own labels teach about its words.

In economics "public" and "government" are interchangeable, which no dictionary says: many concepts
have labels that differ by just those. "Urban" and "rural" only ever tell concepts apart.
"""

from collections.abc import Container, Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from termloom.model.codes import Index, fingerprints
from termloom.model.columns import Code, Columns, Lists, tabulate
from termloom.model.emergence.terms.meanings import OUTSIDE
from termloom.model.emergence.terms.runs import Runs, Wordings, packed, unpacked, wording_code
from termloom.model.emergence.terms.terminology import Terminology
from termloom.model.emergence.terms.wording import Wording, contrast

_LONGEST_PARAPHRASE = 2  # words


class _Swap(NamedTuple):
    word: Code
    couple: Code  # that word and one that takes its place


class _Paraphrase(NamedTuple):
    part: Code
    other: str  # packed


class _Variation(NamedTuple):
    """How one concept's other labels differ from its name."""

    swaps: list[_Swap]
    swapped: list[Code]
    paraphrases: list[_Paraphrase]


class Usage:
    def __init__(self, terminology: Terminology) -> None:
        self._terminology = terminology
        uses = terminology.memo.whole("uses", self._list_uses)
        self._uses, self._by_part = uses.rows, Index(uses.index)
        self._frames = cache(self._filled_frames)
        self.drops = cache(self._count_drops)
        self._variation = terminology.memo.whole("variation", self._sum_variations)
        self._swaps, self._swapped = Index(self._variation.swaps), Index(self._variation.swapped)

    def exchanges(self, x: Wording, y: Wording, but: Container[int]) -> tuple[int, int]:
        """How often swapping two runs of words keeps a label's concept, and how often it does not.

        The concepts `but` are those under examination, which are no evidence on themselves.
        """
        first, second = self._frames(x), self._frames(y)
        results = {(first[frame], second[frame]) for frame in first.keys() & second.keys()}
        kept = [a == b for a, b in results if a not in but and b not in but]
        return sum(kept), len(kept) - sum(kept)

    def swaps(self, couples: Iterable[Wording]) -> np.ndarray:
        """In how many concepts the second word of each couple takes the place of the first."""
        return self._swaps.counts(tabulate(Code, map(wording_code, couples)))

    def swapped(self, words: Iterable[str]) -> np.ndarray:
        """In how many concepts any word takes the place of each of these."""
        return self._swapped.counts(tabulate(Code, map(wording_code, zip(words))))

    def paraphrases(self, parts: np.ndarray, most: int) -> tuple[np.ndarray, Runs]:
        """The runs that most often stand for some parts in a label, and those parts' places."""
        table = self._variation.paraphrases
        places, rows = Index(table.index).join(parts, most)
        return places, Runs(table.code, table.scale).at(rows)

    def keys(self, wordings: Wordings) -> np.ndarray:
        """For each wording, a code for all that usage can say of its words."""
        uses, words = self._uses, wordings.lists.items
        identities = self._terminology.meanings.identities
        said = fingerprints(uses.part, uses.frame, identities[uses.concept], identities[uses.rest])
        swaps = self._variation.swaps_by_word
        totals = Index.of(uses.first_word, said).sums(words), Index(swaps).sums(words)
        of_words = fingerprints(*totals, self._swapped.counts(words))
        return fingerprints(Lists(wordings.lists.offsets, of_words))

    def _filled_frames(self, part: Wording) -> dict[int, int]:
        """The frames that a run of words fills, and the concept that results."""
        rows = self._by_part[wording_code(part)]
        if not rows:
            return {}
        return dict(
            zip(self._uses.frame[rows].tolist(), self._uses.concept[rows].tolist(), strict=True)
        )

    def _count_drops(self, words: Wording) -> tuple[int, int]:
        """How often a label that loses these words keeps its concept, and how often it does not."""
        rows = self._by_part[wording_code(words)]
        rest = self._uses.rest[rows]
        kept = np.sum(rest == self._uses.concept[rows])
        return kept, np.sum(rest != OUTSIDE) - kept

    def _list_uses(self) -> Columns:
        """Each part in each frame, the first concept that it labels, and that of the rest alone."""
        terminology = self._terminology
        wordings, meanings = terminology.wordings, terminology.table.meaning
        is_label = terminology.meanings.are_concepts[meanings]
        frames = wordings.frames.at(np.flatnonzero(is_label[wordings.frames.owner]))
        identities = fingerprints(frames.part.code, frames.surroundings)
        frames = frames.at(np.unique(identities, return_index=True)[1])
        rows = Columns(
            part=frames.part.code,
            first_word=wordings.lists.items[frames.start],
            frame=frames.surroundings,
            concept=meanings[frames.owner],
            rest=Index.of(wordings.whole.code[is_label], meanings[is_label]).first(frames.emptied),
        )
        return Columns(rows=rows, index=Index.of(rows.part).table)

    def _sum_variations(self) -> Columns:
        terminology = self._terminology
        sizes = terminology.label_counts(np.arange(terminology.meanings.size))
        concepts = np.flatnonzero((sizes > 1) & terminology.meanings.are_concepts[:-1])
        keys = fingerprints(Lists.of(sizes, terminology.table.wording_code))[concepts]

        def compare(places: np.ndarray) -> Columns:
            texts = terminology.table.wording.decoded
            numbers = map(terminology.of_meaning, concepts[places].tolist())
            return tabulate(
                _Variation, (_vary(*(unpacked(texts[n]) for n in own)) for own in numbers)
            )

        found = terminology.memo.rows("variations", keys, compare)
        swaps = found.swaps.items
        return Columns(
            swaps=Index.of(swaps.couple).table,
            swaps_by_word=Index.of(swaps.word, fingerprints(swaps.couple)).table,
            swapped=Index.of(found.swapped.items).table,
            paraphrases=_commonest_first(found.paraphrases.items),
        )


def _vary(name: Wording, *others: Wording) -> _Variation:
    couples: set[tuple[str, str]] = set()
    paraphrases = []
    for other in others:
        left, right, _, _ = contrast(name, other)
        couples.update(product(left, right), product(right, left))
        if left and right and max(len(left), len(right)) <= _LONGEST_PARAPHRASE:
            paraphrases += [
                _Paraphrase(wording_code(x), packed(y)) for x, y in ((left, right), (right, left))
            ]
    swaps = sorted(_Swap(wording_code((a,)), wording_code((a, b))) for a, b in couples)
    return _Variation(swaps, sorted({swap.word for swap in swaps}), paraphrases)


def _commonest_first(paraphrases: Columns) -> Columns:
    others = Wordings(paraphrases.other.decoded).whole
    identities = fingerprints(paraphrases.part, others.code)
    _, firsts, counts = np.unique(identities, return_index=True, return_counts=True)
    rows = firsts[np.lexsort((firsts, -counts))]
    return Columns(index=Index.of(paraphrases.part[rows]).table, **others.at(rows)._asdict())
