"""The entries of a table or an outline to the concepts and links of a thesaurus."""

import re
from collections import defaultdict

from loaders.errors import listed
from loaders.naming import concept_uri, digest, is_iri
from loaders.records import (
    Concept,
    Label,
    LabelKind,
    Note,
    Opposition,
    Thesaurus,
    clean_text,
    term_key,
)
from loaders.tables.columns import Column
from loaders.thesaurus.entries import Entry
from loaders.thesaurus.references import References, split_cell, without_remark

_REFERENCES = ("broader", "narrower", "related", "opposite", "replaced_by")
_NO = {"", "0", "false", "no", "n", "non", "nein", "faux", "falsch"}
_RETIRED = {"deprecated", "obsolete", "retired", "superseded", "withdrawn", "deleted"}
_NOTHING = {"-", "–", "—", "null", "none", "n/a", "#n/a", "na", "nan", "\\n"}
_DASHES = ("-", "–", "—")
_NO_PARENT = ("0", "-1")
_DOMAIN_LIST = re.compile(r"[|\n]")
_OTHER_LABELS: tuple[LabelKind, ...] = ("alternative", "hidden")


def assemble(entries: list[Entry], name: str, prefixes: dict[str, str] | None = None) -> Thesaurus:
    """Join the entries of one concept, and follow the ids and labels that they refer to."""
    entry_terms = [entry for entry in entries if _is_entry_term(entry)]
    described = [entry for entry in entries if not _is_entry_term(entry)]
    assembly = _Assembly(name, prefixes or {}, entries, _homonyms(described))
    concepts = [assembly.add_concept(entry) for entry in described]
    links = [text for entry in entries for role in _REFERENCES for text, _ in entry.all(role)]
    assembly.refers_by_id = assembly.references.are_ids(links)
    for entry in entry_terms:
        assembly.add_entry_term(entry)
    for concept, entry in zip(concepts, described, strict=True):
        assembly.add_links(concept, entry)
    return assembly.finish()


