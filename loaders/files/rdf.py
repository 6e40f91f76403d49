"""Turtle, N-Triples, TriG, N-Quads, RDF/XML and JSON-LD to statements."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain
from typing import Any

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from loaders.errors import InputError
from loaders.files import markup
from loaders.grouping import grouped, reachable

RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
SKOSXL = "http://www.w3.org/2008/05/skos-xl#"
DCT = "http://purl.org/dc/terms/"
DC = "http://purl.org/dc/elements/1.1/"

# TriG includes Turtle, which includes N-Triples.
RDF_FORMATS = {
    "turtle": RdfFormat.TRIG,
    "nquads": RdfFormat.N_QUADS,
    "rdfxml": RdfFormat.RDF_XML,
    "jsonld": RdfFormat.JSON_LD,
}
# Relative IRIs must not depend on where the file lies.
_BASE = "file:///"
_BRACKET = re.compile(r'"(?:[^"\\\n]++|\\.)*+"|([{}\[\]]|<<|>>)')


def parse_rdf(
    text: str, syntax: str, place: str, prefixes: dict[str, str] | None = None
) -> Iterator[Quad]:
    """The statements of a text. Once they are all read, `prefixes` holds those that it declared."""
    if syntax == "rdfxml":
        # pyoxigraph refuses some valid entities, and takes a file that is cut short for whole.
        if "<!ENTITY" in text:
            text = markup.expand_entities(text, place)
        else:
            markup.check_xml(text, place)
        text = markup.without_declaration(text)
    elif syntax == "jsonld" or "<<" in text:
        # pyoxigraph follows these two kinds of nesting on the stack, and an overflow is fatal.
        brackets = _BRACKET.findall(text)
        depths = accumulate(1 if b in ("{", "[", "<<") else -1 for b in brackets if b)
        markup.check_depth(max(depths, default=0), place)
    try:
        parser = parse(text, RDF_FORMATS[syntax], base_iri=_BASE, lenient=True)
        yield from parser
    except (SyntaxError, ValueError) as error:
        cause = str(getattr(error, "msg", error)).rstrip(".")
        if "remote context" in cause.lower() or "LoadDocumentCallback" in cause:
            cause = "its @context is another document, which termloom never opens. Put it inline"
        cause = re.sub(r"^Parser error (?:at|between) ", "", cause)
        raise InputError(f"{place} is not sound RDF: {cause[:300]}.") from error
    if prefixes is not None:
        prefixes.update(parser.prefixes)


class Statements:
    """Statements filed by property. A subproperty's statements count for its parents too."""

    def __init__(self, quads: Iterable[Any]) -> None:
        self._links: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._texts: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
        for quad in quads:
            subject, node = quad.subject, quad.object
            own = subject.value if type(subject) is NamedNode else str(subject)
            if type(node) is Literal:
                self._texts[quad.predicate.value].append((own, node.value, node.language or ""))
            else:
                other = node.value if type(node) is NamedNode else str(node)
                self._links[quad.predicate.value].append((own, other))
        # SKOS's own axioms would make every label an rdfs:label.
        self._subproperties = grouped(
            (parent, child)
            for child, parent in self._links.get(RDFS + "subPropertyOf", ())
            if not child.startswith((SKOS, SKOSXL))
        )

    def __bool__(self) -> bool:
        return bool(self._links or self._texts)

    def properties(self) -> list[str]:
        return sorted(self._links.keys() | self._texts.keys())

    def links(self, *properties: str) -> list[tuple[str, str]]:
        """Each subject with the resource that it points to. Some files write an IRI as a string."""
        return self.resources(*properties) + [
            (subject, text.strip())
            for subject, text, _ in self.texts(*properties)
            if text.startswith(("http://", "https://", "urn:"))
        ]

    def resources(self, *properties: str) -> list[tuple[str, str]]:
        return self._gathered(self._links, properties)

    def texts(self, *properties: str) -> list[tuple[str, str, str]]:
        """Each subject with a literal's text and language."""
        return self._gathered(self._texts, properties)

    def _gathered(self, statements: dict[str, list[Any]], properties: Iterable[str]) -> list[Any]:
        names = sorted(reachable(properties, self._subproperties))
        return list(chain.from_iterable(statements.get(name, ()) for name in names))
