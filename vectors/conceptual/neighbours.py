"""The nearest neighbours of every vector at once.

Named axes are a ready-made index. Each vector is filed under its strongest axis, and is compared
only with those filed under its own few strongest. A file is laid out densely, a few dozen vectors
at a time, so that one sparse query meets them all in a handful of vector instructions.
"""

import os
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
from scipy.sparse import csr_array

from vectors.conceptual.rows import keep_strongest, row_numbers

PROBES = 16
_BLOCK = 64


def nearest_neighbours(
    vectors: csr_array, count: int, probes: int = PROBES, threads: int | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """For each unit row, the `count` nearest other rows and their cosines, nearest first.

    Rows are -1 where too few share an axis. The result does not depend on `threads`.

    >>> nearest_neighbours(csr_array([[1, 0], [0.8, 0.6], [0, 1]]), 2)[0].tolist()
    [[1, -1], [0, 2], [-1, -1]]
    """
    vectors = csr_array(vectors, dtype=np.float32, copy=True)
    size = vectors.shape[0]
    parts = vectors.data, vectors.indices.astype(np.int32), vectors.indptr.astype(np.int32)
    files = _by_axis(keep_strongest(vectors, 1), 0)
    probed = keep_strongest(vectors, probes)
    rows = np.full((size, count), -1, np.int32)
    cosines = np.zeros((size, count), np.float32)

    def search(share: np.ndarray) -> None:
        visitors = _by_axis(probed[share], share[0])
        _search(*parts, *files, *visitors, rows, cosines)

    threads = threads or os.cpu_count() or 1
    shares = [share for share in np.array_split(np.arange(size), threads) if share.size]
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(search, shares))
    return rows, cosines


def _by_axis(chosen: csr_array, first_row: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows that have each axis, and where each axis's rows start."""
    order = np.argsort(chosen.indices, kind="stable")
    starts = np.searchsorted(chosen.indices[order], np.arange(chosen.shape[1] + 1))
    return (row_numbers(chosen)[order] + first_row).astype(np.int32), starts.astype(np.int32)


@numba.njit(cache=True, nogil=True, fastmath=True)
def _search(
    values: np.ndarray,
    axes: np.ndarray,
    starts: np.ndarray,
    filed: np.ndarray,
    file_starts: np.ndarray,
    visitors: np.ndarray,
    visitor_starts: np.ndarray,
    rows: np.ndarray,
    cosines: np.ndarray,
) -> None:
    width, last = file_starts.size - 1, rows.shape[1] - 1
    block = np.zeros((width, _BLOCK), np.float32)
    sums = np.empty(_BLOCK, np.float32)
    for axis in range(width):
        for first in range(file_starts[axis], file_starts[axis + 1], _BLOCK):
            members = filed[first : min(first + _BLOCK, file_starts[axis + 1])]
            for column, member in enumerate(members):
                for place in range(starts[member], starts[member + 1]):
                    block[axes[place], column] = values[place]

            for query in visitors[visitor_starts[axis] : visitor_starts[axis + 1]]:
                sums[:] = 0
                for place in range(starts[query], starts[query + 1]):
                    value, line = values[place], block[np.uint32(axes[place])]
                    for column in range(_BLOCK):
                        sums[column] += value * line[column]
                floor = cosines[query, last]
                for column in range(members.size):
                    if sums[column] > floor and members[column] != query:
                        rank = last
                        while rank > 0 and cosines[query, rank - 1] < sums[column]:
                            cosines[query, rank] = cosines[query, rank - 1]
                            rows[query, rank] = rows[query, rank - 1]
                            rank -= 1
                        cosines[query, rank], rows[query, rank] = sums[column], members[column]
                        floor = cosines[query, last]

            for column, member in enumerate(members):
                for place in range(starts[member], starts[member + 1]):
                    block[axes[place], column] = 0
