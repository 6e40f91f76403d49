"""64-bit codes for texts and rows, and finding rows by them.

Equal codes are taken for equal content. Among a million different things, the odds that any two
share a code are about 1 in 40 million.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
from scipy.sparse import csr_array

from termloom.model.arrays import Strings
from termloom.model.columns import Code, Column, Columns, Lists, ranges


def code(text: str) -> Code:
    return Code(int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "little"))


def codes(texts: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(code, texts), np.uint64)


def fingerprints(*columns: Column) -> np.ndarray:
    """A code for each row of some columns. A column of one row counts for every row."""
    total = np.zeros(1, np.uint64)
    for column in columns:
        total = _scrambled(total + _raw(column))
    return total


def digest(*columns: Column) -> np.ndarray:
    """One code, as a column of one row, for the whole of some columns of any lengths."""
    rows = map(fingerprints, columns)
    return fingerprints(*(Lists.of([len(own)], own) for own in rows))


def linked(links: csr_array, keys: np.ndarray) -> np.ndarray:
    """For each row of `links`, a code for its weights and the `keys` of the columns that it has."""
    return _sums(fingerprints(keys[links.indices], links.data), links.indptr)


def _raw(column: Column) -> np.ndarray:
    if isinstance(column, Columns):
        return fingerprints(*vars(column).values())
    if isinstance(column, Strings):
        return codes(column)
    if isinstance(column, Lists):
        return _sums(fingerprints(column.items, ranges(0, column.sizes)), column.offsets)
    if isinstance(column, csr_array):
        return _sums(_scrambled((_raw(column.indices) << 32) + _raw(column.data)), column.indptr)
    exact = column.view(f"u{column.itemsize}") if column.dtype.kind == "f" else column
    return exact.astype(np.uint64, copy=False)


def _sums(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    return np.diff(_running_sums(values)[offsets])


def _running_sums(values: np.ndarray) -> np.ndarray:
    running = np.zeros(values.size + 1, np.uint64)
    np.cumsum(values, out=running[1:])
    return running


def _scrambled(values: np.ndarray) -> np.ndarray:
    """The output function of SplitMix64, in place."""
    values += 0x9E3779B97F4A7C15
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        values ^= values >> shift
        values *= factor
    return values


class Index:
    """The rows that have each key, in their own order. Its `table` can be saved and mapped.

    >>> index = Index.of(np.array([7, 3, 7]))
    >>> index[7], index[5], index.first(np.array([3, 5])).tolist()
    ([0, 2], [], [1, -1])
    """

    def __init__(self, table: Columns) -> None:
        self.table, self.keys, self.rows = table, table.keys, table.rows

    @classmethod
    def of(cls, keys: np.ndarray, rows: np.ndarray | None = None) -> "Index":
        order = np.argsort(keys, kind="stable")
        return cls(Columns(keys=keys[order], rows=order if rows is None else rows[order]))

    def __getitem__(self, key: int) -> list[int]:
        keys = self.keys.data
        return self.rows[bisect_left(keys, key) : bisect_right(keys, key)].tolist()

    def first(self, keys: np.ndarray) -> np.ndarray:
        """The first row that has each key, or -1."""
        found = np.full(keys.size, -1)
        askers, rows = self.join(keys, 1)
        found[askers] = rows
        return found

    def counts(self, keys: np.ndarray) -> np.ndarray:
        return self._spans(keys)[1]

    def sums(self, keys: np.ndarray) -> np.ndarray:
        """For an index whose rows are codes: the sum of those that have each key."""
        starts, sizes = self._spans(keys)
        running = _running_sums(self.rows)
        return running[starts + sizes] - running[starts]

    def join(self, keys: np.ndarray, most: int | None = None) -> tuple[np.ndarray, np.ndarray]:
        """Every match, or the first `most` for each key: its place in `keys`, and the row."""
        starts, sizes = self._spans(keys)
        sizes = sizes.clip(0, most)
        return np.repeat(np.arange(keys.size), sizes), self.rows[ranges(starts, sizes)]

    def _spans(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        # Searching in order is several times quicker, as it spares the processor's cache.
        order = np.argsort(keys)
        starts, ends = np.empty((2, keys.size), np.int64)
        starts[order] = np.searchsorted(self.keys, keys[order])
        ends[order] = np.searchsorted(self.keys, keys[order], side="right")
        return starts, ends - starts
