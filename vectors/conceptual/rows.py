"""Sparse matrices as lists of rows: what SciPy's CSR arrays lack, or do too slowly."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse import csr_array

Vectors: TypeAlias = ArrayLike | sparse.sparray

COMPONENTS = 64  # what a vector keeps, unless its model says otherwise

_BLOCK_CELLS = 1 << 21


def matrix(
    rows: ArrayLike, columns: ArrayLike, values: ArrayLike, shape: tuple[int, int]
) -> csr_array:
    """A single-precision matrix from its entries; those in one cell add up."""
    places = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    data = np.broadcast_to(np.asarray(values, np.float32), places[0].shape)
    return canonical(csr_array((data, places), shape=shape))


def matrix_of(entries: Sequence[tuple[int, int, float]], shape: tuple[int, int]) -> csr_array:
    """The same from (row, column, value) triples."""
    rows, columns, values = np.reshape(entries, (-1, 3)).T
    return matrix(rows, columns, values, shape)


def adjacency(pairs: ArrayLike, shape: int | tuple[int, int]) -> csr_array:
    """A matrix with 1 at each (row, column) pair, however often the pair is given."""
    rows, columns = np.asarray(pairs, dtype=np.int32).reshape(-1, 2).T
    return matrix(rows, columns, 1, shape if isinstance(shape, tuple) else (shape, shape)).sign()


def symmetric(links: csr_array) -> csr_array:
    """Each link in both directions, at the greater of its two strengths."""
    return csr_array(links.maximum(links.T), dtype=np.float32)


def canonical(cells: sparse.sparray) -> csr_array:
    """A CSR array with sorted columns, no duplicates and the narrowest indices."""
    rows = csr_array(cells)
    if not rows.has_canonical_format:
        rows = rows.copy()
        rows.sum_duplicates()
    index = _index_type(rows)
    rows.indices = rows.indices.astype(index, copy=False)
    rows.indptr = rows.indptr.astype(index, copy=False)
    return rows


def as_rows(vectors: Vectors) -> csr_array:
    """Any vector or matrix as floating-point CSR rows, sharing memory where it can."""
    if isinstance(vectors, csr_array):
        rows = vectors
    else:
        rows = csr_array(vectors if sparse.issparse(vectors) else np.atleast_2d(vectors))
    if rows.ndim == 1:
        rows = csr_array(rows.reshape(1, -1))
    return rows if rows.dtype.kind == "f" else rows.astype(np.float64)


def paired(*operands: Vectors) -> list[csr_array]:
    """The operands with the same number of rows: a single row is repeated."""
    matrices = [as_rows(operand) for operand in operands]
    count = next((matrix.shape[0] for matrix in matrices if matrix.shape[0] != 1), 1)
    repeat = np.zeros(count, dtype=np.int32)
    return [matrix[repeat] if matrix.shape[0] == 1 != count else matrix for matrix in matrices]


def with_values(rows: csr_array, values: np.ndarray) -> csr_array:
    """The same components with other intensities."""
    # SciPy sorts indices in place, so two matrices must never share them.
    index = _index_type(rows)
    parts = values, rows.indices.astype(index), rows.indptr.astype(index)
    return csr_array(parts, shape=rows.shape)


def _index_type(rows: csr_array) -> type[np.signedinteger]:
    """SciPy passes wide indices on to every product, at half as much memory again."""
    return np.int32 if max(rows.nnz, *rows.shape) < 2**31 else np.int64


def row_sizes(rows: csr_array) -> np.ndarray:
    """How many components each row stores."""
    return np.diff(rows.indptr)


def row_entries(rows: csr_array, row: int) -> tuple[np.ndarray, np.ndarray]:
    """One row's columns and values, far faster than indexing the matrix."""
    entries = slice(rows.indptr[row], rows.indptr[row + 1])
    return rows.indices[entries], rows.data[entries]


def row_range(rows: csr_array, span: slice) -> csr_array:
    """rows[span] as a view, for read-only or canonical rows. SciPy's slicing copies them."""
    pointers = rows.indptr[span.start : span.stop + 1]
    entries = slice(pointers[0], pointers[-1])
    parts = rows.data[entries], rows.indices[entries], pointers - pointers[0]
    return csr_array(parts, shape=(len(pointers) - 1, rows.shape[1]))


def row_numbers(rows: csr_array) -> np.ndarray:
    """The row of each stored component."""
    return np.repeat(np.arange(rows.shape[0], dtype=np.int32), row_sizes(rows))


def row_sums(rows: csr_array, values: np.ndarray | None = None) -> np.ndarray:
    """Each row's total, in double precision, of its components or of `values` in their place."""
    totals = np.zeros(rows.shape[0])
    filled = np.flatnonzero(row_sizes(rows))
    if filled.size:
        values = rows.data if values is None else values
        totals[filled] = np.add.reduceat(values, rows.indptr[filled], dtype=np.float64)
    return totals


