"""What is prepared once for a thesaurus and kept on disk, and its reuse after a change."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, is_dataclass
from pathlib import Path
from typing import Any, NamedTuple

from termloom.editor.matrices import Vectors, stacked
from termloom.model.arrays import load_arrays, save_arrays

Content = dict[str, Any]  # values that `save_arrays` takes, and dictionaries of them


@dataclass(frozen=True)
class Cache:
    """A folder of memory-mapped files, each named by digests of what it was made from.

    `basis` stands for the general lexicon and the code. Nothing made on another basis is reused.
    """

    folder: Path
    basis: str

    def fetch(self, name: str, state: str, make: Callable[[Content], Content]) -> Content:
        """The content as of `state`. `make` is given that of an earlier state, which may be empty.

        A dataclass in what it returns comes back as a dictionary of its fields.
        """
        file = self.folder / f"{name}-{self.basis}-{state}"
        if not file.exists():
            earlier = next(self.folder.glob(f"{name}-{self.basis}-*"), None)
            save_arrays(file, _flattened(make(_nested(load_arrays(earlier)) if earlier else {})))
            for stale in set(self.folder.glob(f"{name}-*")) - {file}:
                with suppress(OSError):  # Windows keeps a file that is mapped
                    stale.unlink()
        return _nested(load_arrays(file))


class Embedded(NamedTuple):
    """Texts, or what identifies them, with their vectors of some kinds."""

    keys: Sequence[str]
    vectors: Mapping[str, Vectors]


def reusing(
    earlier: Embedded | None,
    keys: Sequence[str],
    embed: Callable[[list[int]], dict[str, Vectors]],
) -> dict[str, Vectors]:
    """The vectors of `keys`. `embed` is asked only for the places of those that are new.

    >>> import numpy as np
    >>> earlier = Embedded(["a", "b"], {"kind": np.array([[1], [2]])})
    >>> reusing(earlier, ["b", "c"], lambda places: {"kind": np.array([places]) * 10})
    {'kind': array([[ 2],
           [10]])}
    """
    if earlier is None:
        return embed(list(range(len(keys))))
    rows = {key: row for row, key in enumerate(earlier.keys)}
    new = [place for place, key in enumerate(keys) if key not in rows]
    rows |= {keys[place]: row for row, place in enumerate(new, len(earlier.keys))}
    order = [rows[key] for key in keys]
    return {
        kind: stacked([earlier.vectors[kind], vectors])[order]
        for kind, vectors in embed(new).items()
    }


def _flattened(content: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in content.items():
        if is_dataclass(value):
            value = {field.name: getattr(value, field.name) for field in fields(value)}
        if isinstance(value, dict):
            flat |= _flattened(value, f"{prefix}{name}/")
        else:
            flat[prefix + name] = value
    return flat


def _nested(flat: Mapping[str, Any]) -> Content:
    content: Content = {}
    for path, value in flat.items():
        *groups, name = path.split("/")
        level = content
        for group in groups:
            level = level.setdefault(group, {})
        level[name] = value
    return content
