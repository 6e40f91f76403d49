"""A backup to the graph."""

from collections import defaultdict
from functools import partial
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from graph import schema
from graph.backup.file import documents
from graph.backup.values import has_our_vector, unpacked
from graph.sources import Source, delete_source, save_source
from graph.store import Row, Store, Transaction, collected
from graph.writing.vector_properties import SET_VECTORS
from graph.writing.vector_tables import dense
from graph.writing.writer import create_edges, delete_nodes

_MARK = Source("#backup", "opposites", unfinished="restore")


def restore_backup(store: Store, path: Path) -> Row:
    """Replace all of termloom's nodes with the file's, and give the totals.

    Until the end a List node marks the graph as unfinished, as its runs and sources cannot.
    """
    save_source(store, _MARK)
    schema.drop_vector_index(store)  # filling it at the end is quicker than keeping it up
    unmarked = "MATCH (n:Termloom) WHERE NOT (n:List AND n.name = $name)"
    delete_nodes(store, unmarked, name=_MARK.name)
    lines = documents(path)
    create_nodes = partial(_create_nodes, general_size=next(lines).get("general_size", 0))
    ids: list[str] = []
    totals: Row = {}
    for kind, group in groupby(lines, key=lambda document: next(iter(document))):
        contents = (document[kind] for document in group)
        if kind == "nodes":
            ids += chain.from_iterable(store.write_in_parallel(contents, create_nodes))
        elif kind == "edges":
            for edges in contents:
                _create_edges(store, edges, ids)
        else:
            [totals] = contents
    widths = collected(store, "MATCH (c:Termloom:General)", "DISTINCT size(c.vector)")
    for width in widths[:1]:
        schema.index_vectors(store, width)
        schema.await_vector_index(store)
    delete_source(store, _MARK.name)
    return totals


def _create_nodes(transaction: Transaction, nodes: list[Any], general_size: int) -> list[str]:
    by_labels = defaultdict(list)
    for position, (labels, properties) in enumerate(nodes):
        weights = vector = None
        if has_our_vector(properties):
            weights, vector = properties.pop("weights"), properties.pop("vector", None)
            if vector is True:
                vector = dense(properties["axes"], weights, general_size)
        by_labels[tuple(labels)].append([position, unpacked(properties), weights, vector])
    ids = [""] * len(nodes)
    for labels, rows in by_labels.items():
        [created] = transaction.write(
            f"""
            UNWIND $rows AS row CREATE (n:{":".join(map(_quoted, labels))}) SET n = row[1]
            WITH n, row {SET_VECTORS}
            RETURN collect([row[0], elementId(n)]) AS ids
            """,
            rows=rows,
        )
        for position, id_ in created["ids"]:
            ids[position] = id_
    return ids


def _create_edges(store: Store, edges: list[Any], ids: list[str]) -> None:
    by_type = defaultdict(list)
    for kind, start, end, properties in edges:
        by_type[kind].append([ids[start], ids[end], unpacked(properties)])
    for kind, rows in by_type.items():
        create_edges(store, _quoted(kind), rows)


def _quoted(name: str) -> str:
    """A label or type as Cypher takes it literally. It reads \\u escapes even between backticks."""
    return "`" + name.replace("`", "``").replace("\\", "\\u005C") + "`"
