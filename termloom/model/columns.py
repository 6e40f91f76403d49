"""Tables held column by column, so that they can be cut, joined and saved without a Python loop."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any, NewType, TypeAlias, get_args, get_origin

import numpy as np
from scipy.sparse import csr_array, vstack

from termloom.model.arrays import Strings

Code = NewType("Code", int)  # 64 bits that stand for a text or a row

_DTYPES = {bool: np.bool_, int: np.int32, float: np.float64, Code: np.uint64}


class Columns(SimpleNamespace):
    """A table: named columns of one length."""


@dataclass
class Lists:
    """A column in which each row is a list: row i has `items[offsets[i] : offsets[i + 1]]`."""

    offsets: np.ndarray
    items: Any

    @classmethod
    def of(cls, sizes: Sequence[int] | np.ndarray, items: "Column") -> "Lists":
        return cls(np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)]), items)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.offsets)

    @cached_property
    def owners(self) -> np.ndarray:
        """The row of each item."""
        return np.repeat(np.arange(self.sizes.size), self.sizes)

    def places(self, rows: np.ndarray) -> np.ndarray:
        """Where the items of some rows lie."""
        return ranges(self.offsets[rows], self.sizes[rows])


Column: TypeAlias = np.ndarray | csr_array | Strings | Lists | Columns


def ranges(starts: np.ndarray | int, sizes: np.ndarray) -> np.ndarray:
    """Several runs of consecutive numbers, end to end.

    >>> ranges(np.array([7, 2]), np.array([2, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    return np.arange(sizes.sum()) + np.repeat(starts - (np.cumsum(sizes) - sizes), sizes)


def tabulate(kind: Any, records: Iterable[Any], **given: Column) -> Any:
    """Values of one type as a column: named tuples give `Columns`, and lists give `Lists`.

    `given` has ready-made columns for fields of any other type.

    >>> tabulate(list[int], [[4, 5], [], [6]]).offsets.tolist()
    [0, 2, 2, 3]
    """
    records = list(records)
    if kind in _DTYPES:
        return np.array(records, dtype=_DTYPES[kind])
    if get_origin(kind) is list:
        items = tabulate(get_args(kind)[0], (item for record in records for item in record))
        return Lists.of(list(map(len, records)), items)
    if hasattr(kind, "_fields"):
        fields = zip(*records, strict=True) if records else [()] * len(kind._fields)
        types = kind.__annotations__.items()
        columns = {
            name: given[name] if name in given else tabulate(field_type, values)
            for (name, field_type), values in zip(types, fields, strict=True)
        }
        return Columns(**columns)
    return Strings.of(records)


def cells(table: Columns, *names: str) -> Iterator[tuple[Any, ...]]:
    """The rows of some columns of numbers or strings, as plain values."""
    columns = (getattr(table, name) for name in names or vars(table))
    return zip(*(c.tolist() if isinstance(c, np.ndarray) else c for c in columns), strict=True)


def take(column: Any, rows: np.ndarray) -> Any:
    """Some rows of any column."""
    if isinstance(column, Columns):
        return Columns(**{name: take(member, rows) for name, member in vars(column).items()})
    if isinstance(column, Strings):
        taken = take(Lists(column.offsets, column.content), rows)
        return Strings(taken.items, taken.offsets)
    if isinstance(column, Lists):
        return Lists.of(column.sizes[rows], take(column.items, column.places(rows)))
    return column[rows]


def concatenate(columns: Sequence[Any]) -> Any:
    """Columns of one kind, end to end. Sparse rows come out with their components in order."""
    first = columns[0]
    if isinstance(first, Columns):
        parts = {name: [getattr(table, name) for table in columns] for name in vars(first)}
        return Columns(**{name: concatenate(members) for name, members in parts.items()})
    if isinstance(first, Strings):
        joined = concatenate([Lists(column.offsets, column.content) for column in columns])
        return Strings(joined.items, joined.offsets)
    if isinstance(first, Lists):
        sizes = np.concatenate([column.sizes for column in columns])
        return Lists.of(sizes, concatenate([column.items for column in columns]))
    if isinstance(first, csr_array):
        rows = vstack(columns, format="csr")
        rows.sort_indices()
        return rows
    return np.concatenate(columns)


def flattened(value: Any, path: str = "") -> dict[str, Any]:
    """Nested tables as the named values that `save_arrays` takes."""
    if not isinstance(value, Columns | Lists):
        return {path: value}
    members = vars(value) if isinstance(value, Columns) else {"#": value.offsets, "*": value.items}
    return {
        leaf: array
        for name, member in members.items()
        for leaf, array in flattened(member, f"{path}/{name}").items()
    }


def nested(values: Mapping[str, Any], path: str = "") -> Any:
    """The inverse of `flattened`."""
    if path in values:
        return values[path]
    inside = (leaf.removeprefix(f"{path}/") for leaf in values if leaf.startswith(f"{path}/"))
    names = dict.fromkeys(leaf.partition("/")[0] for leaf in inside)
    members = {name: nested(values, f"{path}/{name}") for name in names}
    return Lists(members["#"], members["*"]) if "#" in members else Columns(**members)
