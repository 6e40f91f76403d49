"""Arrays, sparse matrices and string tables on disk, memory-mapped so that loading is instant.

A model is one file: a JSON header that says where each value lies, then the values' bytes.
"""

import bisect
import json
import math
import mmap
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, overload

import numpy as np
from scipy import sparse

from vectors.conceptual.rows import canonical

Record = TypeVar("Record")

_ALIGNMENT = 64
_HEADER_LENGTH_BYTES = 8


class Strings(Sequence[str]):
    """A read-only list of strings that decodes only those that are asked for."""

    def __init__(self, content: np.ndarray, offsets: np.ndarray) -> None:
        self.content = content
        self.offsets = offsets
        self._bytes = content.data
        self._starts, self._ends = offsets[:-1].data, offsets[1:].data

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Strings":
        encoded = [text.encode() + b"\0" for text in texts]
        offsets = np.cumsum([0, *map(len, encoded)], dtype=np.int64)
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets)

    def __len__(self) -> int:
        return len(self._starts)

    @overload
    def __getitem__(self, row: int) -> str: ...
    @overload
    def __getitem__(self, row: slice) -> list[str]: ...
    def __getitem__(self, row: int | slice) -> str | list[str]:
        if isinstance(row, slice):
            return self.decoded[row]
        return str(self._bytes[self._starts[row] : self._ends[row] - 1], "utf-8")

    def __iter__(self) -> Iterator[str]:
        return iter(self.decoded)

    @cached_property
    def decoded(self) -> list[str]:
        texts = str(self._bytes, "utf-8").split("\0")[:-1]
        if len(texts) == len(self):
            return texts
        # Some string holds the separator itself.
        return [self[row] for row in range(len(self))]

    def find(self, text: str, start: int = 0, stop: int | None = None) -> int:
        """The row of `text` in a sorted stretch of the table, or -1."""
        stop = len(self) if stop is None else stop
        row = bisect.bisect_left(self, text, start, stop)
        return row if row < stop and self[row] == text else -1


class Table(Sequence[Record]):
    """A read-only list of records, such as Terms, made on demand from columns of strings."""

    def __init__(self, record: Callable[..., Record], *columns: Sequence[str]) -> None:
        self._record = record
        self._columns = columns

    def __len__(self) -> int:
        return len(self._columns[0])

    @overload
    def __getitem__(self, row: int) -> Record: ...
    @overload
    def __getitem__(self, row: slice) -> list[Record]: ...
    def __getitem__(self, row: int | slice) -> Record | list[Record]:
        cells = [column[row] for column in self._columns]
        return list(map(self._record, *cells)) if isinstance(row, slice) else self._record(*cells)

    def __iter__(self) -> Iterator[Record]:
        return map(self._record, *self._columns)


def save_arrays(file: Path, values: Mapping[str, Any]) -> None:
    """Write the file whole or not at all.

    Each value is a NumPy array, a sparse matrix, a Strings, or something small that JSON holds.
    """
    blocks: list[np.ndarray] = []
    end = 0

    def place(array: np.ndarray) -> list[Any]:
        nonlocal end
        blocks.append(np.ascontiguousarray(array))
        start, end = end, _aligned(end + array.nbytes)
        return [array.dtype.str, array.shape, start]

    def describe(value: Any) -> dict[str, Any]:
        if isinstance(value, np.ndarray):
            return {"array": place(value)}
        if isinstance(value, Strings):
            return {"strings": [place(value.content), place(value.offsets)]}
        if sparse.issparse(value):
            matrix = canonical(value)
            parts = matrix.data, matrix.indices, matrix.indptr
            return {"csr": list(map(place, parts)), "shape": list(map(int, matrix.shape))}
        return {"json": value}

    header = json.dumps({name: describe(value) for name, value in values.items()}).encode()
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".{file.name}.{os.getpid()}")
    try:
        with partial.open("wb") as stream:
            stream.write(len(header).to_bytes(_HEADER_LENGTH_BYTES, "little") + header)
            for block in blocks:
                stream.write(bytes(_aligned(stream.tell()) - stream.tell()))
                stream.write(block.data)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def load_arrays(file: Path) -> dict[str, Any]:
    """What `save_arrays` wrote, read-only. Sparse matrices come back as `csr_array`."""
    with file.open("rb") as stream:
        header = json.loads(
            stream.read(int.from_bytes(stream.read(_HEADER_LENGTH_BYTES), "little"))
        )
        origin = _aligned(stream.tell())
        content = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)

    def array(dtype: str, shape: list[int], start: int) -> np.ndarray:
        if 0 in shape:
            return np.empty(shape, dtype)
        return np.frombuffer(content, dtype, math.prod(shape), origin + start).reshape(shape)

    def restore(entry: dict[str, Any]) -> Any:
        if "array" in entry:
            return array(*entry["array"])
        if "strings" in entry:
            return Strings(*(array(*part) for part in entry["strings"]))
        if "csr" in entry:
            parts = tuple(array(*part) for part in entry["csr"])
            matrix = sparse.csr_array(parts, shape=tuple(entry["shape"]))
            matrix.has_canonical_format = True
            return matrix
        return entry["json"]

    return {name: restore(entry) for name, entry in header.items()}


def _aligned(position: int) -> int:
    return -(-position // _ALIGNMENT) * _ALIGNMENT
