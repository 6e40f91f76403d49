"""Each word's likeliest neighbours, from an inverted index whose cost is linear in its size."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array, vstack

from vectors.conceptual.operators import normalise
from vectors.conceptual.rows import keep_strongest
from vectors.distributional.neighbours import NOBODY
from vectors.distributional.search import PRODUCT, Arrays, accumulate, arrays, strongest

CANDIDATES = 200
CONTEXTS_PER_WORD = 800
# A context such as "the" goes with every word. Keeping only its strongest words loses little, and
# spares the search the square of their number.
WORDS_PER_CONTEXT = 300


class View(NamedTuple):
    """One kind of likeness: the product of `words` (× contexts) and `postings` (× words)."""

    words: csr_array
    postings: csr_array

    @classmethod
    def of_cosines(cls, stretches: Iterable[csr_array]) -> "View":
        """`stretches` are the words' weights, some rows at a time."""
        unit = (normalise(keep_strongest(weights, CONTEXTS_PER_WORD)) for weights in stretches)
        postings = keep_strongest(vstack(list(unit), format="csr").T.tocsr(), WORDS_PER_CONTEXT)
        return cls(postings.T.tocsr(), postings)

    @classmethod
    def of_scores(cls, scores: csr_array) -> "View":
        """A likeness that is already known for each pair."""
        size = scores.shape[0]
        identity = np.ones(size, np.float32), np.arange(size), np.arange(size + 1)
        return cls(csr_array(identity, shape=(size, size)), scores)


class Candidates(NamedTuple):
    rows: np.ndarray  # words × candidates, best first, padded with NOBODY
    likeness: np.ndarray  # views × words × candidates

    @classmethod
    def stack(cls, parts: "list[Candidates]") -> "Candidates":
        rows, likeness = zip(*parts, strict=True)
        return cls(np.vstack(rows), np.hstack(likeness))


def find_candidates(views: list[View], weights: list[float], rows: range) -> Candidates:
    """For consecutive rows, the words with the highest weighted sum of the views' likenesses."""
    found = np.full((len(rows), CANDIDATES), NOBODY, np.int32)
    likeness = np.zeros((len(views), *found.shape), np.float32)
    totals = np.zeros((len(views) + 1, views[0].words.shape[0]), np.float32)
    words = tuple(arrays(view.words) for view in views)
    postings = tuple(arrays(view.postings) for view in views)
    _search(rows.start, words, postings, np.array(weights, np.float32), totals, found, likeness)
    return Candidates(found, likeness)


@njit(cache=True, nogil=True)
def _search(
    first_row: int,
    words: tuple[Arrays, ...],
    postings: tuple[Arrays, ...],
    weights: np.ndarray,
    totals: np.ndarray,
    found: np.ndarray,
    likeness: np.ndarray,
) -> None:
    mixed = totals[-1]
    for i in range(len(found)):
        totals.fill(0)
        for view in range(len(weights)):
            total, weight = totals[view], weights[view]
            accumulate(total, first_row + i, words[view], postings[view], PRODUCT)
            for other in range(len(mixed)):
                mixed[other] += weight * total[other]
        mixed[first_row + i] = 0
        for rank in range(strongest(mixed, found[i])):
            for view in range(len(weights)):
                likeness[view, i, rank] = totals[view, found[i, rank]]
