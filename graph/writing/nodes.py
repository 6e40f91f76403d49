"""Where nodes lie in the store, and which vector each has. The server is asked about each once."""

from collections import defaultdict
from collections.abc import Iterable

from graph.schema import Node, pattern
from graph.store import Store, batches, collected

STORED = "elementId(n), n.checksum"


class StoredNodes:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.ids: dict[Node, str] = {}
        self.checksums: dict[Node, int | None] = {}

    def find(self, nodes: Iterable[Node]) -> dict[Node, str]:
        """The element ids of all the nodes met so far, which now include any of these."""
        unknown = defaultdict(list)
        for node in set(nodes).difference(self.ids):
            unknown[node.label].append([node.first, node.second])
        for label, identities in unknown.items():
            for batch in batches(sorted(identities), 50_000):
                match = f"UNWIND $rows AS row MATCH {pattern(label)}"
                self._meet(label, collected(self.store, match, f"row + [{STORED}]", rows=batch))
        return self.ids

    def speciality_terms(self) -> list[Node]:
        """Reading them all is several times quicker than seeking each."""
        match = "MATCH (n:SpecialityTerm) WITH n WHERE n:Termloom"
        return self._meet("Term", collected(self.store, match, f"[n.key, n.language, {STORED}]"))

    def _meet(self, label: str, rows: list[list]) -> list[Node]:
        nodes = [Node(label, first, second) for first, second, _, _ in rows]
        for node, (_, _, id_, checksum) in zip(nodes, rows, strict=True):
            self.ids[node], self.checksums[node] = id_, checksum
        return nodes
