"""The similarity measures of Ferret (2010), and the bootstrapping that it tries.

Σ∩ runs over the contexts that x and y share, Σ over all. An empty denominator gives 0.

    cosine           Σ∩ x·y / √(Σx² Σy²)
    jaccard          Σ∩ min(x,y) / Σ max(x,y)
    jaccard-dagger   Σ∩ min(x,y) / Σ∩ max(x,y)
    dice             2 Σ∩ min(x,y) / (Σx + Σy)
    dice-dagger      2 Σ∩ x·y / (Σx + Σy)
    lin              Σ∩ (x + y) / (Σx + Σy)
    ehlert           Σ∩ p(x|c) p(c|y), from unweighted counts

Ehlert's is the confusion probability of the target x given the candidate y. The other direction
favours frequent candidates, and falls far short of the paper's figures.

Source: Ferret, "Similarité sémantique et extraction de synonymes à partir de corpus", 2010.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from vectors.conceptual.operators import normalise
from vectors.conceptual.rows import divide, row_sums, scale_rows, select
from vectors.distributional.neighbours import Neighbours
from vectors.distributional.search import MINIMUM, PRODUCT, SUM, Arrays, accumulate, arrays, best_of

# Each takes the function that gives Σ∩ of an overlap, and Σx + Σy.
_FORMULAS: dict[str, Callable[[Callable[[int], np.ndarray], np.ndarray], np.ndarray]] = {
    "cosine": lambda shared, _: shared(PRODUCT),
    "jaccard": lambda shared, total: divide(least := shared(MINIMUM), total - least),
    "jaccard-dagger": lambda shared, _: divide(least := shared(MINIMUM), shared(SUM) - least),
    "dice": lambda shared, total: divide(2 * shared(MINIMUM), total),
    "dice-dagger": lambda shared, total: divide(2 * shared(PRODUCT), total),
    "lin": lambda shared, total: divide(shared(SUM), total),
    "ehlert": lambda shared, _: shared(PRODUCT),
}
MEASURES = tuple(_FORMULAS)

_BLOCK_CELLS = 1 << 17


class Similarity:
    """A measure over the rows of a matrix of weights (of counts, for Ehlert's).

    >>> Similarity(csr_array([[1.0, 2, 0], [0, 1, 1]]), "lin").of_pairs([0], [1]).round(2)
    array([0.6])
    """

    def __init__(self, weights: csr_array, measure: str) -> None:
        self.measure = measure
        self.totals = row_sums(weights).astype(np.float32)
        self.targets = self.candidates = normalise(weights) if measure == "cosine" else weights
        if measure == "ehlert":
            self.candidates = scale_rows(weights, divide(1, row_sums(weights)))
            by_context = weights.T.tocsr()
            self.targets = scale_rows(by_context, divide(1, row_sums(by_context))).T.tocsr()

    @cached_property
    def postings(self) -> csr_array:
        return self.candidates.T.tocsr()

    def of_pairs(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        x, y = np.asarray(x, np.int64), np.asarray(y, np.int64)
        operands = arrays(self.targets), arrays(self.candidates), self.targets.shape[1]
        shared = _pair_overlaps(x, y, *operands)
        return _FORMULAS[self.measure](shared.__getitem__, self.totals[x] + self.totals[y])

    def nearest(self, rows: Sequence[int], count: int) -> Neighbours:
        """The `count` words most like each of `rows`, out of all the others."""
        size = len(self.totals)
        step = max(1, _BLOCK_CELLS // size)
        operands = size, arrays(self.targets), arrays(self.postings)
        parts = []
        for start in range(0, len(rows), step):
            block = np.array(rows[start : start + step])
            shared = partial(_block_overlaps, block, *operands)
            scores = _FORMULAS[self.measure](shared, self.totals[block, None] + self.totals)
            scores[np.arange(len(block)), block] = 0
            parts.append(best_of(scores, count))
        return Neighbours.stack(parts)


def bootstrap(
    weights: csr_array, neighbours: Neighbours, min_similarity: float, min_weight: float
) -> csr_array:
    """Reweight each context of a word by the neighbours that have it too.

    w′(t,c) = Σ sim(t,i) over the neighbours i with sim(t,i) ≥ σ and w(i,c) ≥ τ. No word gains a
    context. Source: Zhitomirsky-Geffet and Dagan (2009), as Ferret (2010) applies it.

    >>> near = Neighbours(np.array([[1], [0]]), np.array([[0.5], [0.5]]))
    >>> bootstrap(csr_array([[1.0, 2], [3, 0]]), near, 0.1, 2).toarray()
    array([[0.5, 0. ],
           [0. , 0. ]], dtype=float32)
    """
    similar = neighbours.matrix()
    similar = select(similar, similar.data >= min_similarity)
    strong = select(weights, weights.data >= min_weight)
    votes = _votes(arrays(weights), arrays(similar), arrays(strong), weights.shape[1])
    return select(csr_array((votes, weights.indices, weights.indptr), weights.shape), votes > 0)


@njit(cache=True, nogil=True)
def _block_overlaps(
    rows: np.ndarray, size: int, words: Arrays, postings: Arrays, overlap: int
) -> np.ndarray:
    totals = np.zeros((len(rows), size), np.float32)
    for i, row in enumerate(rows):
        accumulate(totals[i], row, words, postings, overlap)
    return totals


@njit(cache=True, nogil=True)
def _pair_overlaps(
    x: np.ndarray, y: np.ndarray, left: Arrays, right: Arrays, width: int
) -> np.ndarray:
    (x_values, x_contexts, x_starts), (y_values, y_contexts, y_starts) = left, right
    shared = np.zeros((3, len(x)))
    spread = np.zeros(width, np.float32)
    for pair in range(len(x)):
        own = range(x_starts[x[pair]], x_starts[x[pair] + 1])
        for entry in own:
            spread[x_contexts[entry]] = x_values[entry]
        for entry in range(y_starts[y[pair]], y_starts[y[pair] + 1]):
            a, b = spread[y_contexts[entry]], y_values[entry]
            if a > 0:
                shared[PRODUCT, pair] += a * b
                shared[MINIMUM, pair] += min(a, b)
                shared[SUM, pair] += a + b
        for entry in own:
            spread[x_contexts[entry]] = 0
    return shared


@njit(cache=True, nogil=True)
def _votes(weights: Arrays, similar: Arrays, strong: Arrays, width: int) -> np.ndarray:
    _, contexts, starts = weights
    scores, neighbours, neighbour_starts = similar
    _, strong_contexts, strong_starts = strong
    votes = np.zeros(len(contexts), np.float32)
    totals = np.zeros(width, np.float32)
    for row in range(len(starts) - 1):
        for entry in range(starts[row], starts[row + 1]):
            totals[contexts[entry]] = 0
        for link in range(neighbour_starts[row], neighbour_starts[row + 1]):
            neighbour = neighbours[link]
            for entry in range(strong_starts[neighbour], strong_starts[neighbour + 1]):
                totals[strong_contexts[entry]] += scores[link]
        for entry in range(starts[row], starts[row + 1]):
            votes[entry] = totals[contexts[entry]]
    return votes
