"""SKOS: every statement of the source, with what was accepted or added since.

The changes are found by writing the thesaurus out twice, as its file stated it and as it stands,
and taking the difference. So the source's own statements pass through untouched.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse, serialize

from loaders.files.rdf import DCT, OWL, RDF, RDF_FORMATS, RDFS, SKOS, SKOSXL
from loaders.languages import language_tag
from loaders.naming import MINTED, digest
from loaders.records import Thesaurus, clean_text
from loaders.thesaurus import read_stated
from termloom.export.statements import (
    OPPOSITE_OF,
    TYPE,
    default_scheme,
    node,
    rebase,
    scheme_statements,
    thesaurus_statements,
    triple,
)

SYNTAXES = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".rdf": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
    ".jsonld": RdfFormat.JSON_LD,
}
_CHANGESET = "http://purl.org/vocab/changeset/schema#"
_PREFIXES = {"skos": SKOS, "owl": OWL, "dct": DCT, "termloom": MINTED}
_LABELS = ("prefLabel", "altLabel", "hiddenLabel")
# The other properties by which a source may say what these say, known by their local names.
_LIKE = {
    SKOS + "broader": re.compile("broader|subClassOf", re.IGNORECASE),
    SKOS + "narrower": re.compile("narrower", re.IGNORECASE),
    SKOS + "related": re.compile("related", re.IGNORECASE),
    OPPOSITE_OF: re.compile("opposite", re.IGNORECASE),
}


@dataclass
class Edition:
    """A thesaurus's statements before any change, and the changes."""

    name: str
    source: list[Triple]
    added: list[Triple]
    removed: list[Triple]
    prefixes: dict[str, str]

    def whole(self) -> list[Triple]:
        removed = set(self.removed)
        return [statement for statement in self.source if statement not in removed] + self.added

    def rebased(self, scheme: str, base: str) -> "Edition":
        def moved(value: Any) -> Any:
            is_ours = isinstance(value, NamedNode) and value.value.startswith(scheme)
            return node(rebase(value.value, scheme, base)) if is_ours else value

        source, added, removed = (
            [Triple(moved(s.subject), s.predicate, moved(s.object)) for s in statements]
            for statements in (self.source, self.added, self.removed)
        )
        return Edition(self.name, source, added, removed, self.prefixes)

    def changes(self) -> list[Triple]:
        """The additions. RDF cannot unsay, so each removal is described in a change set."""
        described = list(self.added)
        changes = NamedNode(f"{MINTED}changes:{digest(self.name)}")
        for statement in self.removed:
            removal = NamedNode(f"{MINTED}removal:{digest(str(statement))}")
            described.append(triple(changes, _CHANGESET + "removal", removal))
            for part in ("subject", "predicate", "object"):
                described.append(triple(removal, RDF + part, getattr(statement, part)))
        return described

    def update(self) -> bytes:
        """The changes as a SPARQL update. It cannot name a blank node, so it matches those."""
        operations = [
            f"DELETE WHERE {{ {statement.subject} {statement.predicate} ?label . "
            f"?label <{SKOSXL}literalForm> {form.object} }}"
            for statement in self.removed
            if _is_blank(statement.object)
            for form in self.removed
            if form.subject == statement.object and form.predicate.value == SKOSXL + "literalForm"
        ]
        for verb, statements in (("DELETE", self.removed), ("INSERT", self.added)):
            named = (s for s in statements if not (_is_blank(s.subject) or _is_blank(s.object)))
            lines = "".join(f"  {statement} .\n" for statement in named)
            operations.append(f"{verb} DATA {{\n{lines}}}")
        return (" ;\n".join(operations) + "\n").encode()


def edit(stated: Thesaurus, amended: Thesaurus, extra: Iterable[Triple] = ()) -> Edition:
    """Compare a thesaurus as its file `stated` it with the same as it stands."""
    source, prefixes = read_stated(stated)[1:] if stated.format in RDF_FORMATS else ([], {})
    concept = NamedNode(SKOS + "Concept")
    is_skos = any(s.object == concept and s.predicate.value == TYPE for s in source)
    schemes = [] if is_skos else [default_scheme(stated)]
    before = dict.fromkeys(thesaurus_statements(stated, schemes))
    after = dict.fromkeys([*thesaurus_statements(amended, schemes), *extra])
    if not is_skos:
        source += [*scheme_statements(stated), *before]
    known = dict.fromkeys(source)

    habits = _Habits(list(known), stated)
    added = (s for new in after if new not in before for s in habits.ways_to_say(new))
    removed = (s for old in before if old not in after for s in habits.ways_it_said(old))
    return Edition(
        stated.name,
        list(known),
        sorted({s for s in added if s not in known}, key=str),
        sorted(set(removed), key=str),
        _PREFIXES | prefixes,
    )