class _Assembly:
    def __init__(
        self, name: str, prefixes: dict[str, str], entries: list[Entry], homonyms: set[str]
    ) -> None:
        self.thesaurus = Thesaurus(name)
        self.references = References(name, prefixes)
        self.refers_by_id = False
        self.homonyms = homonyms
        self.concepts: dict[str, Concept] = {}
        self.names: dict[tuple[str, str], str] = {}  # by URI and language
        self.implied: set[str] = set()
        self.separators = {
            kind: _separator([text for entry in entries for text, _ in entry.all(kind)])
            for kind in _OTHER_LABELS
        }

    def finish(self) -> Thesaurus:
        if self.implied:
            self._notice(
                "Terms that others refer to but that have no row became concepts: "
                f"{listed(self.implied)}."
            )
        self.thesaurus.concepts = list(self.concepts.values())
        return self.thesaurus

    def add_concept(self, entry: Entry) -> Concept:
        notation, path, label = entry.first("notation"), entry.first("path"), entry.first("label")
        code = entry.first("id") or notation
        key = path or code or term_key(label)
        if not code and key in self.homonyms and entry.all("definition"):
            key += f" {digest(entry.first('definition'))}"
        uri = self.references.uri(key)
        concept = self.concepts.setdefault(uri, Concept(uri))
        concept.notation = (
            concept.notation or notation or ("" if is_iri(code.strip("<>")) else code)
        )
        self.references.add_concept(uri, (code, path), notation)

        for text, language in entry.all("label"):
            self._add_name(concept, Label(clean_text(text), language), entry.place, code)
        for kind in _OTHER_LABELS:
            for cell, language in entry.all(kind):
                for text in _labels_in(cell, self.separators[kind], label):
                    self._add_label(concept, Label(text, language, kind))
        for text, language in entry.all("definition"):
            concept.notes.append(Note(text, language))
        for text, language in entry.all("scope"):
            concept.notes.append(Note(text, language, "scope"))
        for cell, _ in entry.all("domain"):
            concept.schemes += (
                concept_uri(self.thesaurus.name, domain if is_iri(domain) else f"scheme/{domain}")
                for domain in split_cell(cell, _DOMAIN_LIST)
            )
        concept.deprecated |= entry.first("deprecated").lower() not in _NO
        concept.deprecated |= entry.first("status").lower() in _RETIRED
        return concept

    def add_entry_term(self, entry: Entry) -> None:
        """A row that says "X USE Y" gives Y another label."""
        for uri in self.references.by_code.get(entry.first("id")) or self._targets(entry, "use"):
            if uri not in self.concepts:
                self._notice(
                    f"{entry.place}: “{entry.first('label')}” is left out, as it leads to "
                    f"“{entry.first('use')}”, which is no one concept."
                )
                continue
            for text, language in entry.all("label"):
                label = Label(clean_text(text), language, "alternative")
                self._add_label(self.concepts[uri], label)

    def add_links(self, concept: Concept, entry: Entry) -> None:
        concept.broader += self._targets(entry, "broader")
        concept.related += self._targets(entry, "related")
        concept.replaced_by += self._targets(entry, "replaced_by")
        concept.deprecated |= bool(concept.replaced_by)
        for uri in self._targets(entry, "narrower"):
            if uri in self.concepts:
                self.concepts[uri].broader.append(concept.uri)
            else:
                self._notice(f"{entry.place}: the narrower {uri} has no row.")
        for uri in self._targets(entry, "opposite"):
            self.thesaurus.oppositions.append(Opposition(concept.uri, uri))

    def _notice(self, text: str) -> None:
        self.thesaurus.notices.append(text)

    def _add_name(self, concept: Concept, label: Label, place: str, code: str) -> None:
        """A preferred label, where an earlier row may have given one in the same language."""
        slot = concept.uri, label.language
        earlier = self.names.get(slot)
        if earlier is None:
            self.names[slot] = label.text
        elif term_key(earlier) != term_key(label.text):
            self._notice(
                f"{place}: the id {code} is already that of “{earlier}”, "
                f"so “{label.text}” was read as the same concept."
            )
        elif label.text > earlier:
            # Of two spellings that differ in case, keep the same one in any order of rows.
            concept.labels.remove(label._replace(text=earlier))
            self.names[slot] = label.text
        else:
            return
        self._add_label(concept, label)

    def _add_label(self, concept: Concept, label: Label) -> None:
        concept.labels.append(label)
        self.references.add_label(concept.uri, label)

    def _targets(self, entry: Entry, role: str) -> list[str]:
        """The URIs that a role's cells refer to. A label with no row becomes a concept."""
        uris: list[str] = []
        for cell, language in entry.all(role):
            for reference, found in self.references.resolve(cell, self.refers_by_id):
                if len(found) == 1:
                    uris += found
                elif found:
                    self._notice(
                        f"{entry.place}: “{reference}” could be {len(found)} concepts, so the link "
                        "is left out. Refer to one by an id."
                    )
                elif reference.lower() in _NOTHING or reference in _NO_PARENT:
                    continue
                elif self.refers_by_id or is_iri(reference.strip("<>")):
                    uris.append(self.references.uri(without_remark(reference)))
                else:
                    implied = Entry(entry.place)
                    implied.add(Column("label"), reference, language or _language(entry))
                    self.implied.add(reference)
                    uris.append(self.add_concept(implied).uri)
        return uris


def _labels_in(cell: str, separator: re.Pattern[str], preferred: str) -> list[str]:
    """The labels in a cell. "acids, fatty" is one label beside "fatty acids", in any column."""
    words = cell.lower().replace(",", " ").split() if "," in cell else None
    if words and sorted(words) == sorted(preferred.lower().split()):
        return [cell]
    return [text for text in split_cell(cell, separator) if text not in _DASHES]


def _language(entry: Entry) -> str:
    return next((language for _, language in entry.all("label")), "")


def _is_entry_term(entry: Entry) -> bool:
    use = entry.first("use")
    return use.lower() not in _NOTHING and use not in ("", entry.first("label"), entry.first("id"))


def _homonyms(entries: list[Entry]) -> set[str]:
    """With no ids, a term's rows are one concept unless they define it differently."""
    definitions = defaultdict(set)
    for entry in entries:
        if entry.all("definition"):
            definitions[term_key(entry.first("label"))].add(entry.first("definition"))
    return {key for key, texts in definitions.items() if len(texts) > 1}


def _separator(cells: list[str]) -> re.Pattern[str]:
    """What parts the labels in a column. Commas do only if too many to be inversions."""
    for mark in "|;":
        if any(mark in cell for cell in cells):
            return re.compile(rf"[{mark}\n]")
    with_commas = [cell for cell in cells if ", " in cell]
    lists = sum(cell.count(", ") > 1 for cell in with_commas)
    is_list = lists > len(with_commas) / 10 and not any("\n" in cell for cell in cells)
    return re.compile(r", |\n" if is_list else r"\n")