def select(rows: csr_array, kept: np.ndarray) -> csr_array:
    """Only the stored components for which `kept` is true."""
    places = np.flatnonzero(kept)
    index = _index_type(rows)
    columns = rows.indices[places].astype(index, copy=False)
    pointers = np.searchsorted(places, rows.indptr).astype(index)
    return csr_array((rows.data[places], columns, pointers), shape=rows.shape)


def by_entry(rows: csr_array) -> csr_array:
    """The same weights with a column for each stored component, to sum what is known of each."""
    return csr_array((rows.data, np.arange(rows.nnz), rows.indptr), shape=(rows.shape[0], rows.nnz))


def scale_rows(vectors: Vectors, factors: ArrayLike) -> csr_array:
    """Each row times its own factor."""
    rows = as_rows(vectors)
    spread = np.repeat(np.asarray(factors, dtype=rows.dtype), row_sizes(rows))
    return with_values(rows, rows.data * spread)


def padded(rows: csr_array, count: int) -> csr_array:
    """The rows, then null ones up to `count`."""
    pointers = np.pad(rows.indptr, (0, count - rows.shape[0]), mode="edge")
    return csr_array((rows.data, rows.indices, pointers), shape=(count, rows.shape[1]), copy=True)


def or_else(rows: csr_array, others: csr_array) -> csr_array:
    """Each row, or the other matrix's where it is null."""
    return rows + scale_rows(others, row_sizes(rows) == 0)


def divide(numerator: ArrayLike, denominator: np.ndarray) -> np.ndarray:
    """A quotient that is 0 where the denominator is."""
    shape = np.broadcast_shapes(np.shape(numerator), denominator.shape)
    return np.divide(numerator, denominator, out=np.zeros(shape), where=denominator != 0)


def probabilities(rows: csr_array) -> csr_array:
    """Each row divided by its sum, in single precision."""
    return scale_rows(rows, divide(1.0, row_sums(rows))).astype(np.float32, copy=False)


def keep_strongest(vectors: Vectors, count: int = COMPONENTS) -> csr_array:
    """The `count` largest components of each row, in column order and not rescaled.

    Ties go to the lower column, so a row's result depends on no other row.

    >>> keep_strongest([[1, 3, 1, 2]], 3).toarray().tolist()
    [[1.0, 3.0, 0.0, 2.0]]
    """
    rows = as_rows(vectors)
    floors = np.full(rows.shape[0], -np.inf, dtype=rows.dtype)
    for members, block in _padded_rows(rows, count):
        floors[members] = np.partition(block, -count, axis=1)[:, -count]
    rows = select(rows, (rows.data >= np.repeat(floors, row_sizes(rows))) & (rows.data != 0))
    rows.sort_indices()

    surplus = row_sizes(rows) - count
    if (surplus > 0).any():
        owners = row_numbers(rows)
        tied = np.flatnonzero((rows.data == floors[owners]) & (surplus[owners] > 0))
        from_end = np.searchsorted(tied, rows.indptr[owners[tied] + 1]) - np.arange(tied.size)
        kept = np.ones(rows.nnz, dtype=bool)
        kept[tied[from_end <= surplus[owners[tied]]]] = False
        rows = select(rows, kept)
    return rows


def _padded_rows(rows: csr_array, longer_than: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The long rows' values in dense blocks. Rows of like length go together, to pad little."""
    lengths = row_sizes(rows)
    long = np.flatnonzero(lengths > longer_than)
    classes = np.ceil(2 * np.log2(lengths[long]))
    for size_class in np.unique(classes):
        group = long[classes == size_class]
        width = int(lengths[group].max())
        step = max(1, _BLOCK_CELLS // width)
        for start in range(0, group.size, step):
            members = group[start : start + step]
            block = np.full((members.size, width), -np.inf, dtype=rows.dtype)
            block[np.arange(width) < lengths[members, None]] = rows[members].data
            yield members, block


def strongest_columns(rows: csr_array, count: int) -> list[list[int]]:
    """The columns of each row's `count` largest components, the largest first."""
    kept = keep_strongest(rows, count)
    columns = kept.indices[np.lexsort((-kept.data, row_numbers(kept)))].tolist()
    return [columns[start:end] for start, end in pairwise(kept.indptr.tolist())]


def highest(values: np.ndarray, count: int) -> np.ndarray:
    """The places of the `count` highest positive values: the highest first, and ties in order.

    >>> highest(np.array([1, 3, 0, 3]), 5).tolist()
    [1, 3, 0]
    """
    places = np.flatnonzero(values > 0)
    if places.size > count:
        places = places[values[places] >= np.partition(values[places], -count)[-count]]
    return places[np.argsort(-values[places], kind="stable")[:count]]
