"""SKOS, SKOS-XL and OWL class hierarchies to a thesaurus."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from loaders.errors import listed
from loaders.files.rdf import (
    DC,
    DCT,
    OWL,
    RDF,
    RDFS,
    SKOS,
    SKOSXL,
    Statements,
)
from loaders.files.source import Location
from loaders.grouping import grouped, reachable
from loaders.naming import MINTED, default_name
from loaders.records import Concept, Label, LabelKind, Note, Opposition, Thesaurus
from loaders.thesaurus.blank_nodes import name_blank_nodes
from loaders.thesaurus.obo import OBO, opposition_kind, term_uri

_OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
_ISO = "http://purl.org/iso25964/skos-thes#"
_HIERARCHIES = ("Generic", "Partitive", "Instantial")

_LABELS: dict[LabelKind, tuple[str, ...]] = {
    "preferred": (SKOS + "prefLabel", SKOSXL + "prefLabel"),
    "alternative": (
        *(SKOS + "altLabel", SKOSXL + "altLabel", OBO + "IAO_0000118"),
        _OBO_IN_OWL + "hasExactSynonym",
    ),
    "hidden": (
        *(SKOS + "hiddenLabel", SKOSXL + "hiddenLabel"),
        *(f"{_OBO_IN_OWL}has{scope}Synonym" for scope in ("Related", "Narrow", "Broad")),
    ),
}
_NAMES = (RDFS + "label", DCT + "title", DC + "title")
_DEFINITIONS = (SKOS + "definition", OBO + "IAO_0000115")
_DESCRIPTIONS = (RDFS + "comment", DCT + "description", DC + "description")
_BROADER = (SKOS + "broader", *(f"{_ISO}broader{kind}" for kind in _HIERARCHIES))
_NARROWER = (SKOS + "narrower", *(f"{_ISO}narrower{kind}" for kind in _HIERARCHIES))
_REPLACED_BY = (DCT + "isReplacedBy", OBO + "IAO_0100001")
_GROUPS = (
    *(SKOS + "ConceptScheme", SKOS + "Collection", SKOS + "OrderedCollection"),
    *(_ISO + "ConceptGroup", _ISO + "ThesaurusArray"),
)
_BUILT_IN = (RDF, RDFS, OWL, SKOS, SKOSXL, _OBO_IN_OWL, "http://www.w3.org/2001/XMLSchema#", "_:")
_DEPRECATED = re.compile(r"[#/](?:is)?deprecated$", re.IGNORECASE)  # OWL's, or a publisher's own
# What thesauri call the class of nodes that only arrange others, in whichever namespace.
_HEADING_CLASS = re.compile(
    r"[#/](?:Facet|GuideTerm|NodeLabel|Hierarchy|MicroThesaurus|ThesaurusArray|ConceptGroup)$"
    rf"|^{MINTED}Heading$"
)


def parse_skos(
    statements: Statements, location: Location, name: str | None
) -> tuple[Thesaurus, dict[str, str]]:
    """The thesaurus, and the URIs that its blank concepts were given, by their node's id."""
    reading = _Reading(statements)
    scheme = reading.main_scheme()
    thesaurus = Thesaurus(
        name or default_name(scheme, location),
        reading.title(scheme),
        list(reading.concepts.values()),
        reading.oppositions(),
        notices=reading.notices,
    )
    return thesaurus, {node: c.uri for node, c in reading.concepts.items() if node != c.uri}


