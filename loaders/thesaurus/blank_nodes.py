"""Stable URIs for the concepts that an RDF file leaves as blank nodes."""

from collections.abc import Iterable
from typing import Any

from pyoxigraph import BlankNode, NamedNode, Quad, Triple

from loaders.grouping import grouped
from loaders.naming import MINTED, digest
from loaders.records import Concept


def name_blank_nodes(concepts: dict[str, Concept]) -> None:
    """Give blank concepts URIs from their content, which a parser's own ids do not follow."""
    blanks = [node for node in concepts if node.startswith("_:")]

    def names(node: str) -> object:
        if not node.startswith("_:"):
            return node
        labels = concepts[node].labels if node in concepts else []
        return sorted({(t, tag.lower()) for t, tag, kind in labels if kind == "preferred"})

    children = grouped(
        (parent, child) for child in concepts if blanks for parent in concepts[child].broader
    )

    def surroundings(node: str) -> str:
        concept = concepts[node]
        near = (concept.broader, children.get(node, []), concept.related)
        own = sorted(concept.labels), sorted(concept.notes), concept.notation
        return digest([own, [sorted({digest(names(n)) for n in group}) for group in near]])

    for key, namesakes in grouped((digest(names(node)), node) for node in blanks).items():
        for rank, node in enumerate(sorted(namesakes, key=surroundings), 1):
            concepts[node].uri = f"{MINTED}blank:{key}" + (f"-{rank}" if rank > 1 else "")
    for concept in concepts.values():
        for links in (concept.broader, concept.related, concept.replaced_by):
            if "_:" in "".join(links):
                uris = (concepts[node].uri if node in concepts else node for node in links)
                links[:] = [uri for uri in uris if not uri.startswith("_:")]


def named_triples(quads: Iterable[Quad], minted: dict[str, str]) -> list[Triple]:
    """The statements, with the URIs that `name_blank_nodes` gave in place of those nodes."""
    if not minted:
        return [quad.triple for quad in quads]

    def named(node: Any) -> Any:
        is_minted = isinstance(node, BlankNode) and str(node) in minted
        return NamedNode(minted[str(node)]) if is_minted else node

    return [Triple(named(quad.subject), quad.predicate, named(quad.object)) for quad in quads]
