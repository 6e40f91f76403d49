"""Checks on what an RDF file states, where reading repairs it or leaves it out."""

import re
from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches

from loaders.checks.ancestry import Ancestry
from loaders.checks.findings import Problem
from loaders.files.rdf import DC, DCT, OWL, RDF, RDFS, SKOS, SKOSXL, Statements
from loaders.grouping import grouped
from loaders.naming import MINTED
from loaders.records import Concept

Concepts = Mapping[str, Concept]

_BLANK = MINTED + "blank:"
_LABELS = ("prefLabel", "altLabel", "hiddenLabel")
_NOTES = (
    "note",
    "changeNote",
    "definition",
    "editorialNote",
    "example",
    "historyNote",
    "scopeNote",
)
_MATCHES = ("exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch")
_DEFINED = (
    *("Concept", "ConceptScheme", "Collection", "OrderedCollection", "member", "memberList"),
    *("inScheme", "hasTopConcept", "topConceptOf", "notation", "mappingRelation"),
    *("broader", "narrower", "related", "broaderTransitive", "narrowerTransitive"),
    *("semanticRelation", *_LABELS, *_NOTES, *_MATCHES),
)
_LIKE_SKOS = re.compile(r"https?://(?:www\.)?w3\.org/\d+/\d+/skos(?:/core)?(?:\.html)?[#/]?(\w+)")


def check(source: Statements, concepts: Concepts) -> Iterator[Problem]:
    members = grouped((kind, node) for node, kind in source.links(RDF + "type"))
    yield from _vocabulary([*source.properties(), *members])
    yield from _texts(source, concepts)
    if SKOS + "Concept" not in members:
        return
    yield from _groups(source, concepts, members)
    yield from _inverses(source, concepts)
    yield from _schemes(source, concepts, set(members.get(SKOS + "ConceptScheme", ())))
    yield from _mappings(source, concepts)
    yield from _together("non-http-uri", (uri for uri in concepts if not uri.startswith("http")))


def _together(code: str, uris: Iterable[str], detail: str = "") -> Iterator[Problem]:
    """One finding for a habit of the whole file, not one for each concept."""
    if found := tuple(sorted(set(uris))):
        yield Problem(code, found, detail)


def _vocabulary(terms: list[str]) -> Iterator[Problem]:
    for term in terms:
        if (like := _LIKE_SKOS.fullmatch(term)) and term.removeprefix(SKOS) not in _DEFINED:
            near = get_close_matches(like[1], _DEFINED, 1, 0.8)
            hint = f" (did you mean {SKOS}{near[0]}?)" if near else ""
            yield Problem("undefined-skos-term", (), term + hint)


def _texts(source: Statements, concepts: Concepts) -> Iterator[Problem]:
    labels = source.texts(*(SKOS + name for name in _LABELS))
    forms = grouped((node, text) for node, text, _ in source.texts(SKOSXL + "literalForm"))
    for uri, node in source.links(*(SKOSXL + name for name in _LABELS)):
        labels += [(uri, text, "") for text in forms.get(node, [""])]
    for uri, text, _ in labels:
        if not text.strip() and uri in concepts:
            yield Problem("empty-label", (uri,))
        elif not text.isprintable() and not "".join(text.split()).isprintable() and uri in concepts:
            yield Problem("unprintable-label", (uri,), repr(text))
    notes = source.texts(*(SKOS + name for name in _NOTES))
    padded = (uri for uri, text, _ in labels + notes if text != text.strip() and uri in concepts)
    yield from _together("stray-spaces", padded)
    for kind in ("broader", "narrower", "related", "inScheme"):
        for uri, text, _ in source.texts(SKOS + kind):
            yield Problem("text-as-link", (uri,), f"{kind} “{text[:100]}”")
    by_concept = grouped((uri, text) for uri, text, _ in source.texts(SKOS + "notation"))
    for uri, notations in by_concept.items():
        if len(set(notations)) > 1 and uri in concepts:
            yield Problem("several-notations", (uri,), ", ".join(sorted(set(notations))))


