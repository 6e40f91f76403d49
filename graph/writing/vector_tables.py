"""Vectors in the form that nodes hold them: `axes` and `weights`, and for some a dense `vector`."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from graph.schema import Node
from graph.store import Row

WEIGHT_STEPS = 100_000
_WIDEST_INDEX = 4096
_PROJECTED_WIDTH = 1024
_EXACT_BITS = 53  # of an integer in JavaScript, and so in Neo4j Browser


def speciality_axes(ontology: str, uris: Iterable[str]) -> np.ndarray:
    """Axis numbers that no other concept, and no order of loading, can change.

    They stay under 2^53, and far above those of G.
    """
    digests = (hashlib.sha256(f"{ontology} {uri}".encode()).digest() for uri in uris)
    return np.array([(1 << 52) | int.from_bytes(d[:7]) >> 4 for d in digests], np.int64)


def index_width(general_size: int) -> int:
    return general_size if general_size <= _WIDEST_INDEX else _PROJECTED_WIDTH


def dense(axes: list[int], weights: list[float], general_size: int) -> list[float] | None:
    """The part in G. If G is too wide for an index, its axes are folded with random signs."""
    width = index_width(general_size)
    vector: list[float] = [0] * width  # an integer travels as one byte, a float as nine
    for axis, weight in zip(axes, weights, strict=True):
        if axis < general_size:
            flipped = width < general_size and zlib.crc32(axis.to_bytes(8)) & 1
            vector[axis % width] += -weight if flipped else weight
    return vector if any(vector) else None


@dataclass
class VectorTable:
    """A vector for each of some nodes that have one label."""

    nodes: Sequence[Node]
    vectors: csr_array
    axes: np.ndarray  # the axis number of each column
    extras: Sequence[Row] = ()  # further properties of each node
    general_size: int = 0  # if not 0, the first so many columns are also stored as `vector`

    def part(self, rows: Sequence[int]) -> "VectorTable":
        return replace(
            self,
            nodes=[self.nodes[row] for row in rows],
            vectors=self.vectors[np.asarray(rows, np.int64)],
            extras=self.extras and [self.extras[row] for row in rows],
        )

    @cached_property
    def components(self) -> tuple[np.ndarray, np.ndarray]:
        """Axis numbers, and weights in WEIGHT_STEPS, with each row's strongest first."""
        rows = np.repeat(np.arange(len(self.nodes)), np.diff(self.vectors.indptr))
        steps = self._steps()
        order = np.argsort(rows * 2 * WEIGHT_STEPS - steps, kind="stable")
        return self.axes[self.vectors.indices[order]].astype(np.int64), steps[order]

    def spans(self) -> Iterator[slice]:
        return (slice(*ends) for ends in pairwise(self.vectors.indptr.tolist()))

    @cached_property
    def checksums(self) -> list[int]:
        """With these, a rebuild can tell which vectors have changed without reading them."""
        axes = _scrambled(self.axes)[self.vectors.indices]
        entries = _scrambled(axes + self._steps().astype(np.uint64))
        totals = np.concatenate([np.zeros(1, np.uint64), np.cumsum(entries)])
        sums = np.diff(totals[self.vectors.indptr])
        if self.extras:
            sums += np.array([zlib.crc32(f"{extra}".encode()) for extra in self.extras], np.uint64)
        # A term gains and loses its dense vector while its components stay the same.
        sums = _scrambled(_scrambled(sums) + np.uint64(self.general_size))
        return (sums >> np.uint64(64 - _EXACT_BITS) | np.uint64(1)).tolist()

    def _steps(self) -> np.ndarray:
        return np.rint(self.vectors.data * WEIGHT_STEPS).astype(np.int64)


def _scrambled(numbers: np.ndarray) -> np.ndarray:
    """A 64-bit hash of each number: multiplications and shifts that spread every bit."""
    mixed = numbers.astype(np.uint64)
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed *= np.uint64(factor)
        mixed ^= mixed >> np.uint64(31)
    return mixed
