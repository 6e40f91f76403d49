"""What a row of a table or a line of an outline says, before it is tied to the others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from loaders.naming import digest
from loaders.records import clean_text, term_key
from loaders.tables.columns import Column

Cell = tuple[str, str]  # a text and its language


@dataclass(slots=True)
class Entry:
    place: str
    cells: dict[str, list[Cell]] = field(default_factory=dict)  # by the role of their column

    def add(self, column: Column, text: str, language: str = "") -> None:
        if text:
            self.cells.setdefault(column.role, []).append((text, column.language or language))

    def all(self, role: str) -> Sequence[Cell]:
        return self.cells.get(role, ())

    def first(self, role: str) -> str:
        return clean_text(self.cells[role][0][0]) if role in self.cells else ""


def path_entries(nodes: Sequence[tuple[Entry, int]]) -> list[Entry]:
    """Tie each entry to its parent, given by an index into the same list, or -1 at the top.

    One label in two places is two concepts, which their ancestors' labels tell apart.
    """
    paths: list[str] = []
    for entry, parent in nodes:
        paths.append(digest([paths[parent] if parent >= 0 else "", term_key(entry.first("label"))]))
    keys = [term_key(entry.first("label")) for entry, _ in nodes]
    places = Counter(key for key, _ in set(zip(keys, paths, strict=True)))
    codes = {
        path: entry.first("id")
        for path, (entry, _) in zip(paths, nodes, strict=True)
        if entry.all("id")
    }
    for (entry, parent), key, path in zip(nodes, keys, paths, strict=True):
        own = entry.first("id") or codes.get(path) or (key if places[key] == 1 else f"{key} {path}")
        entry.add(Column("path"), own)
        if parent >= 0:
            entry.add(Column("broader"), nodes[parent][0].first("path"))
    return [entry for entry, _ in nodes]


def nested(depths: Sequence[int], slack: int = 0) -> Iterator[int]:
    """For each line of an outline, the index of the last one above it that is less deep.

    Depths that differ by no more than `slack` count as equal.
    """
    open_lines: list[int] = []
    for index, depth in enumerate(depths):
        while open_lines and depths[open_lines[-1]] >= depth - slack:
            open_lines.pop()
        yield open_lines[-1] if open_lines else -1
        open_lines.append(index)
