"""Tables of concepts to a thesaurus: by parent column, by level, or by BT, NT, RT, USE and UF."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from loaders.errors import listed
from loaders.naming import concept_uri, digest, is_iri
from loaders.records import Concept, Label, Note, Opposition, Thesaurus, clean_text, term_key
from loaders.tables.columns import Column

_REFERENCES = ("broader", "narrower", "related", "opposite", "replaced_by")
_NO = {"", "0", "false", "no", "n", "non", "nein", "faux", "falsch"}
_RETIRED = {"deprecated", "obsolete", "retired", "superseded", "withdrawn", "deleted"}
_NOTHING = {"-", "–", "—", "null", "none", "n/a", "#n/a", "na", "nan", "\\n"}


@dataclass(slots=True)
class Entry:
    """What a row says: for each role, its cells with their languages."""

    place: str
    cells: dict[str, list[tuple[str, str]]] = field(default_factory=lambda: defaultdict(list))

    def add(self, column: Column, text: str, language: str = "") -> None:
        if text:
            self.cells[column.role].append((text, column.language or language))

    def all(self, role: str) -> list[tuple[str, str]]:
        return self.cells.get(role, [])

    def first(self, role: str) -> str:
        return clean_text(self.cells[role][0][0]) if self.all(role) else ""


def assemble(entries: list[Entry], name: str, prefixes: dict[str, str] | None = None) -> Thesaurus:
    """Join the entries of one concept, and follow the ids and labels that they refer to."""
    assembly = _Assembly(Thesaurus(name), entries, prefixes or {})
    assembly.thesaurus.concepts = list(assembly.concepts.values())
    return assembly.thesaurus


class _Assembly:
    def __init__(self, thesaurus: Thesaurus, entries: list[Entry], prefixes: dict[str, str]):
        self.thesaurus = thesaurus
        self.prefixes = prefixes
        self.concepts: dict[str, Concept] = {}
        self.by_code: dict[str, set[str]] = defaultdict(set)
        self.by_notation: dict[str, set[str]] = defaultdict(set)
        self.by_label: dict[tuple[str, bool], set[str]] = defaultdict(set)
        self.names: dict[str, dict[str, str]] = defaultdict(dict)  # by URI, then language
        self.implied: set[str] = set()
        self.separators = {
            role: _separator(text for entry in entries for text, _ in entry.all(role))
            for role in ("alternative", "hidden")
        }
        preferred = [entry for entry in entries if not _is_reference(entry)]
        self.homonyms = _homonyms(preferred)
        owners = [(self._add_concept(entry), entry) for entry in preferred]
        self.refers_by_id = self._refers_by_id(entries)
        for entry in entries:
            if _is_reference(entry):
                self._add_entry_term(entry)
        for concept, entry in owners:
            self._add_links(concept, entry)
        if self.implied:
            thesaurus.notices.append(
                f"Terms that others refer to but that have no row became concepts: "
                f"{listed(self.implied)}."
            )

    def _uri(self, identifier: str) -> str:
        identifier = identifier.removeprefix("<").removesuffix(">")
        prefix, colon, local = identifier.partition(":")
        if colon and prefix in self.prefixes:
            identifier = self.prefixes[prefix] + local
        return concept_uri(self.thesaurus.name, identifier)

    def _add_concept(self, entry: Entry) -> Concept:
        code, label = entry.first("id") or entry.first("notation"), entry.first("label")
        key = entry.first("path") or code or term_key(label)
        if not code and key in self.homonyms and entry.all("definition"):
            key += f" {digest(entry.first('definition'))}"
        uri = self._uri(key)
        concept = self.concepts.setdefault(uri, Concept(uri))
        own_id = "" if is_iri(code.strip("<>")) else code
        concept.notation = concept.notation or entry.first("notation") or own_id
        for reference in filter(None, (code, entry.first("path"))):
            self.by_code[reference].add(uri)
        self.by_notation[entry.first("notation") or uri].add(uri)

        named = self.names[uri]
        for written, language in entry.all("label"):
            text = clean_text(written)
            if language not in named or term_key(named[language]) != term_key(text):
                self._add_label(concept, Label(text, language))
                if language in named:
                    self.thesaurus.notices.append(
                        f"{entry.place}: the id {code} is already that of “{named[language]}”, "
                        f"so “{text}” was read as the same concept."
                    )
                named.setdefault(language, text)
            elif text > named[language]:
                # Of two spellings that differ in case, keep the same one in any order of rows.
                concept.labels.remove(Label(named[language], language))
                self._add_label(concept, Label(text, language))
                named[language] = text
        for text, language in self._values(entry, "alternative"):
            self._add_label(concept, Label(text, language, "alternative"))
        for text, language in self._values(entry, "hidden"):
            self._add_label(concept, Label(text, language, "hidden"))
        concept.notes += (Note(text, language) for text, language in entry.all("definition"))
        concept.notes += (Note(text, language, "scope") for text, language in entry.all("scope"))
        concept.schemes += (
            concept_uri(self.thesaurus.name, domain if is_iri(domain) else f"scheme/{domain}")
            for cell, _ in entry.all("domain")
            for domain in _split(cell, r"[|\n]")
        )
        concept.deprecated |= entry.first("deprecated").lower() not in _NO
        concept.deprecated |= entry.first("status").lower() in _RETIRED
        return concept

    def _values(self, entry: Entry, role: str) -> Iterator[tuple[str, str]]:
        own_words = sorted(entry.first("label").lower().split())
        for cell, language in entry.all(role):
            is_inverted = sorted(cell.lower().replace(",", " ").split()) == own_words
            for text in [cell] if is_inverted else _split(cell, self.separators[role]):
                if text not in ("-", "–", "—"):
                    yield text, language

    def _add_label(self, concept: Concept, label: Label) -> None:
        concept.labels.append(label)
        for key in (label.text, label.text.casefold()):
            self.by_label[key, label.kind == "preferred"].add(concept.uri)

    def _add_entry_term(self, entry: Entry) -> None:
        """A row that says "X USE Y" gives Y another label."""
        same_id = self.by_code.get(entry.first("id"))
        for uri in same_id or self._targets(entry, "use"):
            if uri not in self.concepts:
                self.thesaurus.notices.append(
                    f"{entry.place}: “{entry.first('label')}” is left out, as it leads to "
                    f"“{entry.first('use')}”, which is no one concept."
                )
                continue
            for text, language in entry.all("label"):
                self._add_label(
                    self.concepts[uri], Label(clean_text(text), language, "alternative")
                )

    def _add_links(self, concept: Concept, entry: Entry) -> None:
        concept.broader += self._targets(entry, "broader")
        concept.related += self._targets(entry, "related")
        concept.replaced_by += self._targets(entry, "replaced_by")
        concept.deprecated |= bool(concept.replaced_by)
        for uri in self._targets(entry, "narrower"):
            if uri in self.concepts:
                self.concepts[uri].broader.append(concept.uri)
            else:
                self.thesaurus.notices.append(f"{entry.place}: the narrower {uri} has no row.")
        self.thesaurus.oppositions += (
            Opposition(concept.uri, uri) for uri in self._targets(entry, "opposite")
        )

    def _refers_by_id(self, entries: list[Entry]) -> bool:
        cells = [text for e in entries for role in _REFERENCES for text, _ in e.all(role)]
        by_label = sum((cell.casefold(), True) in self.by_label for cell in cells)
        return bool(self.by_code) and by_label <= sum(cell in self.by_code for cell in cells)

    def _find(self, reference: str) -> set[str]:
        """The concepts that an id, a label or "id (label)" may mean."""
        folded = reference.casefold()
        code = re.sub(r" \(.*\)$", "", reference)
        return (
            self.by_code.get(reference)
            or self.by_notation.get(reference)
            or self.by_label.get((reference, True))
            or self.by_label.get((folded, True))
            or self.by_code.get(code)
            # A column of numbers with gaps comes out of pandas as 12.0.
            or self.by_code.get(code.removesuffix(".0"))
            or self.by_code.get(f"{code}.0")
            or ({uri} if (uri := self._uri(code)) in self.concepts and self.by_code else None)
            or self.by_label.get((folded, False), set())
        )

    def _references(self, cell: str) -> Iterator[str]:
        """The references in a cell. A comma or a space parts them only where that makes sense."""
        whole = clean_text(cell)
        for part in [whole] if self._find(whole) else _split(cell, r"[|;\n]"):
            pieces = [part]
            if not self._find(part):
                by_comma, by_space = _split(part, ","), part.split()
                if all(map(self._find, by_comma)) or (self.refers_by_id and "(" not in part):
                    pieces = by_comma
                if all(piece in self.by_code or is_iri(piece) for piece in by_space):
                    pieces = by_space
            yield from pieces

    def _targets(self, entry: Entry, role: str) -> Iterator[str]:
        for cell, language in entry.all(role):
            for reference in self._references(cell):
                found = self._find(reference)
                if len(found) == 1:
                    yield from found
                elif found:
                    self.thesaurus.notices.append(
                        f"{entry.place}: “{reference}” could be {len(found)} concepts, so the link "
                        "is left out. Refer to one by an id."
                    )
                elif reference.lower() in _NOTHING or reference in ("0", "-1"):
                    continue
                elif self.refers_by_id or is_iri(reference.strip("<>")):
                    yield self._uri(re.sub(r" \(.*\)$", "", reference))
                else:
                    implied = Entry(entry.place)
                    implied.add(Column("label"), reference, language or _language(entry))
                    self.implied.add(reference)
                    yield self._add_concept(implied).uri


def _language(entry: Entry) -> str:
    return next((language for _, language in entry.all("label")), "")


def _is_reference(entry: Entry) -> bool:
    use = entry.first("use")
    return use.lower() not in _NOTHING and use not in ("", entry.first("label"), entry.first("id"))


def _homonyms(entries: list[Entry]) -> set[str]:
    """With no ids, a term's rows are one concept unless they define it differently."""
    definitions = defaultdict(set)
    for entry in entries:
        if entry.all("definition"):
            definitions[term_key(entry.first("label"))].add(entry.first("definition"))
    return {key for key, texts in definitions.items() if len(texts) > 1}


def _separator(cells: Iterable[str]) -> str:
    """What parts the labels in a column. Commas do only if too many to be inversions."""
    cells = list(cells)
    for mark in "|;":
        if any(mark in cell for cell in cells):
            return rf"[{mark}\n]"
    with_commas = [cell for cell in cells if ", " in cell]
    lists = sum(cell.count(", ") > 1 for cell in with_commas)
    is_list = lists > len(with_commas) / 10 and not any("\n" in cell for cell in cells)
    return r", |\n" if is_list else r"\n"


def _split(cell: str, separator: str) -> list[str]:
    return [text for part in re.split(separator, cell) if (text := clean_text(part))]