def _groups(
    source: Statements, concepts: Concepts, members: dict[str, list[str]]
) -> Iterator[Problem]:
    groups = set()
    for kind in ("ConceptScheme", "Collection", "OrderedCollection"):
        nodes = set(members.get(SKOS + kind, ()))
        yield from (
            Problem("class-clash", (uri,), f"skos:{kind}") for uri in nodes & concepts.keys()
        )
        groups |= nodes - concepts.keys()
    for kind in ("broader", "narrower", "related"):
        for one, other in source.links(SKOS + kind):
            if one in concepts and other in concepts:
                continue
            uri, stranger = (one, other) if one in concepts else (other, one)
            if uri not in concepts or stranger.startswith("_:"):
                continue
            if stranger in groups:
                yield Problem("group-in-hierarchy", (uri, stranger), kind)
            elif kind != "related" and (kind == "narrower") == (uri == one):
                yield Problem("dangling-link", (uri, stranger), "narrower")


def _inverses(source: Statements, concepts: Concepts) -> Iterator[Problem]:
    def within(name: str, backwards: bool = False) -> set[tuple[str, str]]:
        links = (link for link in source.links(SKOS + name) if link[0] in concepts)
        return {(b, a) if backwards else (a, b) for a, b in links if b in concepts}

    upward, downward, related = within("broader"), within("narrower", True), within("related")
    yield from _together("one-way-link", (a for a, _ in upward - downward), "broader")
    yield from _together("one-way-link", (b for _, b in downward - upward), "narrower")
    yield from _together(
        "one-way-link", (a for a, b in related if (b, a) not in related), "related"
    )

    transitive = within("broaderTransitive") | within("narrowerTransitive", True)
    if transitive:
        ancestry = Ancestry.of(concepts)
        for uri, upper in transitive:
            if not ancestry.is_above(upper, uri) and not ancestry.in_one_cycle(upper, uri):
                yield Problem("transitive-only", (uri, upper))


def _schemes(source: Statements, concepts: Concepts, schemes: set[str]) -> Iterator[Problem]:
    tops = {*source.links(SKOS + "topConceptOf")}
    tops |= {(top, scheme) for scheme, top in source.links(SKOS + "hasTopConcept")}
    for top, scheme in tops:
        for parent in concepts[top].broader if top in concepts else ():
            if parent in concepts and scheme in (concepts[parent].schemes or [scheme]):
                yield Problem("top-with-broader", (top, parent))
    schemes = {scheme for scheme in schemes if not scheme.startswith("_:")}
    titles = (SKOS + "prefLabel", SKOSXL + "prefLabel", RDFS + "label", DCT + "title", DC + "title")
    for scheme in schemes - {scheme for _, scheme in tops}:
        yield Problem("scheme-without-top", (scheme,))
    titled = {node for node, *_ in (*source.texts(*titles), *source.links(*titles))}
    for scheme in schemes - titled:
        yield Problem("unlabelled-scheme", (scheme,))
    marked = {top for top, _ in tops}
    current = [c for c in concepts.values() if not c.deprecated and not c.uri.startswith(_BLANK)]
    unmarked = (c.uri for c in current if not c.broader and c.uri not in marked)
    yield from _together("unmarked-top", unmarked)
    yield from _together("no-scheme", (c.uri for c in current if not c.schemes))


def _mappings(source: Statements, concepts: Concepts) -> Iterator[Problem]:
    matches = {name: set(source.links(SKOS + name)) for name in _MATCHES}
    exact = matches["exactMatch"] | {(b, a) for a, b in matches["exactMatch"]}
    for name, pairs in matches.items():
        for one, other in pairs:
            if name not in ("exactMatch", "closeMatch") and (one, other) in exact:
                yield Problem("mapping-clash", (one, other))
            both = one in concepts and other in concepts
            if both and set(concepts[one].schemes) & set(concepts[other].schemes):
                yield Problem("mapping-within-scheme", (min(one, other), max(one, other)))
    outward = source.links(*(SKOS + name for name in _MATCHES), OWL + "sameAs", RDFS + "seeAlso")
    mapped = {one for one, other in outward if other not in concepts}
    unmapped = (uri for uri, c in concepts.items() if uri not in mapped and not c.deprecated)
    yield from _together("no-outside-links", unmapped)
