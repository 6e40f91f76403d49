"""Make the graph say what a source states, by writing only the difference.

Each batch is a transaction, and every step can be repeated, so a write that was cut short is
completed by making it again. What a source wrote carries its name as `source`; nothing else is
changed.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from graph.schema import IDENTITIES, Node
from graph.shapes import Edge, Subgraph
from graph.sources import read_sources
from graph.store import Row, Store, batches, collected
from graph.writing.nodes import STORED, StoredNodes

# The labels and properties that termloom sets. A concept's `given` names its further ones.
_OUR_LABELS = ("Termloom", "Concept", "General", "Speciality", "Sense", "Term", "SpecialityTerm")
_ON_ALL = ("source", "deprecated", "withdrawn", "axes", "weights", "vector", "checksum")
_OUR_PROPERTIES = {
    "Concept": (*_ON_ALL, "ontology", "uri", "label", "heading", "merged", "axis", "given"),
    "Sense": (*_ON_ALL, "id", "space", "pos", "definition", "language", "examples", "domain"),
    "Term": (*_ON_ALL, "key", "language", "text", "inferred"),
}
_ADDED_TO = """(
    any(name IN keys(n) WHERE NOT name IN $properties + coalesce(n.given, []))
    OR any(label IN labels(n) WHERE NOT label IN $labels)
)"""
# The dictionary has hundreds of thousands of these. Each has a sense at its start or its end.
_SENSE_ENDS = {"HAS_SENSE": "b", "EVOKES": "a", "LINKED_TO": "a"}
# An edge `r` that none of the `$sources` wrote. A user's edge may well have a `source` of its own.
USERS_EDGE = "NOT split(coalesce(toStringOrNull(r.source), ''), '#')[0] IN $sources"


@dataclass
class Changes:
    """Among a source's own nodes. A node has changed if its properties or its edges have."""

    added: set[Node] = field(default_factory=set)
    changed: set[Node] = field(default_factory=set)
    removed: set[Node] = field(default_factory=set)


