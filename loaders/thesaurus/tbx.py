"""TermBase eXchange, in its 2008 and 2019 forms, with categories as attributes or as tags."""

from collections.abc import Iterator
from enum import IntEnum
from xml.etree.ElementTree import Element

from loaders.errors import InputError
from loaders.files.markup import parse_xml
from loaders.naming import concept_uri, digest
from loaders.records import Concept, Label, Note, Opposition, Thesaurus, clean_text, term_key

_ENTRIES = ("termEntry", "conceptEntry")
_LANGUAGES = ("langSet", "langSec")
_TERMS = ("tig", "ntig", "termSec")
_STATUSES = ("administrativeStatus", "normativeAuthorization", "usageStatus", "status")
_DISCOURAGED = ("deprecated", "superseded", "notrecommended", "obsolete", "forbidden")
_SECONDARY = ("synonym", "abbreviation", "acronym", "initialism", "shortform", "variant", "symbol")
_BROADER = ("broaderConcept", "superordinateConcept")
_NARROWER = ("narrowerConcept", "subordinateConcept")
_RELATED = ("relatedConcept", "crossReference", "see", "coordinateConcept", "associatedConcept")


class _Rank(IntEnum):
    PREFERRED = 0
    PLAIN = 1
    SECONDARY = 2
    DISCOURAGED = 3


_MARKS = {
    _Rank.DISCOURAGED: _DISCOURAGED,
    _Rank.PREFERRED: ("preferred",),
    _Rank.SECONDARY: (*_SECONDARY, "admitted"),
}


def parse_tbx(text: str, place: str, name: str) -> Thesaurus:
    root = parse_xml(text, place)
    title = root.find(".//titleStmt/title")
    thesaurus = Thesaurus(name, "" if title is None else _text(title))
    concepts: dict[str, Concept] = {}
    owners: dict[str, set[str]] = {}  # a link may name an entry, one of its terms, or a term's text
    entries = []
    for entry in (element for element in root.iter() if element.tag in _ENTRIES):
        labels = list(_labels(entry))
        identifier = entry.get("id", "").strip()
        uri = concept_uri(name, identifier or digest(sorted(labels)))
        if uri in concepts and identifier:
            thesaurus.notices.append(f"{place}: the entries with the id {identifier} were joined.")
        concept = concepts.setdefault(uri, Concept(uri, notation=identifier))
        concept.labels += labels
        concept.notes += _notes(entry, entry.get("lang") or root.get("lang", ""))
        names = [element.get("id", "") for element in entry.iter()]
        for key in filter(None, names + [term_key(label.text) for label in labels]):
            owners.setdefault(key, set()).add(uri)
        entries.append((concept, entry))
    if not entries:
        raise InputError(f"{place} has no termEntry or conceptEntry.")
    thesaurus.concepts = list(concepts.values())
    _add_links(thesaurus, entries, owners)
    return thesaurus


def _add_links(
    thesaurus: Thesaurus, entries: list[tuple[Concept, Element]], owners: dict[str, set[str]]
) -> None:
    name, concepts = thesaurus.name, {concept.uri: concept for concept in thesaurus.concepts}
    for concept, entry in entries:
        for element in entry.iter():
            category = _category(element)
            if category == "subjectField" and _text(element):
                concept.schemes.append(concept_uri(name, f"scheme/{_text(element)}"))
            if not category.startswith((*_BROADER, *_NARROWER, *_RELATED, "antonym")):
                continue
            target = element.get("target", "").lstrip("#")
            found = owners.get(target or term_key(_text(element)), set())
            uri = min(found) if len(found) == 1 else concept_uri(name, target or _text(element))
            if category.startswith(_BROADER):
                concept.broader.append(uri)
            elif category.startswith("antonym"):
                other = uri if uri in concepts else _text(element)
                thesaurus.oppositions += [Opposition(concept.uri, other)] if other else []
            elif category.startswith(_NARROWER) and uri in concepts:
                concepts[uri].broader.append(concept.uri)
            elif uri != concept.uri:
                concept.related.append(uri)


def _category(element: Element) -> str:
    return element.get("type") or element.tag


def _text(element: Element) -> str:
    return clean_text("".join(element.itertext()))


def _labels(entry: Element) -> Iterator[Label]:
    """In each language the preferred term is the one marked so, or else the first plain one."""
    ranked: dict[str, list[tuple[_Rank, str]]] = {}
    for section in (element for element in entry.iter() if element.tag in _LANGUAGES):
        for group in (element for element in section if element.tag in _TERMS):
            term = group.find(".//term")
            if term is not None and _text(term):
                ranked.setdefault(section.get("lang", ""), []).append((_rank(group), _text(term)))
    for language, terms in ranked.items():
        _, best = min(terms, key=lambda term: term[0])
        yield Label(best, language)
        for rank, text in terms:
            if text != best:
                yield Label(
                    text, language, "hidden" if rank is _Rank.DISCOURAGED else "alternative"
                )


def _rank(group: Element) -> _Rank:
    marks = [
        _text(element).lower().replace(" ", "")
        for element in group.iter()
        if _category(element) in (*_STATUSES, "termType")
    ]
    for rank, words in _MARKS.items():
        if any(mark.startswith(words) for mark in marks):
            return rank
    return _Rank.PLAIN


def _notes(element: Element, language: str) -> Iterator[Note]:
    for child in element:
        category = _category(child)
        own = child.get("lang", language)
        if category == "definition":
            yield Note(_text(child), own)
        elif category in ("explanation", "note"):
            yield Note(_text(child), own, "scope")
        else:
            yield from _notes(child, own)
