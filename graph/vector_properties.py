"""Write the vectors that differ from those that the nodes have."""

from collections.abc import Sequence
from typing import Any

from graph.nodes import StoredNodes
from graph.schema import Node
from graph.store import Row, batches
from graph.vector_tables import WEIGHT_STEPS, VectorTable


def write_vectors(stored: StoredNodes, table: VectorTable, also_label: str = "") -> None:
    ids = stored.find(table.nodes)
    stale = [
        row
        for row, (node, checksum) in enumerate(zip(table.nodes, table.checksums, strict=True))
        if stored.checksums.get(node) != checksum and node in ids
    ]
    # The procedure stores 32-bit floats, where SET would store 64.
    stored.store.write_in_parallel(
        f"""
        UNWIND $rows AS row MATCH (n) WHERE elementId(n) = row[0]
        SET n += row[1] {f", n:{also_label}" if also_label else ""}
        WITH n, row UNWIND [['weights', row[2]], ['vector', row[3]]] AS property
        WITH n, property WHERE property[1] IS NOT NULL
        CALL db.create.setNodeVectorProperty(n, property[0], property[1])
        """,
        list(batches(stale, 1_000 if table.general_size else 5_000)),
        lambda rows: _rows(table.part(rows), ids),
    )
    stored.checksums |= {table.nodes[row]: table.checksums[row] for row in stale}


def _rows(table: VectorTable, ids: dict[Node, str]) -> list[list[Any]]:
    all_axes, steps = table.components
    rows = []
    for row, span in enumerate(table.spans()):
        axes, weights = all_axes[span].tolist(), (steps[span] / WEIGHT_STEPS).tolist()
        properties: Row = {"axes": axes, "checksum": table.checksums[row]}
        properties |= table.extras[row] if table.extras else {}
        dense = table.dense(axes, weights) if table.general_size else None
        if not weights:
            properties["weights"] = []
        if table.general_size and not dense:
            properties["vector"] = None
        rows.append([ids[table.nodes[row]], properties, weights or None, dense])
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
