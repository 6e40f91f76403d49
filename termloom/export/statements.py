"""A thesaurus's records as SKOS statements."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from urllib.parse import quote, unquote

from pyoxigraph import Literal, NamedNode, Triple

from graph.decisions import Proposal
from loaders.files.rdf import DCT, OWL, RDF, SKOS
from loaders.naming import MINTED, concept_uri, digest, is_iri
from loaders.records import UNDETERMINED, Concept, Opposition, Thesaurus

TYPE = RDF + "type"
OPPOSITE_OF = MINTED + "oppositeOf"
# A correspondence says that two concepts are about the same things, not which is the wider.
_CORRESPONDS_TO = "relatedMatch"

_LABELS = {"preferred": "prefLabel", "alternative": "altLabel"}
_NOTES = {"definition": "definition", "scope": "scopeNote"}
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|\\^`\x7f]|%(?![0-9A-Fa-f]{2})')


@lru_cache(maxsize=1 << 16)
def node(uri: str, thesaurus: str = "") -> NamedNode:
    """A concept added in Cypher may have any text for a URI, and a lenient reader lets some by."""
    try:
        return NamedNode(_NOT_IN_IRI.sub(lambda unsafe: quote(unsafe[0]), uri))
    except ValueError:
        return NamedNode(concept_uri(thesaurus, quote(uri, safe="") if is_iri(uri) else uri))


def literal(text: str, language: str = UNDETERMINED) -> Literal:
    if language == UNDETERMINED:
        return Literal(text)
    try:
        return Literal(text, language=language)
    except ValueError:
        return Literal(text)


def triple(subject: NamedNode, predicate: str, value: NamedNode | Literal) -> Triple:
    return Triple(subject, NamedNode(predicate), value)


def default_scheme(thesaurus: Thesaurus) -> str:
    return concept_uri(thesaurus.name, "").removesuffix(":")


def rebase(uri: str, scheme: str, base: str | None) -> str:
    """Move a URI that termloom made for a thesaurus to a namespace of the user's.

    >>> rebase("urn:termloom:garden:12", "urn:termloom:garden", "https://example.org/garden/")
    'https://example.org/garden/12'
    """
    if not base or not f"{uri}:".startswith(f"{scheme}:"):
        return uri
    separator = "" if base.endswith(("/", "#", ":", "_")) or uri == scheme else "/"
    return base + separator + uri[len(scheme) + 1 :]


def scheme_statements(thesaurus: Thesaurus) -> Iterator[Triple]:
    """The concept schemes of a thesaurus whose file is not SKOS."""
    own = default_scheme(thesaurus)
    for uri in sorted({own, *(s for concept in thesaurus.concepts for s in concept.schemes)}):
        scheme = node(uri, thesaurus.name)
        title = thesaurus.title or thesaurus.name if uri == own else re.split("[:/#]", uri)[-1]
        yield triple(scheme, TYPE, NamedNode(SKOS + "ConceptScheme"))
        yield triple(scheme, SKOS + "prefLabel", Literal(unquote(title) or uri))


def thesaurus_statements(
    thesaurus: Thesaurus, schemes: Iterable[str], only: Container[str] | None = None
) -> Iterator[Triple]:
    """The oppositions, and the concepts (or `only` some) with their links in both directions.

    Each concept is also put in `schemes`.
    """
    uris = {concept.uri for concept in thesaurus.concepts}
    for concept in thesaurus.concepts:
        if only is None or concept.uri in only:
            yield from _description(concept, thesaurus.name)
            yield from _links(concept, thesaurus.name, uris, [*concept.schemes, *schemes])
    for opposition in thesaurus.oppositions:
        if opposition.origin == "stated":
            yield from _opposition(opposition, thesaurus.name, uris)


def _description(concept: Concept, name: str) -> Iterator[Triple]:
    subject = node(concept.uri, name)
    yield triple(subject, TYPE, NamedNode(SKOS + "Concept"))
    if concept.heading:
        yield triple(subject, TYPE, NamedNode(MINTED + "Heading"))
    for text, language, kind in concept.labels:
        yield triple(subject, SKOS + _LABELS.get(kind, "hiddenLabel"), literal(text, language))
    for note in concept.notes:
        yield triple(subject, SKOS + _NOTES[note.kind], literal(note.text, note.language))
    if concept.notation:
        yield triple(subject, SKOS + "notation", Literal(concept.notation))
    if concept.deprecated:
        yield triple(subject, OWL + "deprecated", Literal(True))
    for successor in concept.replaced_by:
        yield triple(subject, DCT + "isReplacedBy", node(successor, name))


def _links(concept: Concept, name: str, uris: set[str], schemes: list[str]) -> Iterator[Triple]:
    subject = node(concept.uri, name)
    for forward, backward, targets in (
        ("broader", "narrower", concept.broader),
        ("related", "related", concept.related),
    ):
        for target in targets:
            yield triple(subject, SKOS + forward, node(target, name))
            if target in uris:
                yield triple(node(target, name), SKOS + backward, subject)
    for scheme in (node(uri, name) for uri in schemes):
        yield triple(subject, SKOS + "inScheme", scheme)
        if not concept.deprecated and uris.isdisjoint(concept.broader):
            yield triple(subject, SKOS + "topConceptOf", scheme)
            yield triple(scheme, SKOS + "hasTopConcept", subject)


def _opposition(opposition: Opposition, name: str, uris: set[str]) -> Iterator[Triple]:
    """A plain link between two concepts; a resource of its own where that cannot say it all."""

    def end(text: str) -> NamedNode | Literal:
        return node(text, name) if text in uris else Literal(text)

    a, b = sorted((opposition.a, opposition.b))
    is_plain = a in uris and b in uris and not opposition.context
    if is_plain:
        yield triple(node(a, name), OPPOSITE_OF, end(b))
        yield triple(node(b, name), OPPOSITE_OF, end(a))
    if not is_plain or opposition.kind != "global":
        subject = NamedNode(f"{MINTED}opposition:{digest([a, b, opposition.context])}")
        yield triple(subject, TYPE, NamedNode(MINTED + "Opposition"))
        yield from (triple(subject, MINTED + "between", end(text)) for text in (a, b))
        yield triple(subject, MINTED + "kind", Literal(opposition.kind))
        if opposition.context:
            yield triple(subject, MINTED + "context", end(opposition.context))


def mapping_statement(mapping: Proposal) -> Triple:
    return triple(node(mapping.a, mapping.space), mapping_property(mapping), node(mapping.b))


def mapping_property(mapping: Proposal) -> str:
    is_correspondence = mapping.relation == "correspondence"
    return SKOS + (_CORRESPONDS_TO if is_correspondence else mapping.kind or "exactMatch")
