"""Concept vectors from a hierarchy, which may have several parents, cycles and huge families."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse import csr_array

from vectors.conceptual.operators import normalise
from vectors.conceptual.rows import (
    COMPONENTS,
    keep_strongest,
    row_numbers,
    row_sizes,
    scale_rows,
    select,
)


def concept_vectors(
    broader: csr_array,
    links: csr_array | None = None,
    *,
    axes: ArrayLike | None = None,
    decay: float = 0.25,
    levels: int = 4,
    components: int = COMPONENTS,
) -> csr_array:
    """V(cᵢ) = N(w), wⱼ = decay^h, h being the levels that i and j must climb to meet.

    On the leaves of a balanced tree h is the ultrametric distance of Lafourcade, Prince and Schwab
    (2002). A cross-link i → k of strength s raises wⱼ to s times k's own wⱼ if that is larger.

    `broader[child, parent]` and `links[i, k]` are square. There is a row for every concept, and a
    column for each of `axes` (by default, all concepts). A concept that is no axis gets the normed
    sum of its children.

    Two bounds keep the work linear: concepts more than `levels` apart do not meet, and neither do
    the members of a family larger than `components`, who share only their ancestor's own axis.

    >>> from vectors.conceptual.rows import adjacency
    >>> pairs_of_leaves = adjacency([(0, 4), (1, 4), (2, 5), (3, 5), (4, 6), (5, 6)], 7)
    >>> concept_vectors(pairs_of_leaves, axes=range(4)).toarray()[0].round(4)
    array([0.9666, 0.2416, 0.0604, 0.0604], dtype=float32)
    """
    count = broader.shape[0]
    columns = np.arange(count) if axes is None else np.asarray(axes, dtype=np.int64)
    identity = sparse.eye_array(count, dtype=np.float32, format="csr")
    step = (identity + broader.astype(np.float32)).sign()
    step_down = step.T.tocsr()

    ancestors = identity
    family = weights = identity[:, columns]
    crowded = np.zeros(count, dtype=np.float32)
    for level in range(1, levels + 1):
        ancestors = _bounded((step @ ancestors).sign(), ancestors, components)
        wider = (step_down @ family).sign()
        crowded = (step_down @ crowded > 0) | (row_sizes(wider) > components)
        family = _choose(crowded, family, wider)
        met = (ancestors @ family).sign() * np.float32(decay**level)
        weights = keep_strongest(weights.maximum(met), components)
    if links is not None and links.nnz:
        linked = _strongest_paths(keep_strongest(links, components), weights)
        weights = keep_strongest(weights.maximum(linked), components)

    is_axis = np.isin(np.arange(count), columns)
    return _fill_inner(_choose(is_axis, normalise(weights), weights * 0), step_down, components)


def _choose(condition: np.ndarray, if_true: csr_array, if_false: csr_array) -> csr_array:
    """Each row from one matrix or the other."""
    return scale_rows(if_true, condition) + scale_rows(if_false, ~condition)


def _bounded(grown: csr_array, before: csr_array, limit: int) -> csr_array:
    """Rows of ones, of at most `limit` members, that keep those that they had before."""
    return keep_strongest(grown + before, limit).sign()


def _strongest_paths(links: csr_array, weights: csr_array) -> csr_array:
    """The matrix product with a maximum in place of the sum."""
    reached = scale_rows(weights[links.indices], links.data)
    rows = row_numbers(links)[row_numbers(reached)]
    cells, cell_of = np.unique(
        rows.astype(np.int64) * weights.shape[1] + reached.indices, return_inverse=True
    )
    strongest = np.zeros(cells.size, dtype=np.float32)
    np.maximum.at(strongest, cell_of, reached.data)
    places = tuple(place.astype(np.int32) for place in np.divmod(cells, weights.shape[1]))
    return csr_array((strongest, places), shape=weights.shape)


def _fill_inner(vectors: csr_array, children: csr_array, components: int) -> csr_array:
    """Give each concept with no vector the normed sum of its children's, from the bottom up."""
    while True:
        empty = row_sizes(vectors) == 0
        pending = select(children, empty[row_numbers(children)])
        # The concept itself is the one empty member that a ready family has.
        ready = empty & (pending @ empty.astype(np.float32) <= 1)
        sums = pending @ vectors
        if not row_sizes(sums)[ready].any():
            ready = empty  # what is left waits on a cycle or on a childless concept
        gained = normalise(keep_strongest(scale_rows(sums, ready), components))
        if not gained.nnz:
            vectors.sort_indices()
            return vectors
        vectors = vectors + gained


def spread(weights: csr_array, neighbours: csr_array) -> csr_array:
    """Give each empty row the normed sum of its nearest non-empty rows in the graph.

    Rows are filled in breadth-first waves. A wave touches only its own rows, so a chain thousands
    deep costs no more than its length. Rows that no path reaches stay empty.
    """
    known = row_sizes(weights) > 0
    heirs = neighbours.T.tocsr()
    source = np.where(known, np.arange(known.size), -1)
    waves, wave = [weights], np.flatnonzero(known)
    current, offset = weights[wave], known.size
    while wave.size:
        reached = np.unique(heirs[wave].indices)
        reached = reached[source[reached] < 0]
        if reached.size:
            current = normalise(keep_strongest(_among(neighbours[reached], wave) @ current))
            source[reached] = offset + np.arange(reached.size)
            offset += reached.size
            waves.append(current)
        wave = reached
    rows = np.where(source < 0, np.arange(known.size), source)
    return sparse.vstack(waves, format="csr")[rows]


def _among(rows: csr_array, columns: np.ndarray) -> csr_array:
    """rows[:, columns] for sorted columns, in a time that the matrix's width does not affect."""
    rows = select(rows, np.isin(rows.indices, columns))
    places = np.searchsorted(columns, rows.indices).astype(rows.indptr.dtype)
    return csr_array((rows.data, places, rows.indptr), shape=(rows.shape[0], columns.size))
