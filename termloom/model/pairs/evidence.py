"""What the lexicon says of a pair of readings, as named numbers.

Most are a product of two sparse profiles. A profile is made once for each distinct reading, and
only if a measure asks for it.
"""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from termloom.model.general import General
from termloom.model.general.contrasts import OPPOSITES_KEPT, Source
from termloom.model.pairs.readings import TAGS, Readings, pos_shares, tag_numbers, with_pos
from vectors.conceptual.antonymy import ANY_CONTEXT
from vectors.conceptual.operators import normalise, norms
from vectors.conceptual.pairwise import dots, dots_with_normed_sums
from vectors.conceptual.rows import (
    adjacency,
    divide,
    keep_strongest,
    row_sizes,
    row_sums,
    symmetric,
)

FULLY = 0.999  # a measure of 1, less rounding

_POINTING = 0.25
_WORTH_THREADS = 5000  # pairs
_MOST_THREADS = 4


class Evidence:
    """The measures of some pairs. All are symmetric.

    `readings` has each distinct reading once, and `a` and `b` are its rows for the pairs' sides.
    """

    def __init__(self, sides: Readings) -> None:
        """`sides` has the first side of every pair, and then the second of each."""
        numbers, rows = np.unique(sides.numbers, return_inverse=True)
        self.general, self.readings = sides.general, replace(sides, numbers=numbers)
        self.a, self.b = rows.astype(np.int32).reshape(2, -1)
        self._measured: dict[str, np.ndarray] = {}
        self._opposites: dict[Source, csr_array] = {}
        self._relatives: dict[tuple[str, ...], csr_array] = {}

    @classmethod
    def of_terms(cls, general: General, a: np.ndarray, b: np.ndarray) -> "Evidence":
        """The evidence on pairs of the lexicon's terms, in all their senses."""
        return cls(Readings(general, np.concatenate([a, b])))

    def __len__(self) -> int:
        return len(self.a)

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._measured:
            self._measured[name] = MEASURES[name](self).astype(np.float32)
        return self._measured[name]

    def table(self, names: Sequence[str]) -> np.ndarray:
        """Pairs × measures. SciPy's loops release the interpreter, so threads share the work."""
        if len(self) >= _WORTH_THREADS:
            shares = [[name for name in group if name in names] for group in _SHARING_WORK]
            shares += [[name] for name in names if not any(name in own for own in _SHARING_WORK)]
            with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
                list(pool.map(lambda share: [self[name] for name in share], shares))
        return np.array([self[name] for name in names]).T

    def only(self, pairs: np.ndarray) -> "Evidence":
        """The evidence on some of the pairs, with what has been measured so far."""
        chosen = Evidence(self.readings[np.r_[self.a[pairs], self.b[pairs]]])
        chosen._measured = {name: values[pairs] for name, values in self._measured.items()}
        return chosen

    def in_pos(self, pos: np.ndarray) -> "Evidence":
        """The same pairs, each read in one of `TAGS`; the empty tag leaves a pair as it is."""
        codes = np.array([self.a, self.b]) * len(TAGS) + tag_numbers(pos)
        uses, sides = np.unique(codes.ravel(), return_inverse=True)
        rows, tags = np.divmod(uses, len(TAGS))
        return Evidence(with_pos(self.readings[rows], TAGS[tags])[sides])

    def shared_pos(self) -> np.ndarray:
        """The part of speech in which each pair's sides are both likeliest; "" if none."""
        return TAGS[self.either(self.pos_shares, np.multiply).argmax(axis=1)]

    def linking_pos(self) -> np.ndarray:
        """The same, but a dictionary's antonyms choose among those in which it opposes them."""
        shares = self.either(self.pos_shares, np.multiply)
        stated = np.flatnonzero(self["antonym words"] > FULLY)
        a, b = self.senses[self.a[stated]], self.senses[self.b[stated]]
        opposed = a.multiply(b @ self.general.relation("antonym"))
        shares[stated] *= pos_shares(self.general, opposed) > 0
        return TAGS[shares.argmax(axis=1)]

    def either(self, values: np.ndarray, pick: np.ufunc) -> np.ndarray:
        """One value for each pair from those of its two readings."""
        return pick(values.take(self.a, axis=0), values.take(self.b, axis=0))

    def shared(self, profile: csr_array) -> np.ndarray:
        """The product of the two sides' profiles."""
        return dots(profile, self.a, profile, self.b)

    def joined(self, profile: csr_array, links: csr_array) -> np.ndarray:
        """How far symmetric links lead from one side's profile to the other's."""
        return dots(profile, self.a, profile @ links, self.b)

    def crossed(self, own: csr_array, reached: csr_array) -> np.ndarray:
        """How far what each side reaches is the other side: the mean of the two ways."""
        return (dots(own, self.a, reached, self.b) + dots(own, self.b, reached, self.a)) / 2

    def opposed(self, weights: csr_array, vectors: csr_array) -> np.ndarray:
        """The mean cosine in G of each side with the other's antonym vector, N(weights·vectors)."""
        sides, others = np.r_[self.a, self.b], np.r_[self.b, self.a]
        cosines = dots_with_normed_sums(self.readings.vectors, sides, weights, others, vectors)
        return cosines.reshape(2, -1).mean(axis=0)

    @cached_property
    def senses(self) -> csr_array:
        return normalise(self.readings.senses)

    @cached_property
    def pos_shares(self) -> np.ndarray:
        """Readings × `TAGS`: the probability of each part of speech."""
        return pos_shares(self.general, self.readings.senses)

    def relatives(self, *kinds: str) -> csr_array:
        """Readings × senses: those at the other end of some kinds of relation."""
        if kinds not in self._relatives:
            first, *others = (self.senses @ self.general.relation(kind) for kind in kinds)
            self._relatives[kinds] = sum(others, first)
        return self._relatives[kinds]

    def opposites(self, source: Source) -> csr_array:
        """Readings × terms: the opposites of the words around each reading."""
        if source not in self._opposites:
            self._opposites[source] = self.readings.opposites(source)
        return self._opposites[source]


