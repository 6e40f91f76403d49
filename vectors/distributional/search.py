"""Compiled pieces of all-pairs search over an inverted index."""

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from vectors.distributional.neighbours import NOBODY, Neighbours

PRODUCT, MINIMUM, SUM = range(3)
_LAST_PLACE = 2**31 - 1

Arrays = tuple[np.ndarray, np.ndarray, np.ndarray]  # a CSR matrix's values, columns and row starts


def arrays(matrix: csr_array) -> Arrays:
    """A matrix as the compiled loops take it: always the same types, so they compile once.

    Unsigned indices spare each access the test for a negative one.
    """
    data = np.require(matrix.data, np.float32, ["C", "W"])
    indices = np.require(matrix.indices, np.int32, ["C", "W"])
    indptr = np.require(matrix.indptr, np.int32, ["C", "W"])
    return data, indices.view(np.uint32), indptr.view(np.uint32)


@njit(cache=True, nogil=True)
def accumulate(totals: np.ndarray, row: int, words: Arrays, postings: Arrays, overlap: int) -> None:
    """Add to totals[y] the sum of overlap(weight of `row`, weight of y) over shared contexts."""
    weights, contexts, starts = words
    others, owners, posting_starts = postings
    for entry in range(starts[row], starts[row + 1]):
        weight, context = weights[entry], contexts[entry]
        first, last = posting_starts[context], posting_starts[context + 1]
        if overlap == PRODUCT:
            for place in range(first, last):
                totals[owners[place]] += weight * others[place]
        elif overlap == MINIMUM:
            for place in range(first, last):
                totals[owners[place]] += min(weight, others[place])
        else:
            for place in range(first, last):
                totals[owners[place]] += weight + others[place]


@njit(cache=True, nogil=True)
def strongest(scores: np.ndarray, places: np.ndarray) -> int:
    """Fill `places` with those of the highest positive scores, best first, and say how many.

    Ties go to the lower place. Positive floats sort as their bit patterns do, and counting those
    vectorises, where a heap or a sort would branch at random.
    """
    bits, wanted = scores.view(np.int32), len(places)
    # At least `wanted` scores reach a floor that the maxima of so many disjoint groups reach.
    maxima = np.zeros(min(4 * wanted, len(bits)), np.int32)
    for start in range(0, len(bits), len(maxima)):
        part = bits[start : start + len(maxima)]
        for i in range(len(part)):
            maxima[i] = max(maxima[i], part[i])
    floor = np.int32(0)
    for bit in range(30, -1, -1):
        trial, reaching = np.int32(floor | 1 << bit), np.int32(0)
        for i in range(len(maxima)):
            reaching = np.int32(reaching + (maxima[i] >= trial))
        floor = trial if reaching >= wanted else floor

    kept = np.empty(len(bits), np.int64)
    floor, found, tied = max(floor, np.int32(1)), 0, 0
    for place in range(len(bits)):
        if bits[place] >= floor:
            tied += bits[place] == floor
            kept[found] = (np.int64(bits[place]) << 32) + (_LAST_PLACE - place)
            found += bits[place] > floor or tied <= wanted
    for i in range(found):
        rank = 0
        for j in range(found):
            rank += kept[j] > kept[i]
        if rank < wanted:
            places[rank] = _LAST_PLACE - (kept[i] & _LAST_PLACE)
    return min(found, wanted)


def best_of(scores: np.ndarray, count: int, candidates: np.ndarray | None = None) -> Neighbours:
    """The highest positive scores of each row. `candidates` says whose they are, else the column.

    >>> best_of(np.array([[0.25, 0.0, 0.5]]), 3).rows
    array([[ 2,  0, -1]], dtype=int32)
    """
    scores = np.ascontiguousarray(scores, np.float32)
    places = np.full((len(scores), count), NOBODY, np.int32)
    _fill_best(scores, places)
    filled = places != NOBODY
    best = np.take_along_axis(scores, places, 1) * filled
    if candidates is not None:
        places = np.where(filled, np.take_along_axis(candidates, places, 1), places)
    return Neighbours(places, best)


@njit(cache=True, nogil=True)
def _fill_best(scores: np.ndarray, places: np.ndarray) -> None:
    for row in range(len(scores)):
        strongest(scores[row], places[row])
