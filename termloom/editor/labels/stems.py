"""The words of a thesaurus's names, and which of them the names use for each other."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, permutations

import numpy as np
from scipy import sparse

from termloom.editor.labels.catalogue import Catalogue
from termloom.editor.labels.spelling import content_stems, content_words, rarity, stem
from termloom.editor.matrices import incidence
from termloom.model.arrays import Strings
from vectors.conceptual.operators import normalise

LONGEST_NAME = 6  # content words that are aligned one by one
_MOST_NAMES_PAIRED = 12


@dataclass(frozen=True)
class Stems:
    """Stems are numbered in order. One more number, `unknown`, stands for any that no name has."""

    language: str
    texts: Strings
    words: Strings  # the commonest word with each stem
    rarity: np.ndarray  # among the concepts; `unknown` is the rarest of all
    of_names: np.ndarray  # as `padded` gives them
    of_concepts: sparse.csr_array
    substitutes: sparse.csr_array

    @classmethod
    def of(cls, catalogue: Catalogue) -> "Stems":
        language = catalogue.language
        spelled = [content_words(name, language) for name in catalogue.names]
        counts = Counter(word for name in spelled for word in name)
        by_count = sorted(counts, key=lambda word: (counts[word], word))
        commonest = {stem(word, language): word for word in by_count}
        numbers = {text: number for number, text in enumerate(sorted(commonest))}
        names = [[numbers[stem(word, language)] for word in name] for name in spelled]
        distinct = [sorted(set(name)) for name in names]
        of_concepts = catalogue.named @ incidence(distinct, len(numbers) + 1)
        return cls(
            language=language,
            texts=Strings.of(numbers),
            words=Strings.of(commonest[text] for text in numbers),
            rarity=rarity(of_concepts),
            of_names=padded(names),
            of_concepts=of_concepts,
            substitutes=_substitutes(catalogue, names, of_concepts),
        )

    @property
    def unknown(self) -> int:
        return len(self.texts)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {text: number for number, text in enumerate(self.texts)}

    def number(self, text: str) -> int:
        return self.numbers.get(text, self.unknown)

    def vectors(self, texts: Sequence[str]) -> sparse.csr_array:
        """Unit vectors of the texts' stems, weighted by their rarity."""
        rows = [sorted(set(map(self.number, content_stems(text, self.language)))) for text in texts]
        return normalise(incidence(rows, len(self.rarity)) * self.rarity)

    def names_in(self, text: str) -> Iterator[tuple[range, int]]:
        """Each run of a text's content words that spells a name, with that name, in order."""
        numbers = [self.number(found) for found in content_stems(text, self.language)]
        for start in range(len(numbers)):
            for end in range(min(start + LONGEST_NAME, len(numbers)), start, -1):
                for name in self._names_by_stems.get(tuple(numbers[start:end]), ()):
                    yield range(start, end), name

    @cached_property
    def _names_by_stems(self) -> dict[tuple[int, ...], list[int]]:
        found = defaultdict(list)
        sizes = (self.of_names >= 0).sum(axis=1).tolist()
        for name, row in enumerate(self.of_names.tolist()):
            found[tuple(row[: sizes[name]])].append(name)
        return dict(found)


def padded(rows: Sequence[Sequence[int]]) -> np.ndarray:
    """Each row's last LONGEST_NAME numbers, then -1 to fill it."""
    tails = [list(row[-LONGEST_NAME:]) for row in rows]
    filled = [tail + [-1] * (LONGEST_NAME - len(tail)) for tail in tails]
    return np.array(filled, np.int32).reshape(len(rows), LONGEST_NAME)


def _substitutes(
    catalogue: Catalogue, names: list[list[int]], of_concepts: sparse.csr_array
) -> sparse.csr_array:
    """How far one stem can stand for another, as "farm" does for "agricultural".

    Two names of one concept that differ in a word or two are evidence for those words. With n such
    pairs, and m concepts that use the rarer of the two stems, the strength is √(n / (m + 1)).
    """
    counts: Counter[tuple[int, int]] = Counter()
    for start, end in pairwise(catalogue.named.indptr.tolist()):
        found: set[tuple[int, int]] = set()
        for one, other in permutations(map(set, names[start:end][:_MOST_NAMES_PAIRED]), 2):
            left, right = one - other, other - one
            if len(left) * len(right) <= 2:
                found.update((a, b) for a in left for b in right)
        counts.update(found)
    width = of_concepts.shape[1]
    uses = np.bincount(of_concepts.indices, minlength=width)
    a, b = np.array(list(counts), np.int32).reshape(-1, 2).T
    strengths = np.sqrt(np.array(list(counts.values())) / (np.minimum(uses[a], uses[b]) + 1))
    return sparse.csr_array((strengths.astype(np.float32), (a, b)), shape=(width, width))