def _whole_words(e: Evidence) -> np.ndarray:
    return e.either((row_sizes(e.readings.terms) == 1) & ~e.readings.negated, np.logical_and)


def _same_domain(e: Evidence, senses: csr_array) -> np.ndarray:
    """The cosine of the senses' weights, summed by domain. Domain 0 is that of those with none."""
    domains = e.general.sense_domain_numbers[senses.indices]
    parts = senses.data * (domains > 0), domains, senses.indptr.copy()
    summed = csr_array(parts, shape=(senses.shape[0], int(domains.max(initial=0)) + 1))
    summed.sum_duplicates()
    return e.shared(normalise(summed))


def _same_part_of_speech(e: Evidence) -> np.ndarray:
    shares = e.pos_shares[:, TAGS != ""]
    lengths = e.either(np.linalg.norm(shares, axis=1), np.multiply)
    cosines = divide(e.either(shares, np.multiply).sum(axis=1), lengths)
    # A lexicon that gives no part of speech rules none out.
    return np.where(lengths == 0, 1, cosines)


def _both_of(e: Evidence, pos: str) -> np.ndarray:
    return e.either(e.pos_shares[:, TAGS.tolist().index(pos)], np.minimum)


def _polysemy(e: Evidence) -> np.ndarray:
    return np.log(np.maximum(row_sizes(e.readings.senses), 1)) / 3


def _familiarity(e: Evidence) -> np.ndarray:
    """From 0 for a word that is neither counted nor used in any definition, to about 1."""
    terms, idf = e.readings.terms, e.general.term_idf
    counted = np.log1p(e.general.term_frequency[terms.indices])
    return row_sums(terms, terms.data**2 * (idf.max(initial=0) - idf[terms.indices] + counted)) / 12


def _listed_concepts(e: Evidence) -> np.ndarray:
    ends = [entry.ends for entry in e.general.opposed_axes if entry.context == ANY_CONTEXT]
    listed = adjacency(ends, len(e.general.axes))
    return e.joined(e.readings.vectors, symmetric(listed))


def _contrasted(e: Evidence, source: str) -> np.ndarray:
    return np.minimum(e.joined(e.readings.terms, e.general.contrasts[source]), 1)


def _antonym_wording(e: Evidence) -> np.ndarray:
    """The antonym vector among lexical vectors: costly, so nil unless that in G points this way."""
    pairs = np.flatnonzero(e["antonym vector"] > _POINTING)
    rows, sides = np.unique([e.a[pairs], e.b[pairs]], return_inverse=True)
    a, b = sides.reshape(2, -1)
    own, opposed = e.readings.wordings, e.opposites("stated")[rows] @ e.general.term_wordings
    lengths, values = norms(opposed), np.zeros(len(e))
    for side, other in ((a, b), (b, a)):
        values[pairs] += divide(dots(own, rows[side], opposed, other), lengths[other]) / 2
    return values


