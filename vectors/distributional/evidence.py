"""What the text and the spelling say about a word and each of its candidate neighbours."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from vectors.conceptual.rows import row_numbers, with_values
from vectors.distributional import spelling
from vectors.distributional.candidates import Candidates, View
from vectors.distributional.neighbours import NOBODY, Neighbours
from vectors.distributional.search import Arrays, arrays, best_of
from vectors.distributional.spelling import Spelled
from vectors.distributional.weights import damped_pmi

# The ways in which two words are joined, and the most places apart that each allows.
JOINS = {
    "adjacent": 1,
    "or": 4,
    "and": 3,
    "comma": 2,
    "bracket": 3,
    "naming": 7,
    "be": 4,
    "of": 3,
    "quote": 4,
}
_GLOSSING_JOINS = [list(JOINS).index(name) for name in ("or", "bracket", "naming")]

# Positions, bag of words, glossing joins, spelling.
VIEW_WEIGHTS = [1.0, 1.0, 0.1, 0.15]
CONTEXT_VIEWS = 2  # the first of those
_USE_TRAITS = 4  # frequency and the shares of uses, which lead a word's traits
_CIRCLE, _INNER_CIRCLE = 30, 10
_BY_RANK = 1 / np.sqrt(np.arange(_CIRCLE, dtype=np.float32) + 2)
_COMMON_CONTEXTS = 128


class Counts(NamedTuple):
    """A corpus as the default method sees it. The rows of each are the targets."""

    positions: csr_array  # every token at its own place in the window
    bag: csr_array  # content words in the window, function words passed over
    joins: csr_array
    columns: np.ndarray  # each target's column in `bag`
    frequency: np.ndarray
    traits: np.ndarray  # shares of uses: capitalised, in capitals, inflected; and 1 for a phrase


def context_view(counts: csr_array) -> View:
    return View.of_cosines(damped_pmi(counts))


def glossing_view(joins: csr_array, frequency: np.ndarray) -> View:
    """How much of two words' use goes to explaining one by the other: "X, also called Y"."""
    size = joins.shape[0]
    others, kinds = np.divmod(joins.indices, len(JOINS))
    kept = np.isin(kinds, _GLOSSING_JOINS)
    pairs = csr_array((joins.data[kept], (row_numbers(joins)[kept], others[kept])), (size, size))
    scale = np.sqrt(frequency[row_numbers(pairs)] * frequency[pairs.indices])
    return View.of_scores(with_values(pairs, np.sqrt(pairs.data / scale).astype(np.float32)))


def spelling_view(words: list[str]) -> View:
    return View.of_cosines([spelling.gram_vectors(words)])


@dataclass
class Evidence:
    """All that `features` needs about the whole vocabulary."""

    candidates: Candidates
    joins: Arrays
    meetings: Arrays  # targets × targets: how often they are in one window
    circles: Neighbours  # the nearest by contexts alone
    habits: np.ndarray  # unit rows: the company kept with articles, prepositions and marks
    traits: np.ndarray  # traits × targets
    spelled: Spelled | None

    @classmethod
    def of(cls, counts: Counts, candidates: Candidates, spelled: Spelled | None) -> "Evidence":
        circles = best_of(candidates.likeness[:CONTEXT_VIEWS].sum(axis=0), _CIRCLE, candidates.rows)
        # A word that is close to many others (a hub) is less likely to be the synonym of each.
        near = circles.scores
        crowding = near[:, 0], near[:, :_INNER_CIRCLE].mean(axis=1), near[:, -1]
        traits = np.vstack([np.log(counts.frequency), counts.traits.T, np.sqrt(crowding)])
        joins, meetings = arrays(counts.joins), arrays(counts.bag[:, counts.columns])
        common = np.argsort(-counts.positions.sum(axis=0), kind="stable")[:_COMMON_CONTEXTS]
        habits = _unit(np.sqrt(counts.positions[:, common].toarray(), dtype=np.float32))
        habits, traits = _unit(habits - habits.mean(axis=0)), traits.astype(np.float32)
        return cls(candidates, joins, meetings, circles, habits, traits, spelled)

    def features(self, rows: np.ndarray) -> np.ndarray:
        """Features × rows × candidates. None of them names a word.

        The first two are the likeness of contexts, as a share of the best candidate's.
        """
        others = self.candidates.rows[rows]
        likeness = np.sqrt(self.candidates.likeness[:, rows])
        theirs = self.traits.take(others, axis=1)
        own = np.broadcast_to(self.traits[:, rows, None], theirs.shape)
        by_contexts = likeness[:CONTEXT_VIEWS]
        parts = [
            by_contexts / (by_contexts.max(axis=2, keepdims=True) + 1e-6),
            likeness,
            _dots(self.habits, rows, others),
            np.log1p(_gather(self.joins, rows, others, len(JOINS))),
            np.log1p(_gather(self.meetings, rows, others, 1)),
            _circle_features(self.circles.rows, rows, others),
            own,
            theirs,
            np.abs(own[:_USE_TRAITS] - theirs[:_USE_TRAITS]),
        ]
        if self.spelled is not None:
            parts += _spelling_features(self.spelled, rows, others)
        return np.concatenate(parts, dtype=np.float32)