class _Habits:
    """How a source says things: new statements follow it, and withdrawn ones are found in it."""

    def __init__(self, source: list[Triple], stated: Thesaurus) -> None:
        self._about: dict[Any, list[Triple]] = defaultdict(list)
        for statement in source:
            self._about[statement.subject].append(statement)
        self._properties = {statement.predicate.value for statement in source}
        classes = [
            {s.object for s in self._about[node(c.uri, stated.name)] if s.predicate.value == TYPE}
            for c in stated.concepts
            if not c.heading and not c.deprecated
        ]
        self._classes = set.intersection(*classes) if classes else set()

    def ways_to_say(self, statement: Triple) -> Iterator[Triple]:
        subject, predicate, value = statement.subject, statement.predicate.value, statement.object
        name = predicate.removeprefix(SKOS)
        if name != "narrower" or predicate in self._properties:
            yield statement
        if name == "broader" and NamedNode(OWL + "Class") in self._classes:
            yield Triple(subject, NamedNode(RDFS + "subClassOf"), value)
        if predicate == TYPE and value == NamedNode(SKOS + "Concept"):
            yield from (Triple(subject, statement.predicate, kind) for kind in self._classes)
        if name in _LABELS and SKOSXL + "literalForm" in self._properties:
            label = NamedNode(f"{MINTED}label:{digest([str(subject), str(value)])}")
            yield Triple(subject, NamedNode(SKOSXL + name), label)
            yield triple(label, TYPE, NamedNode(SKOSXL + "Label"))
            yield Triple(label, NamedNode(SKOSXL + "literalForm"), value)

    def ways_it_said(self, statement: Triple) -> Iterator[Triple]:
        predicate, value = statement.predicate.value, statement.object
        like = _LIKE.get(predicate)
        for said in self._about[statement.subject]:
            own = said.predicate.value
            if own == predicate or (like and like.search(re.split("[#/]", own)[-1])):
                if _says(said.object, value):
                    yield said
            elif own == predicate.replace(SKOS, SKOSXL):
                forms = [s for s in self._about[said.object] if _says(s.object, value)]
                if forms:
                    yield said
                    if _is_blank(said.object):  # nothing else could reach it
                        yield from self._about[said.object]


def _says(written: Any, read: Any) -> bool:
    """Whether a value is what reading made of it: tidied, and perhaps given a language."""
    if isinstance(written, Literal) and isinstance(read, Literal):
        same_language = (written.language or "").lower() in ("", (read.language or "").lower())
        return same_language and clean_text(written.value) == read.value
    return bool(written == read)


def _is_blank(value: Any) -> bool:
    return isinstance(value, BlankNode)


def rdf_bytes(statements: Iterable[Triple], suffix: str, prefixes: dict[str, str]) -> bytes:
    """Each subject's statements together, in the source's order, so that releases compare well."""
    about = defaultdict(list)
    for statement in statements:
        about[statement.subject].append(statement)
    blanks: dict[BlankNode, BlankNode] = {}

    def steady(value: Any) -> Any:
        if isinstance(value, BlankNode):
            return blanks.setdefault(value, BlankNode(f"b{len(blanks)}"))
        return _with_usual_case(value) if "-" in (getattr(value, "language", "") or "") else value

    ordered = (
        Triple(steady(s.subject), s.predicate, steady(s.object))
        for group in about.values()
        for s in group
    )
    return serialize(ordered, format=SYNTAXES[suffix], prefixes=prefixes) or b""


def _with_usual_case(text: Literal) -> Any:
    """pyoxigraph turns en-GB into en-gb everywhere but in its lenient JSON-LD parser."""
    value = {"@value": text.value, "@language": language_tag(text.language)}
    return next(parse(json.dumps({RDF + "value": value}), RdfFormat.JSON_LD, lenient=True)).object
