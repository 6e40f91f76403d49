"""Write the vectors that differ from those that the nodes have."""

from collections.abc import Sequence
from typing import Any

from graph.schema import Node
from graph.store import Row, batches
from graph.writing.nodes import StoredNodes
from graph.writing.vector_tables import WEIGHT_STEPS, VectorTable, dense

# For rows whose third and fourth values are the weights and the dense vector, or null. The
# procedure stores 32-bit floats, where SET would store 64.
SET_VECTORS = """CALL (n, row) {
    UNWIND [['weights', row[2]], ['vector', row[3]]] AS property
    WITH property WHERE property[1] IS NOT NULL
    CALL db.create.setNodeVectorProperty(n, property[0], property[1])
}"""


def write_vectors(stored: StoredNodes, table: VectorTable, also_label: str = "") -> None:
    ids = stored.find(table.nodes)
    stale = [
        row
        for row, (node, checksum) in enumerate(zip(table.nodes, table.checksums, strict=True))
        if stored.checksums.get(node) != checksum and node in ids
    ]
    statement = f"""
        UNWIND $rows AS row MATCH (n) WHERE elementId(n) = row[0]
        SET n += row[1] {f", n:{also_label}" if also_label else ""}
        WITH n, row {SET_VECTORS}
        """
    stored.store.write_in_parallel(
        batches(stale, 1_000 if table.general_size else 5_000),
        lambda transaction, rows: transaction.write(statement, rows=_rows(table.part(rows), ids)),
    )
    stored.checksums |= {table.nodes[row]: table.checksums[row] for row in stale}


def _rows(table: VectorTable, ids: dict[Node, str]) -> list[list[Any]]:
    all_axes, steps = table.components
    rows = []
    for row, span in enumerate(table.spans()):
        axes, weights = all_axes[span].tolist(), (steps[span] / WEIGHT_STEPS).tolist()
        properties: Row = {"axes": axes, "checksum": table.checksums[row]}
        properties |= table.extras[row] if table.extras else {}
        vector = dense(axes, weights, table.general_size) if table.general_size else None
        if not weights:
            properties["weights"] = []
        if table.general_size and not vector:
            properties["vector"] = None
        rows.append([ids[table.nodes[row]], properties, weights or None, vector])
    return rows


def demote_terms(stored: StoredNodes, terms: Sequence[Node], keep_vectors: bool) -> None:
    """Make plain terms of speciality terms."""
    rest = "" if keep_vectors else ", n.axes, n.weights SET n.checksum = 0"
    for batch in batches(terms):
        stored.store.write(
            "UNWIND $ids AS id MATCH (n) WHERE elementId(n) = id "
            f"REMOVE n:SpecialityTerm, n.vector{rest}",
            ids=[stored.ids[term] for term in batch],
        )
