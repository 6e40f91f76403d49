"""SKOS: every statement of the source, with what was accepted or added since.

The changes are found by writing the concepts out twice, as their file stated them and as they
stand, and taking the difference. So the source's own statements pass through untouched.
"""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, Triple, parse, serialize

from loaders.files.rdf import DCT, OWL, RDF, RDF_FORMATS, RDFS, SKOS, SKOSXL
from loaders.grouping import grouped
from loaders.languages import language_tag
from loaders.naming import MINTED, digest
from loaders.records import Concept, Thesaurus, clean_text
from loaders.thesaurus import Stated
from termloom.export.release import Release
from termloom.export.request import Export
from termloom.export.statements import (
    OPPOSITE_OF,
    TYPE,
    default_scheme,
    mapping_statement,
    node,
    rebase,
    scheme_statements,
    thesaurus_statements,
    triple,
)
from termloom.progress import log

SYNTAXES = {
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".rdf": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
    ".jsonld": RdfFormat.JSON_LD,
}
_CHANGESET = "http://purl.org/vocab/changeset/schema#"
_PREFIXES = {"skos": SKOS, "owl": OWL, "dct": DCT, "termloom": MINTED}
_CONCEPT_FIELDS = [field.name for field in fields(Concept)]
_LABELS = ("prefLabel", "altLabel", "hiddenLabel")
# The other properties by which a source may say what these say, known by their local names.
_LIKE = {
    SKOS + "broader": re.compile("broader|subClassOf", re.IGNORECASE),
    SKOS + "narrower": re.compile("narrower", re.IGNORECASE),
    SKOS + "related": re.compile("related", re.IGNORECASE),
    OPPOSITE_OF: re.compile("opposite", re.IGNORECASE),
}


def export(release: Release, as_update: bool) -> Export:
    request, stated = release.request, release.stated.thesaurus
    mappings = [mapping_statement(mapping) for mapping, _ in release.mappings()]
    edition = edit(release.stated, release.amended, mappings)
    if request.base:
        edition = edition.rebased(default_scheme(stated), request.base)
    for notice in release.desk.translation_notices(release.accepted):
        log.warning("%s", notice)
    summary = {"added": len(edition.added), "removed": len(edition.removed)}
    if as_update:
        return Export([edition.update()], summary)
    if not request.changes and stated.format not in RDF_FORMATS:
        release.warn_of_loss()
    statements = edition.changes() if request.changes else edition.whole()
    suffix = request.suffix if request.suffix in SYNTAXES else ".ttl"
    content = rdf_bytes(statements, suffix, edition.prefixes)
    return Export([content], {"statements": len(statements)} | summary)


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


def edit(file: Stated, amended: Thesaurus, extra: Iterable[Triple] = ()) -> Edition:
    """Compare a thesaurus as its `file` stated it with the same as it stands."""
    stated, source, prefixes = file
    concept = NamedNode(SKOS + "Concept")
    is_skos = any(s.object == concept and s.predicate.value == TYPE for s in source)
    schemes = [] if is_skos else [default_scheme(stated)]
    if not is_skos:
        source = [*source, *scheme_statements(stated), *thesaurus_statements(stated, schemes)]
    known = dict.fromkeys(source)

    touched = _touched(stated, amended)
    before = set(thesaurus_statements(stated, schemes, touched))
    after = {*thesaurus_statements(amended, schemes, touched), *extra}
    habits = _Habits(source, stated)
    added = (statement for new in after - before for statement in habits.ways_to_say(new))
    removed = (statement for old in before - after for statement in habits.ways_it_said(old))
    return Edition(
        stated.name,
        list(known),
        sorted({s for s in added if s not in known}, key=str),
        sorted(set(removed), key=str),
        _PREFIXES | prefixes,
    )


def _touched(stated: Thesaurus, amended: Thesaurus) -> set[str]:
    """The concepts whose statements may differ: those that changed, and those that link to one."""
    before, after = ({c.uri: c for c in side.concepts} for side in (stated, amended))
    changed = before.keys() ^ after.keys()
    changed |= {uri for uri in before.keys() & after.keys() if _differ(before[uri], after[uri])}
    return changed | {
        concept.uri
        for concept in amended.concepts
        if not (changed.isdisjoint(concept.broader) and changed.isdisjoint(concept.related))
    }


def _differ(old: Concept, new: Concept) -> bool:
    """In more than the order of their lists."""
    for name in _CONCEPT_FIELDS:
        was, now = getattr(old, name), getattr(new, name)
        if was != now and not (isinstance(was, list) and set(was) == set(now)):
            return True
    return False


class _Habits:
    """How a source says things: new statements follow it, and withdrawn ones are found in it."""

    def __init__(self, source: list[Triple], stated: Thesaurus) -> None:
        self._source, self._stated = source, stated

    @cached_property
    def _about(self) -> dict[Any, list[Triple]]:
        return _by_subject(self._source)

    @cached_property
    def _properties(self) -> set[str]:
        return {statement.predicate.value for statement in self._source}

    @cached_property
    def _classes(self) -> set[Any]:
        """Those that every subject in use has."""
        subjects = (c for c in self._stated.concepts if not c.heading and not c.deprecated)
        described = (self._about[node(concept.uri, self._stated.name)] for concept in subjects)
        classes = [{s.object for s in said if s.predicate.value == TYPE} for said in described]
        return set.intersection(*classes) if classes else set()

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


def _by_subject(statements: Iterable[Triple]) -> dict[Any, list[Triple]]:
    return grouped((statement.subject, statement) for statement in statements)


def rdf_bytes(statements: Iterable[Triple], suffix: str, prefixes: dict[str, str]) -> bytes:
    """Each subject's statements together, in the source's order, so that releases compare well."""
    blanks: dict[BlankNode, BlankNode] = {}

    def steady(value: Any) -> Any:
        if type(value) is BlankNode:
            return blanks.setdefault(value, BlankNode(f"b{len(blanks)}"))
        is_regional = type(value) is Literal and "-" in (value.language or "")
        return _with_usual_case(value) if is_regional else value

    def ordered() -> Iterator[Triple]:
        for subject, said in _by_subject(statements).items():
            own = steady(subject)
            for statement in said:
                new = steady(value := statement.object)
                is_same = own is subject and new is value
                yield statement if is_same else Triple(own, statement.predicate, new)

    return serialize(ordered(), format=SYNTAXES[suffix], prefixes=prefixes) or b""


def _with_usual_case(text: Literal) -> Any:
    """pyoxigraph turns en-GB into en-gb everywhere but in its lenient JSON-LD parser."""
    value = {"@value": text.value, "@language": language_tag(text.language)}
    return next(parse(json.dumps({RDF + "value": value}), RdfFormat.JSON_LD, lenient=True)).object
