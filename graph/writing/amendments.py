"""Show a thesaurus as its editor's decisions have amended it, without losing what it stated.

What decisions add has a source of its own. An edge that they take away becomes OVERRULED, and
remembers its type in `was`, so that undoing the decision brings it back.
"""

from graph.shapes import THESAURUS_EDGES, Subgraph, decided_for
from graph.store import Store, collected
from graph.writing.writer import Writer


def restore_stated(store: Store, name: str) -> None:
    """Bring back all that decisions have overruled in an ontology."""
    match = "MATCH (:Termloom)-[r:OVERRULED {within: $name}]->()"
    kinds = collected(store, match, "DISTINCT r.was", name=name)
    with store.transaction() as transaction:
        for kind in sorted(set(kinds).intersection(THESAURUS_EDGES)):
            transaction.write(
                f"""
                MATCH (a:Termloom)-[old:OVERRULED {{was: '{kind}', within: $name}}]->(b)
                CREATE (a)-[r:{kind}]->(b) SET r = properties(old) REMOVE r.was, r.within
                DELETE old
                """,
                name=name,
            )
        transaction.write(
            """
            MATCH (c:Termloom:Concept {ontology: $name, merged: true}) WHERE c.uri IS NOT NULL
            SET c.deprecated = false REMOVE c.merged
            """,
            name=name,
        )


def amend(store: Store, stated: Subgraph, amended: Subgraph) -> None:
    name, writer = stated.source, Writer(store)
    restore_stated(store, name)
    added = Subgraph(decided_for(name), {}, amended.labels)
    added.nodes = {node: row for node, row in amended.nodes.items() if node not in stated.nodes}
    added.terms = {node: text for node, text in amended.terms.items() if node not in stated.terms}
    for kind, edges in amended.edges.items():
        added.edges[kind] = sorted(set(edges) - set(stated.edges[kind]))
    writer.sync(added, owner=name)

    for kind, edges in stated.edges.items():
        if not (overruled := set(edges) - set(amended.edges[kind])):
            continue
        ids = writer.nodes.find(node for edge in overruled for node in edge[:2])
        store.write(
            f"""
            UNWIND $rows AS row
            MATCH (a)-[old:{kind}]-(b) WHERE elementId(a) = row.a AND elementId(b) = row.b
              AND (startNode(old) = a OR type(old) = 'RELATED')
              AND coalesce(old.source, '') <> $decided
              AND coalesce(old.text = row.text AND old.kind = row.kind, true)
            WITH DISTINCT old, startNode(old) AS a, endNode(old) AS b
            CREATE (a)-[r:OVERRULED]->(b)
            SET r = properties(old), r.was = type(old), r.within = $name
            DELETE old
            """,
            rows=[
                dict(properties, a=ids.get(start), b=ids.get(end))
                for start, end, properties in overruled
            ],
            name=name,
            decided=added.source,
        )
    store.write(
        """
        UNWIND $uris AS uri MATCH (c:Termloom:Concept {ontology: $name, uri: uri})
        SET c.deprecated = true, c.merged = true
        """,
        name=name,
        uris=[
            node.second
            for node, row in stated.nodes.items()
            if amended.nodes[node]["deprecated"] and not row["deprecated"]
        ],
    )
