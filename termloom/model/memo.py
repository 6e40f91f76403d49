"""The results of a computation's stages, kept on disk under the codes of their inputs.

There is one algorithm, whether it runs for the first time or after a small change: each stage asks
the memo, which calls it only for what is missing.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from termloom.model.arrays import load_arrays, save_arrays
from termloom.model.codes import Index, code, digest
from termloom.model.columns import Column, Columns, concatenate, flattened, nested, take

_ROWS_AT_ONCE = 4_000


@dataclass(frozen=True)
class Memo:
    """With no folder, nothing is kept. A folder serves one G and one version of the code."""

    folder: Path | None = None
    version: str = ""  # a digest of all the inputs as they are now
    read_only: bool = False

    def within(self, scope: str) -> "Memo":
        """A memo whose stages are apart from this one's. The scope may be any text."""
        return replace(self, folder=self.folder and self.folder / f"{code(scope):016x}")

    def whole(self, stage: str, compute: Callable[[], Any], key: np.ndarray | None = None) -> Any:
        """A result that lasts while `key`, a digest of its inputs, or else the version, does."""
        name = f"{stage}.{code(self.version) if key is None else key.item():016x}"
        result = self._load(name)
        if result is None:
            result = compute()
            self._save(stage, name, result)
        return result

    def index(self, stage: str, keys: Callable[[], np.ndarray]) -> Index:
        return Index(self.whole(stage, lambda: Index.of(keys()).table))

    def rows(
        self,
        stage: str,
        keys: np.ndarray,
        compute: Callable[[np.ndarray], Column],
        at_once: int = _ROWS_AT_ONCE,
    ) -> Any:
        """A table with a row for each key. `compute` gives those at some places of `keys`.

        A key must cover all that its row depends on, and no row may depend on the others that are
        computed with it. Rows are computed in blocks, which bounds memory. Only the rows that were
        asked for last are kept.
        """
        kept = self._load(f"{stage}.*")
        if kept is not None and np.array_equal(kept.keys, keys):
            return concatenate([kept.table])
        places = np.full(keys.size, -1) if kept is None else Index.of(kept.keys).first(keys)
        missing = np.flatnonzero(places < 0)
        blocks = np.split(missing, range(at_once, missing.size, at_once))
        if kept is None:
            table = concatenate([compute(block) for block in blocks])
        else:
            places[missing] = kept.keys.size + np.arange(missing.size)
            fresh = [compute(block) for block in blocks if block.size]
            table = take(concatenate([kept.table, *fresh]), places)
        self._save(stage, f"{stage}.{digest(keys).item():016x}", Columns(keys=keys, table=table))
        return table

    def _load(self, pattern: str) -> Any:
        for file in self.folder.glob(pattern) if self.folder else ():
            with suppress(FileNotFoundError):  # another process has just replaced it
                return nested(load_arrays(file))
        return None

    def _save(self, stage: str, name: str, result: Any) -> None:
        """A new result has a new name, since Windows cannot replace a file that is mapped."""
        if self.folder and not self.read_only:
            outdated = [file for file in self.folder.glob(f"{stage}.*") if file.name != name]
            save_arrays(self.folder / name, flattened(result))
            for file in outdated:
                with suppress(OSError):
                    file.unlink()


NO_MEMO = Memo()
