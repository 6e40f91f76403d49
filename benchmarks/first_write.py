"""The first write of the starter data and STW, against batched UNWIND and MERGE.

python -m benchmarks.first_write DATA_FOLDER

Both sides start from the same nodes, edges and sparse vectors in memory, and end with them in a
running server that has the same constraints and indexes. termloom imports the starter data, starts
its server and writes STW; the peer's server is started before its clock.
"""

import argparse
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from graph import schema
from graph.shapes import Subgraph, concept_nodes, thesaurus_subgraph
from graph.store import Store, batches
from graph.writing.bulk import import_store
from graph.writing.vector_tables import WEIGHT_STEPS, VectorTable
from graph.writing.writer import Writer
from loaders.thesaurus import read_thesaurus
from termloom.building.starter import read_starter, starter_subgraphs
from termloom.building.stored_vectors import general_lexicon_tables
from termloom.workspace import Workspace

COUNTS = (
    "RETURN COUNT { (:Termloom) }, COUNT { ()-->() }, COUNT { (n) WHERE n.weights IS NOT NULL }"
)


def merge(store: Store, graphs: list[Subgraph], tables: tuple[VectorTable, ...]) -> None:
    """The usual way: MERGE on constrained keys, with each node's vector in the same row."""
    vectors = {}
    for table in tables:
        axes, steps = table.components
        for node, span in zip(table.nodes, table.spans(), strict=True):
            vectors[node] = {"axes": axes[span].tolist(), "weights": steps[span] / WEIGHT_STEPS}
    for graph in graphs:
        terms = {node: {"text": text} for node, text in graph.terms.items()}
        for labels, nodes in ((graph.labels, graph.nodes), (("Term",), terms)):
            rows = [[*node[1:], row | vectors.get(node, {})] for node, row in nodes.items()]
            for batch in batches(rows, 5_000):
                store.write(
                    f"UNWIND $rows AS row MERGE {schema.pattern(labels[0])} "
                    f"SET n:{':'.join(labels)}, n += row[2]",
                    rows=batch,
                )
        edges = defaultdict(list)
        for kind, own in graph.edges.items():
            for a, b, properties in own:
                edges[kind, a.label, b.label].append([*a[1:], *b[1:], dict(properties)])
        for (kind, start, end), rows in edges.items():
            for batch in batches(rows):
                store.write(
                    f"UNWIND $rows AS row MATCH {schema.pattern(start)} WITH row, n AS a "
                    f"MATCH {schema.pattern(end, 'row[2]', 'row[3]')} "
                    f"MERGE (a)-[r:{kind}]->(n) SET r = row[4], r.source = $source",
                    rows=batch,
                    source=graph.source,
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    inputs = read_starter()
    general = inputs.model()
    graphs = starter_subgraphs(inputs, general)
    thesaurus = read_thesaurus(parser.parse_args().data / "thesauri/stw-skos.ttl")
    concepts = concept_nodes(general.name, general.concept_uris)
    stw = thesaurus_subgraph(thesaurus, "speciality", "en", concepts)

    print("| Writer | Seconds | Nodes | Edges | Vectors |\n|---|--:|--:|--:|--:|")
    for name in ("termloom", "UNWIND and MERGE"):
        with tempfile.TemporaryDirectory() as folder, Workspace(Path(folder)) as workspace:
            try:
                if name != "termloom":
                    schema.install(workspace.store)
                start, tables = time.perf_counter(), general_lexicon_tables(general)
                if name == "termloom":
                    import_store(workspace.server, [], graphs, tables)
                    schema.install(workspace.store)
                    Writer(workspace.store).sync(stw)
                else:
                    merge(workspace.store, [*graphs, stw], tables)
                seconds = time.perf_counter() - start
                counts = (f"{count:,}" for count in workspace.store.read(COUNTS)[0].values())
                print(f"| {name} | {seconds:.1f} | {' | '.join(counts)} |")
            finally:
                workspace.server.stop()


if __name__ == "__main__":
    main()