class _Reading:
    """The concepts in a set of statements, by their node's id."""

    def __init__(self, statements: Statements) -> None:
        self.statements = statements
        self.notices: list[str] = []
        self.members = grouped((kind, node) for node, kind in statements.links(RDF + "type"))
        self.subclasses = grouped(
            (parent, child) for child, parent in statements.links(RDFS + "subClassOf")
        )
        self.values = grouped(
            (node, (text, language))
            for node, text, language in statements.texts(SKOSXL + "literalForm", RDF + "value")
        )
        self.deprecated = self._deprecated()
        self.groups = self._instances(*_GROUPS)
        nodes = self._skos_concepts()
        classes = self._classes()
        # An ontology may hold a few SKOS concepts as code lists, and a thesaurus a few classes.
        self.is_ontology = not nodes or len(classes) > max(100, 2 * len(nodes))
        if self.is_ontology:
            nodes |= classes
        self.concepts = {node: Concept(node) for node in sorted(nodes)}
        self._add_labels()
        self._add_notes()
        self._add_links()
        self._mark_headings()
        self._add_replacements()
        name_blank_nodes(self.concepts)

    def _instances(self, *classes: str) -> set[str]:
        kinds = reachable(classes, self.subclasses)
        return {node for kind in kinds for node in self.members.get(kind, ())}

    def _deprecated(self) -> set[str]:
        names = self.statements.properties()
        flags = self.statements.texts(*(n for n in names if _DEPRECATED.search(n)))
        flagged = {node for node, flag, _ in flags if flag.strip().lower() in ("true", "1")}
        for kind, nodes in self.members.items():
            if kind.endswith(("DeprecatedClass", "DeprecatedConcept", "ObsoleteConcept")):
                flagged.update(nodes)
        return flagged

    def _skos_concepts(self) -> set[str]:
        """What is typed as a concept, and what SKOS entails is one and the file gives a label."""
        typed = set(self.members.get(SKOS + "Concept", ()))
        entailed = self._instances(SKOS + "Concept")
        described = {node for nodes in self.members.values() for node in nodes}
        untyped = {node for node, _, _ in self._texts(*_LABELS["preferred"])} - described
        if untyped:
            relations = (*_BROADER, *_NARROWER, SKOS + "related")
            linked = {node for link in self.statements.links(*relations) for node in link}
            linked |= {node for node, _ in self._memberships()}
            entailed |= untyped & linked if typed else untyped
        return typed | (entailed - self.deprecated - self.groups)

    def _classes(self) -> set[str]:
        classes = self._instances(OWL + "Class", RDFS + "Class", OWL + "DeprecatedClass")
        classes.update(child for children in self.subclasses.values() for child in children)
        extensions = reachable([SKOS + "Concept", *_GROUPS], self.subclasses)
        return {node for node in classes - extensions if not node.startswith(_BUILT_IN)}

    def _texts(self, *properties: str) -> list[tuple[str, str, str]]:
        """Subject, text and language, whether the text is given plainly or on a node of its own."""
        return self.statements.texts(*properties) + [
            (subject, text, language)
            for subject, node in self.statements.resources(*properties)
            for text, language in self.values.get(node, ())
        ]

    def _add_labels(self) -> None:
        concepts = self.concepts
        for kind, properties in _LABELS.items():
            for node, text, language in self._texts(*properties):
                if node in concepts:
                    concepts[node].labels.append(Label(text, language, kind))
        unnamed = {
            node
            for node, concept in concepts.items()
            if not concept.labels or concept.labels[0].kind != "preferred"
        }
        for node, text, language in self._texts(*_NAMES):
            if node in unnamed:
                concepts[node].labels.append(Label(text, language))
        for node, notation, _ in self.statements.texts(SKOS + "notation"):
            if concept := concepts.get(node):
                concept.notation = min(concept.notation or notation, notation)
        if self.is_ontology:
            for node in unnamed:
                if not concepts[node].labels and (words := _words_of(node)):
                    concepts[node].labels.append(Label(words))

    def _add_notes(self) -> None:
        for node, text, language in self._texts(*_DEFINITIONS):
            if concept := self.concepts.get(node):
                concept.notes.append(Note(text, language))
        undefined = {node for node, concept in self.concepts.items() if not concept.notes}
        for node, text, language in self._texts(*_DESCRIPTIONS):
            if concept := self.concepts.get(node):
                kind: Any = "definition" if node in undefined else "scope"
                concept.notes.append(Note(text, language, kind))
        for node, text, language in self._texts(SKOS + "scopeNote"):
            if concept := self.concepts.get(node):
                concept.notes.append(Note(text, language, "scope"))

    def _memberships(self) -> Iterator[tuple[str, str]]:
        yield from self.statements.links(SKOS + "inScheme", SKOS + "topConceptOf")
        yield from ((top, scheme) for scheme, top in self.statements.links(SKOS + "hasTopConcept"))

    def _add_links(self) -> None:
        links, concepts = self.statements.links, self.concepts
        hierarchy = [*links(*_BROADER), *((child, parent) for parent, child in links(*_NARROWER))]
        if self.is_ontology:
            hierarchy += [
                (child, parent)
                for child, parent in self._superclasses()
                if not parent.startswith(_BUILT_IN)
            ]
        for child, parent in hierarchy:
            if child in concepts and (parent in concepts or parent not in self.groups):
                concepts[child].broader.append(parent)
        for one, other in links(SKOS + "related"):
            if one in concepts:
                concepts[one].related.append(other)
            elif other in concepts:
                concepts[other].related.append(one)
        for node, scheme in self._memberships():
            if node in concepts and not scheme.startswith("_:"):
                concepts[node].schemes.append(scheme)
        absent = {child for child, parent in hierarchy if parent in concepts} - concepts.keys()
        if absent := absent - self.groups - self.deprecated:
            self.notices.append(
                f"Narrower concepts that the file does not describe are left out: {listed(absent)}."
            )

    def _superclasses(self) -> Iterator[tuple[str, str]]:
        """Stated superclasses, and the named parts of a definition such as "A and has some B"."""
        links = self.statements.links
        yield from links(RDFS + "subClassOf")
        lists, firsts = dict(links(OWL + "intersectionOf")), dict(links(RDF + "first"))
        rests = grouped(links(RDF + "rest"))
        for node, definition in links(OWL + "equivalentClass", RDFS + "subClassOf"):
            if definition in lists:
                cells = reachable([lists[definition]], rests)
                yield from ((node, firsts[cell]) for cell in cells if cell in firsts)

    def _mark_headings(self) -> None:
        for kind, nodes in self.members.items():
            if _HEADING_CLASS.search(kind):
                for node in self.concepts.keys() & nodes:
                    self.concepts[node].heading = True

    def _add_replacements(self) -> None:
        concepts = self.concepts
        successors = grouped(self.statements.links(*_REPLACED_BY))
        for new, old in self.statements.links(DCT + "replaces"):
            successors[old].append(new)
        for node, identifier, _ in self.statements.texts(*_REPLACED_BY):
            successors[node].append(term_uri(identifier))
        for node in concepts.keys() & self.deprecated:
            concepts[node].deprecated = True
            concepts[node].replaced_by += successors.get(node, ())
        self._add_retired_labels(successors)

    def _add_retired_labels(self, successors: dict[str, list[str]]) -> None:
        """A deprecated resource that is no concept leaves its labels to what replaces it."""
        concepts = self.concepts
        retired = self.deprecated - concepts.keys() - self.groups
        onward = {node: successors[node] for node in retired & successors.keys()}
        earlier = grouped((new, old) for old, news in onward.items() for new in news)
        heirs = grouped(
            (old, heir)
            for heir in concepts.keys() & earlier
            for old in reachable([heir], earlier) - {heir}
        )
        lost = set()
        for node, text, language in self._texts(
            *_NAMES, *_LABELS["preferred"], *_LABELS["alternative"]
        ):
            for heir in heirs.get(node, ()):
                concepts[heir].labels.append(Label(text, language, "retired"))
            if node in retired and node not in heirs:
                lost.add(node)
        if lost:
            self.notices.append(
                "Deprecated resources that are not concepts and have no replacement stay in the "
                f"source only: {listed(lost)}."
            )

    def oppositions(self) -> list[Opposition]:
        """Links by a property that is named as an opposite, plainly or in an OWL restriction."""
        links = self.statements.links
        restricted = dict(links(OWL + "onProperty"))
        labels = {node: text for node, text, _ in self._texts(RDFS + "label")}
        kinds = {
            name: kind
            for name in {*self.statements.properties(), *restricted.values()}
            if (kind := opposition_kind(name) or opposition_kind(labels.get(name, "")))
        }
        found = [(a, b, kind) for name, kind in kinds.items() for a, b in links(name)]
        fillers = dict(links(OWL + "someValuesFrom"))
        found += [
            (node, fillers.get(parent, ""), kinds[restricted[parent]])
            for node, parent in links(RDFS + "subClassOf")
            if restricted.get(parent) in kinds
        ]
        concepts = self.concepts
        return [
            Opposition(concepts[a].uri, concepts[b].uri, kind)
            for a, b, kind in found
            if a in concepts and b in concepts
        ]

    def main_scheme(self) -> str:
        """The scheme that holds most of the concepts, or the only one, or the only ontology."""
        sizes = Counter(s for concept in self.concepts.values() for s in set(concept.schemes))
        large = [scheme for scheme, size in sizes.items() if 2 * size > len(self.concepts)]
        if large:
            return min(large, key=lambda scheme: (-sizes[scheme], len(scheme), scheme))
        candidates = self._instances(SKOS + "ConceptScheme")
        if self.is_ontology or not candidates:
            ontologies = self._instances(OWL + "Ontology")
            candidates = {node for node in ontologies if not f"{node}#".startswith(_BUILT_IN)}
            candidates = candidates if self.is_ontology else set()
        return candidates.pop() if len(candidates) == 1 else ""

    def title(self, scheme: str) -> str:
        titles = self._texts(*_NAMES, SKOS + "prefLabel")
        labels = [Label(text, language) for node, text, language in titles if node == scheme]
        return Concept("", labels).label()


def _words_of(uri: str) -> str:
    """The label that a class's URI spells out, if it does.

    >>> _words_of("http://example.org/food#ThinCrustPizza"), _words_of("http://example.org/X_0012")
    ('Thin Crust Pizza', '')
    """
    local = re.split("[#/:]", uri)[-1]
    if re.search(r"\d{3}", local):
        return ""
    return re.sub(r"_|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", local)
