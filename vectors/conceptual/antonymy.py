"""Antonym vectors and the antonymy measure (Lafourcade, Prince and Schwab, 2002)."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from vectors.conceptual.operators import (
    CLOSE,
    angle,
    conceptuality,
    normalise,
    normed_sum,
    similarity,
)
from vectors.conceptual.rows import (
    Vectors,
    adjacency,
    as_rows,
    divide,
    or_else,
    paired,
    row_numbers,
    with_values,
)

KINDS = ("scalar", "complementary", "dual")
GLOBAL = "global"
ANY_CONTEXT = -1

_LISTS_KEPT = 16


class Entry(NamedTuple):
    """`opposite` opposes `concept` (in that direction only) under a row of the lists' contexts."""

    concept: int
    opposite: int
    kind: str = GLOBAL
    context: int = ANY_CONTEXT


class AntonymLists:
    """One list of opposed concepts for each kind of antonymy; the global list merges them by ⊕.

    `concept_vectors` has one row for each axis. Entries that share a concept, a kind and a context
    are summed, as in LOVE → DISAGREEMENT ⊕ AVERSION ⊕ ENMITY.
    """

    def __init__(
        self, concept_vectors: Vectors, entries: Iterable[Entry], contexts: Vectors | None = None
    ) -> None:
        self.concept_vectors = as_rows(concept_vectors)
        self.entries = sorted(set(entries))
        self.contexts = None if contexts is None else normalise(contexts)
        self._opposites = lru_cache(_LISTS_KEPT)(self._opposite_vectors)

    def antonym_vectors(
        self, a: Vectors, context: Vectors | None = None, kind: str = GLOBAL
    ) -> csr_array:
        """AntiR(A,C) = N(Σ Pᵢ · AntiC(cᵢ,C)), with Pᵢ = Aᵢ^(1 + CV(A)) · max(Aᵢ, Cᵢ).

        With no context it is AntiA(A) = AntiR(A,A).
        """
        rows, contexts = paired(a, a if context is None else context)
        return self.oppose(antonymy_weights(rows, contexts), contexts, kind)

    def oppose(self, weights: Vectors, context: Vectors, kind: str = GLOBAL) -> csr_array:
        """N(Σ weightsᵢ · AntiC(cᵢ,C)): each concept gives way to its opposite, if it has one."""
        rows, contexts = paired(weights, context)
        if not rows.shape[0]:
            return rows
        entries = [entry for entry in self.entries if kind in (GLOBAL, entry.kind)]
        alike: dict[bytes, list[int]] = {}  # the rows under which the same entries hold
        for row, holds in enumerate(self._applicable(entries, contexts)):
            alike.setdefault(holds.tobytes(), []).append(row)
        opposed = [
            rows[group] @ self._opposites(tuple(compress(entries, holds)))
            for holds, group in alike.items()
        ]
        order = np.argsort(np.concatenate(list(alike.values())))
        return normalise(sparse.vstack(opposed, format="csr")[order])

    def measure(
        self, a: Vectors, b: Vectors, context: Vectors | None = None, kind: str = GLOBAL
    ) -> np.ndarray:
        """MantiR(A,B,C) = D(A ⊕ B, AntiR(A,C) ⊕ AntiR(B,C)), or MantiA with no context.

        Smaller is more antonymous, but two items with no opposite also score near 0: see `gain`.
        """
        opposed = (self.antonym_vectors(side, context, kind) for side in (a, b))
        return angle(normed_sum(a, b), normed_sum(*opposed))

    def gain(
        self, a: Vectors, b: Vectors, context: Vectors | None = None, kind: str = GLOBAL
    ) -> np.ndarray:
        """How much closer opposing brings a pair: Sim(opposed A, B) − Sim(A, B), both ways.

        It runs from −1 (the same, and opposable) through 0 (nothing to oppose) to 1 (opposites).
        Both terms are taken through the concept vectors, so only the opposition makes them differ.
        """
        gains = [
            similarity(self.oppose(x, x if context is None else context, kind), y)
            - similarity(as_rows(x) @ self.concept_vectors, y)
            for x, y in ((a, b), (b, a))
        ]
        return (gains[0] + gains[1]) / 2

    def _applicable(self, entries: list[Entry], contexts: csr_array) -> np.ndarray:
        """Contexts × entries: which hold under which.

        Of a concept's entries of one kind, those with the nearest context hold if it is within π/4
        or there is no context-free entry. Otherwise the context-free ones do.
        """
        free = np.array([entry.context == ANY_CONTEXT for entry in entries], dtype=bool)
        holds = np.tile(free, (contexts.shape[0], 1))
        if free.all() or self.contexts is None:
            return holds
        nearness = (normalise(contexts) @ self.contexts.T).toarray()
        lists: dict[tuple[int, str], list[int]] = {}
        for number, entry in enumerate(entries):
            lists.setdefault((entry.concept, entry.kind), []).append(number)
        for numbers in map(np.array, lists.values()):
            bound, unbound = numbers[~free[numbers]], numbers[free[numbers]]
            if bound.size:
                near = nearness[:, [entries[number].context for number in bound]]
                nearest = near.max(axis=1, keepdims=True)
                applies = (nearest >= np.cos(CLOSE) - 1e-7) | (unbound.size == 0)
                holds[:, bound] = applies & (near == nearest)
                holds[:, unbound] = ~applies
        return holds

    def _opposite_vectors(self, entries: tuple[Entry, ...]) -> csr_array:
        """AntiC for every concept. One that no entry lists keeps its own vector."""
        count = self.concept_vectors.shape[0]
        merged = csr_array(self.concept_vectors.shape, dtype=self.concept_vectors.dtype)
        for kind in sorted({entry.kind for entry in entries}):
            pairs = [(entry.concept, entry.opposite) for entry in entries if entry.kind == kind]
            merged = merged + normalise(adjacency(pairs, count) @ self.concept_vectors)
        return or_else(normalise(merged), self.concept_vectors)


def antonymy_weights(a: Vectors, context: Vectors) -> csr_array:
    """Pᵢ = Aᵢ^(1 + CV(A)) · max(Aᵢ, Cᵢ), up to a factor for each row.

    The factor keeps the power from underflowing in a space of many axes, where CV is large.
    """
    rows, contexts = paired(a, context)
    rows = rows.astype(np.float64)
    peaks = rows.max(axis=1).toarray().ravel()
    owners = row_numbers(rows)
    sharpened = divide(rows.data, peaks[owners]) ** (1 + conceptuality(rows)[owners])
    return with_values(rows, sharpened).multiply(rows.maximum(contexts))
