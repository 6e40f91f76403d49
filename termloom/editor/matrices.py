"""Small operations that work on dense and sparse rows alike."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import iadd
from typing import Any

import numpy as np
from scipy import sparse

from vectors.conceptual.rows import canonical, row_numbers, row_sizes, row_sums

Vectors = Any  # rows, dense or sparse

_DENSE_ENOUGH = 0.01


def incidence(rows: Sequence[Sequence[int]], width: int) -> sparse.csr_array:
    """A matrix with a one at each of each row's columns."""
    columns = np.array([column for row in rows for column in row], np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array(
        (np.ones(len(columns), np.float32), columns, starts), shape=(len(rows), width)
    )


def runs(sizes: Sequence[int] | np.ndarray) -> sparse.csr_array:
    """Groups by items, where each group's items follow those of the group before.

    >>> runs([2, 0, 1]).toarray().tolist()
    [[1.0, 1.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.0, 1.0]]
    """
    starts = np.cumsum([0, *sizes], dtype=np.int32)
    items = np.arange(starts[-1], dtype=np.int32)
    return sparse.csr_array(
        (np.ones(len(items), np.float32), items, starts), shape=(len(sizes), len(items))
    )


def lengths(vectors: Vectors) -> np.ndarray:
    """Each row's length, or a tiny one that is safe to divide by."""
    return np.sqrt(np.maximum(dots(vectors, vectors), 1e-12), dtype=np.float32)


def scaled(vectors: Vectors, divisors: np.ndarray) -> Vectors:
    return sparse.diags_array(1 / divisors) @ vectors


def unit(vectors: Vectors) -> Vectors:
    return scaled(vectors, lengths(vectors))


def dots(one: Vectors, other: Vectors) -> np.ndarray:
    """Each row's product with the same row of the other."""
    return (one * other).sum(axis=1)


def dots_with(vectors: Vectors, others: Vectors, which: np.ndarray) -> np.ndarray:
    """`dots(vectors, others[which])`, with no copy of a long row for each time that it is named.

    >>> rows = sparse.csr_array([[1.0, 2], [0, 3]])
    >>> dots_with(rows, rows, np.array([1, 1])).tolist()
    [6.0, 9.0]
    """
    if not sparse.issparse(vectors) or not vectors.nnz:
        return dots(vectors, others[which])
    theirs = canonical(others)[which[row_numbers(vectors)], vectors.indices]
    return row_sums(vectors, vectors.data * theirs)


def cosines(rows: Vectors, columns: Vectors) -> np.ndarray:
    """Of every unit row of the first with every one of the second."""
    if not sparse.issparse(rows):
        return rows @ columns.T
    # Conceptual vectors all overlap, so their product is quicker with one side dense.
    if columns.nnz > _DENSE_ENOUGH * np.prod(columns.shape):
        return rows @ columns.T.toarray(order="C")
    return (rows @ columns.T.tocsr()).toarray()


def weighted_mean(parts: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    """Of the parts that there are."""
    total = sum(weights[name] for name in parts)
    shares = (weights[name] / total * part for name, part in parts.items())
    return reduce(iadd, shares)


def stacked(parts: Sequence[Vectors]) -> Vectors:
    return sparse.vstack(parts, format="csr") if sparse.issparse(parts[0]) else np.vstack(parts)


def group_max(groups: sparse.csr_array, values: np.ndarray) -> np.ndarray:
    """For each group, the greatest of the rows of `values` that it holds, and at least 0.

    >>> group_max(runs([1, 0, 2]), np.array([[-1, 2], [3, 1], [2, 4]])).tolist()
    [[0.0, 2.0], [0.0, 0.0], [3.0, 4.0]]
    """
    # The first member of every group at once, then the second: far quicker than reduceat. With
    # the largest groups first, those that have an nth member lie together.
    sizes = row_sizes(groups)
    order = np.argsort(-sizes, kind="stable")
    starts = groups.indptr[order]
    best = np.zeros((len(sizes), values.shape[1]), np.float32)
    for place, count in enumerate(len(sizes) - np.cumsum(np.bincount(sizes))[:-1]):
        np.maximum(best[:count], values[groups.indices[starts[:count] + place]], out=best[:count])
    return best[np.argsort(order)]


def strongest(scores: np.ndarray, count: int) -> np.ndarray:
    """For each column of `scores`, a row of the numbers of its best rows, best first."""
    by_text = np.ascontiguousarray(-scores.T)
    count = min(count, by_text.shape[1])
    best = np.sort(np.argpartition(by_text, count - 1, axis=1)[:, :count], axis=1)
    order = np.argsort(np.take_along_axis(by_text, best, 1), axis=1, kind="stable")
    return np.take_along_axis(best, order, 1)