class Writer:
    """Remembers the nodes that it meets, so use one for a single task."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.nodes = StoredNodes(store)
        self._ids = self.nodes.ids

    def sync(self, graph: Subgraph, owner: str = "") -> Changes:
        """`owner` is the first part of its nodes' identity, if that is not the source's name."""
        changes, leavers = Changes(), {}
        if graph.labels:
            leavers = self._sync_nodes(graph, owner or graph.source, changes)
        self.create_terms(graph.terms)
        touched = set()
        for kind, edges in graph.edges.items():
            touched |= self._sync_edges(kind, edges, self._stored_edges(graph, kind), graph.source)
        if leavers:
            self._withdraw(graph.labels[0], list(leavers.values()))
        changes.changed |= {node for node in graph.nodes if self._ids[node] in touched}
        changes.changed -= changes.added
        changes.removed = set(leavers)
        return changes

    def create_terms(self, terms: Mapping[Node, str]) -> None:
        known = self.nodes.find(terms)
        # A checksum also tells our terms from those that a user made, which are never swept away.
        new = {n: {"text": text, "checksum": 0} for n, text in terms.items() if n not in known}
        self._create(("Term",), new)

    def _stored_edges(self, graph: Subgraph, kind: str) -> list[Any]:
        if graph.sense_sources and kind in _SENSE_ENDS:
            sense = _SENSE_ENDS[kind]
            match = f"""
                MATCH ({sense}:Termloom) WHERE {sense}.source IN $senses AND {sense}.id IS NOT NULL
                WITH DISTINCT {sense} MATCH (a:Termloom)-[r:{kind}]->(b) WHERE r.source = $source"""
        else:
            match = f"MATCH (a)-[r:{kind}]->(b) WHERE r.source = $source WITH * WHERE a:Termloom"
        return collected(
            self._store,
            match,
            "[elementId(r), elementId(a), elementId(b), properties(r)]",
            source=graph.source,
            senses=graph.sense_sources,
        )

    def _create(self, labels: tuple[str, ...], nodes: Mapping[Node, Row]) -> None:
        for batch in batches(sorted(nodes)):
            [created] = self._store.write(
                f"""
                UNWIND $rows AS row CREATE (n:Termloom:{":".join(labels)}) SET n = row
                RETURN collect(elementId(n)) AS ids
                """,
                rows=[_present(nodes[node]) | node.identity for node in batch],
            )
            self._ids |= zip(batch, created["ids"], strict=True)

    def _sync_nodes(self, graph: Subgraph, owner: str, changes: Changes) -> dict[Node, str]:
        """Create and update; give the nodes that the source no longer has."""
        label = graph.labels[0]
        first, second = IDENTITIES[label]
        # A sense's source is part of its identity already.
        stamp = {"withdrawn": None} | ({"source": graph.source} if label == "Concept" else {})
        wanted = {node: row | stamp for node, row in graph.nodes.items()}
        names = list(next(iter(wanted.values()), {}))
        stored = collected(
            self._store,
            f"MATCH (n:Termloom:{label}) WHERE n.{first} = $owner AND n.{second} IS NOT NULL",
            f"[n.{second}, {STORED}, n.source, n.withdrawn, [name IN $names | n[name]]]",
            owner=owner,
            names=names,
        )
        leavers, updates = {}, []
        for value, id_, checksum, source, withdrawn, values in stored:
            node = Node(label, owner, value)
            self._ids[node], self.nodes.checksums[node] = id_, checksum
            if node not in wanted:
                if source == stamp.get("source", owner) and not withdrawn:
                    leavers[node] = id_
            elif update := _differences(dict(zip(names, values, strict=True)), wanted[node]):
                updates.append([id_, update])
                changes.changed.add(node)
        for batch in batches(updates):
            self._store.write(
                "UNWIND $rows AS row MATCH (n) WHERE elementId(n) = row[0] SET n += row[1]",
                rows=batch,
            )
        changes.added = {node for node in wanted if node not in self._ids}
        self._create(graph.labels, {node: wanted[node] for node in changes.added})
        return leavers

    def _sync_edges(
        self, kind: str, edges: Collection[Edge], stored: list[Any], source: str
    ) -> set[str]:
        """Give the element ids of the nodes that gained or lost an edge."""
        ids = self.nodes.find({edge.start for edge in edges} | {edge.end for edge in edges})
        wanted = dict.fromkeys(
            (ids[start], ids[end], properties)
            for start, end, properties in edges
            if start in ids and end in ids
        )
        ours = sorted({name for _, _, properties in wanted for name, _ in properties})
        stale, touched = [], set()
        for id_, start, end, properties in stored:
            # Properties that a user added to one of our edges do not make it another edge.
            own = tuple([(name, properties[name]) for name in ours if name in properties])
            key = start, end, own
            if key in wanted:
                del wanted[key]
            elif properties.get("origin") != "stated" or not source.endswith("#learned"):
                stale.append(id_)
                touched |= {start, end}
        delete_edges(self._store, stale)
        new = [[a, b, dict(properties, source=source)] for a, b, properties in wanted]
        create_edges(self._store, kind, new)
        return touched.union(*(key[:2] for key in wanted))

    def _withdraw(self, label: str, ids: list[str]) -> None:
        """Delete nodes, but for those that someone has added to: these stay, deprecated."""
        for batch in batches(ids, 2_000):
            self._store.write(
                f"""
                UNWIND $ids AS id MATCH (n) WHERE elementId(n) = id
                WITH n, {_ADDED_TO} OR EXISTS {{ (n)-[r]-() WHERE {USERS_EDGE} }} AS annotated
                FOREACH (_ IN CASE WHEN annotated THEN [1] ELSE [] END |
                    SET n.withdrawn = true, n.deprecated = true)
                WITH n WHERE NOT annotated
                DETACH DELETE n
                """,
                ids=batch,
                properties=_OUR_PROPERTIES[label],
                labels=_OUR_LABELS,
                sources=list(read_sources(self._store)),
            )


def sweep_terms(store: Store) -> None:
    """Delete the terms that we created and that nothing uses any more."""
    unused = "MATCH (n:Termloom:Term) WHERE NOT (n)--() WITH n WHERE n.checksum IS NOT NULL"
    ours = {"properties": _OUR_PROPERTIES["Term"], "labels": _OUR_LABELS}
    delete_nodes(store, f"{unused} AND NOT {_ADDED_TO}", **ours)


def delete_nodes(store: Store, match: str, /, **parameters: Any) -> None:
    """Delete the nodes `n` that `match` finds, a batch at a time."""
    for batch in batches(collected(store, match, "elementId(n)", **parameters), 2_000):
        store.write(
            "UNWIND $ids AS id MATCH (n) WHERE elementId(n) = id DETACH DELETE n", ids=batch
        )


def create_edges(store: Store, kind: str, edges: Sequence[Any]) -> None:
    """Each is the element ids of its start and its end, and its properties."""
    for batch in batches(edges):
        store.write(
            f"""
            UNWIND $rows AS row
            MATCH (a) WHERE elementId(a) = row[0]
            MATCH (b) WHERE elementId(b) = row[1]
            CREATE (a)-[r:{kind}]->(b) SET r = row[2]
            """,
            rows=batch,
        )


def delete_edges(store: Store, ids: Sequence[str]) -> None:
    for batch in batches(ids):
        store.write(
            "UNWIND $ids AS id MATCH ()-[r]->() WHERE elementId(r) = id DELETE r", ids=batch
        )


def _differences(stored: Row, wanted: Row) -> Row:
    """Where a concept's file is silent and always was, a user's value stays."""
    ours = [*(stored["given"] or ()), "given", "withdrawn"] if "given" in stored else wanted
    return {
        name: value
        for name, value in wanted.items()
        if value != stored[name] and (value is not None or name in ours)
    }


def _present(properties: Row) -> Row:
    return {name: value for name, value in properties.items() if value is not None}
