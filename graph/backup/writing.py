"""The graph to a backup."""

from collections.abc import Sequence
from typing import BinaryIO

from graph import schema
from graph.backup.file import FORMAT, compressed_line
from graph.backup.values import packed
from graph.errors import GraphError
from graph.store import Row, Store, batches, collected, in_parallel

_EACH = "UNWIND $ids AS id MATCH (n) WHERE elementId(n) = id"
# Dense vectors would be half of the file. The restore makes those that have a place for each axis.
_PROPERTIES = """CASE
    WHEN n.checksum > 0 AND (n:SpecialityTerm OR n:Concept) AND size(n.vector) = $size
    THEN n {.*, vector: true} ELSE properties(n)
END"""


def write_backup(store: Store, stream: BinaryIO) -> Row:
    """Give the numbers of nodes and edges."""
    ids = collected(store, "MATCH (n:Termloom)", "elementId(n)")
    positions = {id_: position for position, id_ in enumerate(ids)}

    size = _general_size(store)

    def node_line(batch: Sequence[str]) -> bytes:
        nodes = collected(store, _EACH, f"[labels(n), {_PROPERTIES}]", ids=batch, size=size)
        if len(nodes) != len(batch):
            raise GraphError("Nodes were deleted during the backup; make it again.")
        return compressed_line({"nodes": [[sorted(labels), packed(row)] for labels, row in nodes]})

    def edge_line(batch: Sequence[str]) -> tuple[bytes, int]:
        found = collected(
            store,
            f"{_EACH} MATCH (n)-[r]->(other:Termloom)",
            "[type(r), id, elementId(other), properties(r)]",
            ids=batch,
        )
        edges = [
            [kind, positions[start], positions[end], packed(properties)]
            for kind, start, end, properties in found
            if end in positions
        ]
        return compressed_line({"edges": edges}), len(edges)

    header = {"format": FORMAT, "version": schema.stored_version(store)}
    totals = {"nodes": len(ids), "edges": 0}
    stream.write(compressed_line(header | {"general_size": size}))
    stream.writelines(in_parallel(node_line, batches(ids, 2_000)))
    for line, count in in_parallel(edge_line, batches(ids, 5_000)):
        stream.write(line)
        totals["edges"] += count
    stream.write(compressed_line({"totals": totals}))
    return totals


def _general_size(store: Store) -> int:
    return store.read("MATCH (c:Termloom:General) RETURN count(c.axis) AS axes")[0]["axes"]


def outside_edges(store: Store) -> int:
    """The edges between our nodes and others. A backup lacks them, and a restore deletes them."""
    match = "MATCH (other) WHERE NOT other:Termloom MATCH (other)-[r]-(:Termloom)"
    return store.read(f"{match} RETURN count(r) AS count")[0]["count"]
