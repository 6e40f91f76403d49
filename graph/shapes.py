"""How records lie in the graph. `graph.reader` is the inverse."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from graph.schema import Node
from graph.store import Row
from loaders.records import (
    Concept,
    Correspondence,
    Lexicon,
    Opposition,
    Term,
    Thesaurus,
    clean_text,
    term_key,
)

# A concept's links, and the properties that keep those that lead out of its thesaurus.
CONCEPT_LINKS = {"broader": "BROADER", "related": "RELATED", "replaced_by": "REPLACED_BY"}
THESAURUS_EDGES = (*CONCEPT_LINKS.values(), "LABEL_OF", "OPPOSITE_OF", "CORRESPONDS_TO")
LEXICON_EDGES = ("HAS_SENSE", "EVOKES", "LINKED_TO", "OPPOSITE_OF")


class Edge(NamedTuple):
    start: Node
    end: Node
    properties: tuple[tuple[str, str | float], ...] = ()  # sorted, so that edges compare


def edge(start: Node, end: Node, **properties: str | float | None) -> Edge:
    present = [(name, value) for name, value in properties.items() if value is not None]
    return Edge(start, end, tuple(sorted(present)))


@dataclass
class Subgraph:
    """What one source states. Terms belong to no source: they exist while an edge needs them."""

    source: str
    edges: dict[str, list[Edge]]  # by type; an empty list says that the source has none
    labels: tuple[str, ...] = ()  # of its own nodes, the identifying one first
    nodes: dict[Node, Row] = field(default_factory=dict)
    terms: dict[Node, str] = field(default_factory=dict)  # with a spelling of each
    # If known, the sources of the senses that its edges touch. It saves reading all the others.
    sense_sources: tuple[str, ...] = ()

    def term(self, text: str, language: str) -> Node:
        node = Node("Term", *Term.of(text, language))
        self.terms.setdefault(node, clean_text(text))
        return node


def learned_by(name: str) -> str:
    """The source of what termloom computed for an ontology."""
    return f"{name}#learned"


def decided_for(name: str) -> str:
    """The source of what an editor's decisions add to an ontology."""
    return f"{name}#decisions"


def thesaurus_subgraph(
    thesaurus: Thesaurus, role: str, language: str, general: Mapping[str, Node]
) -> Subgraph:
    """`general` has the nodes of G by URI, for the correspondences and oppositions."""
    graph = Subgraph(
        thesaurus.name, {kind: [] for kind in THESAURUS_EDGES}, ("Concept", role.capitalize())
    )
    nodes = concept_nodes(thesaurus.name, (concept.uri for concept in thesaurus.concepts))
    related = set()
    for concept in thesaurus.concepts:
        node = nodes[concept.uri]
        graph.nodes[node] = _concept_properties(concept, language, nodes)
        graph.edges["LABEL_OF"] += [
            edge(graph.term(label.text, label.language), node, **label._asdict())
            for label in concept.labels
        ]
        for name in ("broader", "replaced_by"):
            targets = filter(None, map(nodes.get, getattr(concept, name)))
            graph.edges[CONCEPT_LINKS[name]] += [Edge(node, target) for target in targets]
        related |= {tuple(sorted((node, nodes[uri]))) for uri in concept.related if uri in nodes}
    graph.edges["RELATED"] = [Edge(a, b) for a, b in sorted(related)]
    graph.edges["OPPOSITE_OF"] = opposition_edges(
        graph, thesaurus.oppositions, thesaurus.name, {**general, **nodes}, graph.terms, language
    )
    graph.edges["CORRESPONDS_TO"] = correspondence_edges(thesaurus.correspondences, nodes, general)
    return graph


def concept_nodes(ontology: str, uris: Iterable[str]) -> dict[str, Node]:
    return {uri: Node("Concept", ontology, uri) for uri in uris}


def _concept_properties(concept: Concept, language: str, inside: Mapping[str, Node]) -> Row:
    outside = {
        f"outside_{name}": sorted(uri for uri in getattr(concept, name) if uri not in inside)
        for name in CONCEPT_LINKS
    }
    optional = outside | {
        "notation": concept.notation,
        "schemes": concept.schemes,
        "notes": [note.text for note in concept.notes],
        "note_languages": [note.language for note in concept.notes],
        "note_kinds": [note.kind for note in concept.notes],
    }
    return {name: value or None for name, value in optional.items()} | {
        "given": sorted(name for name, value in optional.items() if value) or None,
        "label": concept.label(language),
        "heading": concept.heading,
        "deprecated": concept.deprecated,
    }


def opposition_edges(
    graph: Subgraph,
    oppositions: Sequence[Opposition],
    ontology: str,
    concepts: Mapping[str, Node],
    labels: Iterable[Node],
    language: str,
) -> list[Edge]:
    """The antonym list of `ontology`. A word is in `language`, unless it is a label in another."""
    languages: dict[str, str] = {}
    for label in sorted(labels if oppositions else (), key=lambda t: (t.second != language, t)):
        languages.setdefault(label.first, label.second)

    def node(end: str) -> Node:
        return concepts.get(end) or graph.term(end, languages.get(term_key(end), language))

    return [
        edge(node(a), node(b), kind=kind, context=context, origin=origin, ontology=ontology)
        for a, b, kind, context, origin in oppositions
    ]


def correspondence_edges(
    correspondences: Iterable[Correspondence],
    speciality: Mapping[str, Node],
    general: Mapping[str, Node],
) -> list[Edge]:
    """A weight of 0 is a veto: that pair is never proposed."""
    return [
        edge(speciality[own], general[other], weight=float(weight), origin=origin)
        for own, other, weight, origin in correspondences
        if own in speciality and other in general
    ]


def lexicon_subgraph(
    lexicon: Lexicon, space: str, general: Mapping[str, Node], dictionary: str = ""
) -> Subgraph:
    """A translation has no senses of its own: its words go on those of `dictionary`."""
    graph = Subgraph(lexicon.name, {kind: [] for kind in LEXICON_EDGES}, ("Sense",))
    graph.sense_sources = () if dictionary else (lexicon.name,)
    words, links = graph.edges["HAS_SENSE"], graph.edges["LINKED_TO"]
    for sense in lexicon.senses:
        node = Node("Sense", dictionary or lexicon.name, sense.id)
        if not dictionary:
            graph.nodes[node] = {
                "space": space,
                "pos": sense.pos or None,
                "definition": sense.definition or None,
                "language": sense.language if sense.definition else None,
                "examples": sense.examples or None,
                "domain": sense.domain or None,
            }
        for word in sense.words:
            term = graph.term(word.text, word.language)
            text = word.text if word.text != term.first else None
            frequency = word.frequency or None
            words.append(edge(term, node, rank=word.rank, frequency=frequency, text=text))
        graph.edges["EVOKES"] += [
            edge(node, general[uri], weight=float(weight))
            for uri, weight in sense.evokes
            if uri in general
        ]
    for relation in lexicon.relations:
        a, b = (Node("Sense", lexicon.name, end) for end in (relation.subject, relation.object))
        if a not in graph.nodes or b not in graph.nodes:
            continue
        ends = {"from_word": relation.subject_word or None, "to_word": relation.object_word or None}
        if relation.kind == "antonym":
            opposition = edge(a, b, kind="global", context="", origin="stated", **ends)
            graph.edges["OPPOSITE_OF"].append(opposition)
        else:
            links.append(edge(a, b, kind=relation.kind, **ends))
    return graph
