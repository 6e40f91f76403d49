"""Take a source out of the graph. An editor's decisions are never removed."""

from graph.shapes import LEXICON_EDGES, THESAURUS_EDGES, Subgraph, decided_for, learned_by
from graph.sources import Source, read_sources
from graph.store import Row, Store, collected
from graph.writing.writer import USERS_EDGE, Writer, delete_edges, delete_nodes
from loaders.records import GENERAL_SPACE

_OWN_NODES = {
    "concepts": "MATCH (n:Termloom:Concept) WHERE n.ontology = $name AND n.uri IS NOT NULL",
    "senses": "MATCH (n:Termloom:Sense) WHERE n.source = $name AND n.id IS NOT NULL",
    "documents": "MATCH (n:Termloom:Document {space: $name})",
    "suggestions": "MATCH (n:Termloom:Suggestion {space: $name})",
}
_LINKS = "MATCH (:Termloom)-[n:SYNONYM_OF|ANTONYM_OF {space: $space}]->() WHERE n.run IS NOT NULL"


def _space(source: Source) -> str:
    return GENERAL_SPACE if source.kind == "general" else source.name


def sizes(store: Store, source: Source) -> Row:
    return _counts(store, source, {kind: _OWN_NODES[kind] for kind in ("concepts", "senses")})


def holdings(store: Store, source: Source) -> Row:
    """How much of each kind would go with a source."""
    added = f"{_OWN_NODES['concepts']} WITH n AS c MATCH (c)-[r]-() WHERE {USERS_EDGE}"
    added += " WITH r AS n"
    return _counts(store, source, _OWN_NODES | {"links": _LINKS, "edges added in Cypher": added})


def _counts(store: Store, source: Source, matches: dict[str, str]) -> Row:
    names = {"name": source.name, "space": _space(source), "sources": [*read_sources(store)]}
    return {
        kind: store.read(f"{match} RETURN count(DISTINCT n) AS count", **names)[0]["count"]
        for kind, match in matches.items()
    }


def remove_contents(store: Store, source: Source) -> None:
    delete_edges(store, collected(store, _LINKS, "elementId(n)", space=_space(source)))
    for match in _OWN_NODES.values():
        delete_nodes(store, match, name=source.name)
    # What is left of it lies between the nodes of others.
    for name in (source.name, learned_by(source.name), decided_for(source.name)):
        kinds = (*THESAURUS_EDGES, *LEXICON_EDGES, "OVERRULED") if name == source.name else ()
        Writer(store).sync(Subgraph(name, {kind: [] for kind in ("OPPOSITE_OF", *kinds)}))