def _spelling_features(spelled: Spelled, rows: np.ndarray, others: np.ndarray) -> list[np.ndarray]:
    prefix, suffix, common = shared = spelling.shared_letters(*spelled, rows, others)
    lengths = spelled.lengths.astype(np.float32)
    shorter = np.minimum(lengths[rows, None], lengths[others])
    longer = np.maximum(lengths[rows, None], lengths[others])
    unshared = shorter - common, longer - common, longer - prefix - suffix
    return [np.log1p(shared), shared / shorter, np.log1p(np.maximum(unshared, 0))]


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9)


@njit(cache=True, nogil=True, fastmath=True)
def _dots(vectors: np.ndarray, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    dots = np.zeros((1, *others.shape), np.float32)
    for i, row in enumerate(rows):
        for j, other in enumerate(others[i]):
            own, theirs, total = vectors[row], vectors[other], np.float32(0)
            for axis in range(len(own)):
                total += own[axis] * theirs[axis]
            dots[0, i, j] = total
    return dots


@njit(cache=True, nogil=True)
def _gather(matrix: Arrays, rows: np.ndarray, others: np.ndarray, kinds: int) -> np.ndarray:
    """Kinds × rows × candidates, from a matrix whose column y · kinds + k is about word y."""
    values, columns, starts = matrix
    gathered = np.zeros((kinds, *others.shape), np.float32)
    places = np.full(len(starts), -1, np.int32)
    for i, row in enumerate(rows):
        for j, other in enumerate(others[i]):
            places[other] = j
        for entry in range(starts[row], starts[row + 1]):
            other, kind = divmod(np.int64(columns[entry]), kinds)
            if places[other] >= 0:
                gathered[kind, i, places[other]] = values[entry]
        for other in others[i]:
            places[other] = -1
    return gathered


@njit(cache=True, nogil=True, fastmath=True)
def _circle_features(circles: np.ndarray, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """How high each word stands among the other's nearest, and how many nearest they share."""
    features = np.zeros((3, *others.shape), np.float32)
    standing = np.zeros(len(circles) + 1, np.float32)  # the last place is NOBODY's
    for i, row in enumerate(rows):
        for rank in range(_CIRCLE):
            standing[circles[row, rank]] = _BY_RANK[rank]
        standing[NOBODY] = 0
        for j, other in enumerate(others[i]):
            back = common = np.float32(0)
            for rank in range(_CIRCLE):
                member = circles[other, rank]
                back += _BY_RANK[rank] * (member == row)
                common += _BY_RANK[rank] * standing[member]
            features[0, i, j], features[1, i, j] = standing[other], back
            features[2, i, j] = np.sqrt(common)
        for member in circles[row]:
            standing[member] = 0
    return features