def _relatives_antonyms(e: Evidence) -> np.ndarray:
    """The same as the antonym vector, from the links between senses alone."""
    around = e.senses + 0.6 * e.relatives("similar", "derived", "pertains", "hypernym")
    antonyms = keep_strongest(around @ e.general.relation("antonym"), OPPOSITES_KEPT)
    return e.opposed(antonyms, e.general.sense_vectors)


MEASURES: dict[str, Callable[[Evidence], np.ndarray]] = {
    # Of the texts' form
    "whole words": _whole_words,
    "one denied": lambda e: e.either(e.readings.negated, np.not_equal),
    "same word": lambda e: e.shared(e.readings.terms),
    # In G, and among the lexical vectors
    "theme": lambda e: e.shared(e.readings.vectors),
    "opposed concepts": lambda e: e.joined(e.readings.vectors, e.general.axis_contrasts),
    "wording": lambda e: e.shared(e.readings.wordings),
    "mention": lambda e: e.crossed(e.readings.terms, e.readings.wordings),
    # In the kernel
    "same run": lambda e: e.shared(normalise(e.readings.runs)),
    "same paragraph": lambda e: _same_domain(e, e.readings.runs),
    "same head": lambda e: e.shared(normalise(e.readings.runs @ e.general.sense_concepts)),
    # In the dictionary
    "same sense": lambda e: e.shared(e.senses),
    "same domain": lambda e: _same_domain(e, e.senses),
    "same part of speech": _same_part_of_speech,
    "hypernym": lambda e: e.crossed(e.senses, e.relatives("hypernym", "instance")),
    "sibling": lambda e: e.shared(e.relatives("hypernym", "instance")),
    "similar": lambda e: e.crossed(e.senses, e.relatives("similar", "also")),
    "cluster": lambda e: e.shared(e.relatives("similar", "also")),
    "derived": lambda e: e.crossed(e.senses, e.relatives("derived", "pertains")),
    "ancestors": lambda e: e.shared(normalise(e.senses @ e.general.sense_ancestors)),
    "defines": lambda e: e.crossed(
        e.readings.terms, normalise(e.senses @ e.general.definition_terms)
    ),
    "least polysemy": lambda e: e.either(_polysemy(e), np.minimum),
    "most polysemy": lambda e: e.either(_polysemy(e), np.maximum),
    "least familiar": lambda e: e.either(_familiarity(e), np.minimum),
    "most familiar": lambda e: e.either(_familiarity(e), np.maximum),
    "nouns": lambda e: _both_of(e, "n"),
    "verbs": lambda e: _both_of(e, "v"),
    # From affixes and denials
    "negative affix": lambda e: _contrasted(e, "negation"),
    "denied": lambda e: _contrasted(e, "definition"),
    "near contrast": lambda e: e.crossed(e.readings.wordings, e.opposites("emergent")),
    "contrast vector": lambda e: e.opposed(e.opposites("emergent"), e.general.term_vectors),
    "least contrasted": lambda e: e.either(norms(e.opposites("emergent")), np.minimum),
    # From stated antonyms
    "listed concepts": _listed_concepts,
    "antonym senses": lambda e: e.joined(e.senses, e.general.relation("antonym")),
    "antonym words": lambda e: _contrasted(e, "stated") * (e["antonym senses"] > 0),
    "near antonym": lambda e: e.crossed(e.readings.wordings, e.opposites("stated")),
    "antonym vector": lambda e: e.opposed(e.opposites("stated"), e.general.term_vectors),
    "antonym wording": _antonym_wording,
    "least opposable": lambda e: e.either(norms(e.opposites("stated")), np.minimum),
    "relatives' antonyms": _relatives_antonyms,
}
# Measures that rest on the same profile stay in one thread. The costliest come first.
_SHARING_WORK = (
    ("antonym vector", "antonym wording", "near antonym", "least opposable"),
    ("near contrast", "contrast vector", "least contrasted"),
    ("relatives' antonyms",),
    ("hypernym", "sibling"),
    ("similar", "cluster"),
    ("antonym senses", "antonym words"),
)
