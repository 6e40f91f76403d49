"""Products of many pairs of rows, a block at a time so that the work stays in the CPU's cache.

A pair is x[x_rows[i]] and y[y_rows[i]]. Each function gives one number a pair.
"""

import numpy as np
from scipy.sparse import csr_array

from vectors.conceptual.rows import divide, row_sizes, row_sums

_SPARSE_BLOCK = 1 << 19  # components
_DENSE_BLOCK = 1 << 20  # cells


def dots(x: csr_array, x_rows: np.ndarray, y: csr_array, y_rows: np.ndarray) -> np.ndarray:
    """X·Y.

    >>> x = csr_array([[1.0, 2.0], [0.0, 3.0]])
    >>> dots(x, np.array([0, 0]), x, np.array([0, 1])).tolist()
    [5.0, 6.0]
    """
    x_sizes, y_sizes = row_sizes(x).take(x_rows), row_sizes(y).take(y_rows)
    filled = np.flatnonzero((x_sizes > 0) & (y_sizes > 0))
    products = np.zeros(len(x_rows))
    if filled.size:
        blocks = 1 + (x_sizes[filled].sum() + y_sizes[filled].sum()) // _SPARSE_BLOCK
        for pairs in np.array_split(filled, blocks):
            products[pairs] = row_sums(x[x_rows[pairs]].multiply(y[y_rows[pairs]]))
    return products


def dots_with_normed_sums(
    x: csr_array, x_rows: np.ndarray, weights: csr_array, y_rows: np.ndarray, vectors: csr_array
) -> np.ndarray:
    """X·Y, where row i of y is N(Σₖ weights[i, k] · vectors[k]). For a space of few axes.

    Such sums have hundreds of components. Each block of them is laid out densely and never stored,
    which is several times as fast as a sparse product.
    """
    products = np.zeros(len(x_rows))
    step = max(1, _DENSE_BLOCK // max(x.shape[1], 1))
    by_sum = np.argsort(y_rows)
    starts = np.searchsorted(y_rows[by_sum], np.arange(step, weights.shape[0], step))
    for block, pairs in enumerate(np.split(by_sum, starts)):
        if pairs.size:
            first = block * step
            sums = _dense_sums(weights[first : first + step], vectors)
            own = y_rows[pairs] - first
            lengths = np.sqrt(np.vecdot(sums, sums))
            products[pairs] = divide(_dense_dots(x[x_rows[pairs]], sums, own), lengths[own])
    return products


def _dense_sums(weights: csr_array, vectors: csr_array) -> np.ndarray:
    """weights @ vectors: a row's addends are laid end to end, and `toarray` adds them up."""
    addends = vectors[weights.indices]
    addends.data *= np.repeat(weights.data, row_sizes(addends))
    parts = addends.data, addends.indices, addends.indptr[weights.indptr]
    return csr_array(parts, shape=(weights.shape[0], vectors.shape[1])).toarray()


def _dense_dots(x: csr_array, y: np.ndarray, y_rows: np.ndarray) -> np.ndarray:
    """x[i]·y[y_rows[i]], as one product of a matrix with y read as a single long vector."""
    cells = np.repeat((y_rows * y.shape[1]).astype(x.indices.dtype), row_sizes(x))
    cells += x.indices
    return csr_array((x.data, cells, x.indptr), shape=(x.shape[0], y.size)) @ y.ravel()
