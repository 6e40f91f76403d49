"""Write a whole new store with Neo4j's importer, which is several times quicker than Cypher."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from graph.schema import Node
from graph.server import PrivateServer
from graph.shapes import Subgraph
from graph.sources import Source
from graph.store import Row
from graph.writing.vector_tables import WEIGHT_STEPS, VectorTable

_ITEM = "\x1f"  # parts the items of a list; no label or definition holds a control character
_TYPES = {bool: "boolean", int: "long", float: "double", str: "string", list: "string[]"}
_VECTOR_COLUMNS = {"axes": "long[]", "weights": "float[]"}


def import_store(
    server: PrivateServer,
    sources: Iterable[Source],
    graphs: Sequence[Subgraph],
    tables: Iterable[VectorTable],
) -> None:
    """Make the store of a server that has none."""
    rows: dict[Node, Row] = {}
    labels: dict[Node, tuple[str, ...]] = defaultdict(lambda: ("Term",))
    for graph in graphs:
        for node, properties in graph.nodes.items():
            rows[node], labels[node] = properties | {"source": graph.source}, graph.labels
        rows |= {node: {"text": text, "checksum": 0} for node, text in graph.terms.items()}
    for table in tables:
        _add_vectors(rows, table)

    numbers = {node: number for number, node in enumerate(sorted(rows))}
    files: dict[str, list[Row]] = defaultdict(list)
    for node, number in numbers.items():
        option = f"--nodes=Termloom:{':'.join(labels[node])}"
        files[option].append({":ID": number} | node.identity | rows[node])
    for number, source in enumerate(sources, len(numbers)):
        files[f"--nodes=Termloom:{source.label}"].append({":ID": number} | source.properties())
    for graph in graphs:
        for kind, edges in graph.edges.items():
            files[f"--relationships={kind}"] += [
                {":START_ID": numbers[start], ":END_ID": numbers[end], "source": graph.source}
                | dict(properties)
                for start, end, properties in dict.fromkeys(edges)
            ]

    folder = server.home / "import"
    folder.mkdir(parents=True, exist_ok=True)
    options = []
    for number, (option, lines) in enumerate(files.items()):
        if lines:
            _write_csv(folder / f"{number}.csv", lines)
            options.append(f"{option}={folder / f'{number}.csv'}")
    server.admin(
        *("database", "import", "full", "neo4j", "--id-type=integer", "--array-delimiter=U+001F"),
        *("--max-off-heap-memory=400m", f"--report-file={folder / 'report'}", *options),
    )


def _add_vectors(rows: dict[Node, Row], table: VectorTable) -> None:
    axes, steps = table.components
    # Printing each distinct number once saves most of the time.
    axis_texts = np.arange(axes.max(initial=0) + 1).astype(str).astype(object)[axes].tolist()
    weights = np.array([f"{step / WEIGHT_STEPS:.5f}" for step in range(WEIGHT_STEPS + 1)], object)
    weight_texts = weights[steps].tolist()
    for number, (node, span) in enumerate(zip(table.nodes, table.spans(), strict=True)):
        if (row := rows.get(node)) is not None and span.stop > span.start:
            row |= table.extras[number] if table.extras else {}
            row["checksum"] = table.checksums[number]
            row["axes"] = _ITEM.join(axis_texts[span])
            row["weights"] = _ITEM.join(weight_texts[span])


def _write_csv(path: Path, rows: Sequence[Row]) -> None:
    types = {name: type(value) for row in rows for name, value in row.items() if value is not None}
    header = (
        name if name[0] == ":" else f"{name}:{_VECTOR_COLUMNS.get(name, _TYPES[kind])}"
        for name, kind in types.items()
    )
    columns = ([_cell(row.get(name)) for row in rows] for name in types)
    with path.open("w", encoding="utf-8", newline="") as stream:
        stream.write(",".join(header) + "\n")
        stream.writelines(",".join(cells) + "\n" for cells in zip(*columns, strict=True))


def _cell(value: Any) -> str:
    """An empty cell is no property, and "" is an empty text: the csv module writes both alike."""
    if isinstance(value, list):
        value = _ITEM.join(value)
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"'
    return "" if value is None else str(value).lower()
