"""Co-occurrence counts to weights. Rows are targets x, columns are contexts c.

With n(x,c) the counts, p(x,c) = n(x,c) / Σn, and p(x) and p(c) its marginals. Logarithms are
natural, and weights that are not positive are dropped.

Source: Ferret, "Similarité sémantique et extraction de synonymes à partir de corpus", 2010.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from vectors.conceptual.rows import row_sums, select

_STRETCH = 1 << 20


def above(counts: csr_array, threshold: int) -> csr_array:
    """Only the co-occurrents seen more than `threshold` times."""
    return select(counts, counts.data > threshold)


def pmi(counts: csr_array) -> csr_array:
    """Pointwise mutual information: log(p(x,c) / (p(x) p(c))).

    >>> pmi(csr_array([[3, 1], [1, 3]])).toarray().round(3)
    array([[0.405, 0.   ],
           [0.   , 0.405]], dtype=float32)
    """
    return _positive(counts, _log_ratio(counts, _context_shares(counts)))


def damped_pmi(counts: csr_array) -> Iterator[csr_array]:
    """PMI · √log(1 + n(x,c)), so that a chance meeting with a rare word weighs less.

    It comes a stretch of rows at a time, for the caller to cut down before it asks for the next.
    """
    shares = _context_shares(counts)
    cuts = np.searchsorted(counts.indptr, np.arange(_STRETCH, counts.nnz, _STRETCH))
    for start, stop in pairwise(np.unique([0, *cuts, counts.shape[0]])):
        part = counts[start:stop]
        damping = np.sqrt(np.log1p(part.data, dtype=np.float32))
        yield _positive(part, _log_ratio(part, shares) * damping)


def t_test(counts: csr_array) -> csr_array:
    """(p(x,c) − p(x) p(c)) / √(p(x) p(c))."""
    expected = _expected(counts, _context_shares(counts))
    return _positive(counts, (counts.data - expected) / np.sqrt(expected * counts.data.sum()))


def tf_idf(counts: csr_array) -> csr_array:
    """n(x,c) · log(targets / targets that have c as a co-occurrent)."""
    having = np.bincount(counts.indices)[counts.indices]
    return _positive(counts, counts.data * np.log(counts.shape[0] / having))


WEIGHTS: dict[str, Callable[[csr_array], csr_array]] = {
    "pmi": pmi,
    "t-test": t_test,
    "tf-idf": tf_idf,
}


def _context_shares(counts: csr_array) -> np.ndarray:
    """p(c)."""
    totals = np.ones(counts.shape[0], counts.dtype) @ counts
    return (totals / max(totals.sum(), 1)).astype(np.float32)


def _expected(counts: csr_array, shares: np.ndarray) -> np.ndarray:
    """Σn · p(x) p(c) for each stored count."""
    by_target = row_sums(counts).astype(np.float32)
    return np.repeat(by_target, np.diff(counts.indptr)) * shares.take(counts.indices)


def _log_ratio(counts: csr_array, shares: np.ndarray) -> np.ndarray:
    return np.log(counts.data.astype(np.float32) / _expected(counts, shares))


def _positive(counts: csr_array, values: np.ndarray) -> csr_array:
    values = values.astype(np.float32, copy=False)
    return select(csr_array((values, counts.indices, counts.indptr), counts.shape), values > 0)
