"""OBO flat files to a thesaurus."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from loaders.errors import InputError
from loaders.files.source import Location, describe
from loaders.naming import concept_uri, default_name, is_iri
from loaders.records import Concept, Label, Note, Opposition, OppositionKind, Thesaurus

OBO = "http://purl.obolibrary.org/obo/"

_OPPOSITE = re.compile(
    r"(?:^|[#/:])(?:(?:is|has)?[ _-]?(?:opposite|antonym)(?:[ _-]?of)?|RO[_:]0002604)$", re.I
)
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"\s*(\w*)')
_TRAILER = re.compile(r" (?:\{[^{}=]*+=[^{}]*+\} ?)?(?:!.*)?$")
_RELATIONS = ("relationship", "property_value")
_TAG = re.compile(r"([\w-]+)\s*:\s*(.*)")


class _Clause(NamedTuple):
    line: int
    tag: str
    value: str


class _Stanza(NamedTuple):
    kind: str
    line: int
    clauses: list[_Clause]


def term_uri(identifier: str, prefixes: dict[str, str] | None = None) -> str:
    """An OBO id as the URI that the ontology's OWL form gives it.

    >>> term_uri("PATO:0000001")
    'http://purl.obolibrary.org/obo/PATO_0000001'
    """
    identifier = identifier.strip()
    if is_iri(identifier):
        return identifier
    prefix, colon, local = identifier.partition(":")
    namespace = (prefixes or {}).get(prefix, f"{OBO}{prefix}{'_' if colon else ''}")
    return concept_uri("", namespace + local.replace(" ", "%20"))


def opposition_kind(relation: str) -> OppositionKind | None:
    """The kind of opposition that a relation's name or URI states, if any."""
    return "global" if _OPPOSITE.search(relation) else None


def parse_obo(text: str, location: Location, name: str | None) -> Thesaurus:
    """Read the [Term] stanzas. Exact synonyms are alternative labels, looser ones hidden."""
    place = describe(location)
    stanzas = list(_stanzas(text, place))
    header = stanzas[0].clauses
    spaces = [clause.value.split() for clause in header if clause.tag == "idspace"]
    prefixes = {space[0]: space[1] for space in spaces if len(space) > 1}
    ontology = next((_plain(c.value) for c in header if c.tag == "ontology"), "")
    titles = (_QUOTED.search(c.value) for c in header if re.match(r'\S*[:/]title "', c.value))
    thesaurus = Thesaurus(
        name or default_name(ontology and term_uri(ontology), location),
        next((_unescaped(title[1]) for title in titles if title), ""),
    )
    opposites = {
        _plain(clause.value)
        for kind, _, clauses in stanzas
        if kind == "typedef" and any(opposition_kind(_plain(c.value)) for c in clauses)
        for clause in clauses
        if clause.tag == "id"
    }
    concepts: dict[str, Concept] = {}
    for kind, line, clauses in stanzas:
        if kind != "term":
            continue
        identifier = next((_plain(c.value) for c in clauses if c.tag == "id"), "")
        if not identifier:
            raise InputError(f"{place}, line {line}: this term has no id.")
        uri = term_uri(identifier, prefixes)
        concept = concepts.setdefault(uri, Concept(uri, notation=identifier))
        for clause in clauses:
            _add_clause(concept, clause, prefixes, place)
            words = _plain(clause.value).split() if clause.tag in _RELATIONS else []
            if len(words) == 2:
                other = term_uri(words[1], prefixes)
                if words[0] in opposites or opposition_kind(words[0]):
                    thesaurus.oppositions.append(Opposition(uri, other))
                elif clause.tag == "relationship":
                    concept.related.append(other)
    thesaurus.concepts = list(concepts.values())
    for concept in thesaurus.concepts:
        # Relations such as part_of or towards mostly lead to other ontologies.
        concept.related = [uri for uri in concept.related if uri in concepts]
    return thesaurus


def _add_clause(concept: Concept, clause: _Clause, prefixes: dict[str, str], place: str) -> None:
    line, tag, value = clause
    if tag == "name":
        concept.labels.append(Label(_plain(value)))
    elif tag == "def" or tag.endswith("synonym"):
        quoted = _QUOTED.match(value)
        if not quoted:
            raise InputError(f"{place}, line {line}: the text of “{tag}” must be in double quotes.")
        if tag == "def":
            concept.notes.append(Note(_unescaped(quoted[1])))
        elif tag == "exact_synonym" or quoted[2].upper() == "EXACT":
            concept.labels.append(Label(_unescaped(quoted[1]), kind="alternative"))
        else:
            concept.labels.append(Label(_unescaped(quoted[1]), kind="hidden"))
    elif tag == "comment":
        concept.notes.append(Note(_plain(value), kind="scope"))
    elif tag in ("is_a", "intersection_of") and len(words := _plain(value).split()) == 1:
        concept.broader.append(term_uri(words[0], prefixes))
    elif tag == "is_obsolete":
        concept.deprecated = _plain(value).lower() == "true"
    elif tag == "replaced_by":
        concept.replaced_by.append(term_uri(_plain(value), prefixes))


def _stanzas(text: str, place: str) -> Iterator[_Stanza]:
    """The header comes first, as a stanza of no kind."""
    kind, start = "", 1
    clauses: list[_Clause] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if stanza := re.match(r"\[(\w+)\]", line):
            yield _Stanza(kind, start, clauses)
            kind, start, clauses = stanza[1].lower(), number, []
        elif clause := _TAG.fullmatch(line):
            clauses.append(_Clause(number, clause[1].lower(), clause[2]))
        elif kind and line and not line.startswith(("!", "#")):
            raise InputError(f"{place}, line {number}: expected “tag: value” or “[Term]”.")
    yield _Stanza(kind, start, clauses)


def _plain(value: str) -> str:
    """A value without its trailing qualifiers and comment."""
    return _unescaped(_TRAILER.sub("", " ".join(value.split())))


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "ntW" else escape[1], text)
