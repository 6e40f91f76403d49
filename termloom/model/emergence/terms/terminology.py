"""A speciality's terms in one language, each in each of its meanings."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from loaders.labels import Form, search_forms
from loaders.records import term_key
from termloom.model.arrays import Strings
from termloom.model.codes import code, codes, fingerprints
from termloom.model.columns import Code, Columns, Lists, tabulate
from termloom.model.emergence.terms.meanings import OUTSIDE, Meanings, Naming
from termloom.model.emergence.terms.runs import Wordings, packed, unpacked, wording_code
from termloom.model.emergence.terms.wording import Speller, Wording

PREFERRED_NAME, PREFERRED_FORM, ALTERNATIVE = range(3)  # the ranks of an entry

MOST_NAMESAKES = 6  # of the entries that have one wording, as many are proposed for a link

_RECURRING = 4


class Entry(NamedTuple):
    """One term in one meaning: a search form of a concept's label, or of a glossary's word."""

    meaning: int
    rank: int
    key: str
    text: str
    source: int  # the concept or glossary sense that gives the term
    qualifier: str
    label: str  # as written; the forms of one label are equivalents
    wording: Wording
    definition: str = ""


class Entries(dict[int, Entry]):
    """The rows of a table that `Terminology.tabulate` made, decoded when they are asked for."""

    def __init__(self, table: Columns) -> None:
        super().__init__()
        self.table = table

    def __missing__(self, number: int) -> Entry:
        table = self.table
        self[number] = entry = Entry(
            table.meaning.item(number),
            table.rank.item(number),
            table.key[number],
            table.text[number],
            table.source.item(number),
            table.qualifier[number],
            table.label[number],
            unpacked(table.wording[number]),
            table.definition[number],
        )
        return entry


class Terminology:
    """The entries of one language, sorted by meaning and rank, and indexed by what they say."""

    def __init__(self, meanings: Meanings, language: str) -> None:
        self.general, self.speciality = meanings.general, meanings.speciality
        self.meanings, self.language = meanings, language
        self.memo = meanings.memo.within(language)
        self.speller = Speller(self.general, language)
        self._qualifiers = self.memo.whole("qualifiers", self._recurring_qualifiers)
        self.table = self.memo.whole("entries", self._read_entries)
        self.entries = Entries(self.table)
        self.size = len(self.table.meaning)
        self._starts = np.searchsorted(self.table.meaning, np.arange(meanings.size + 1))
        self.by_key = self.memo.index("by key", lambda: self.table.key_code)
        self.by_wording = self.memo.index("by wording", lambda: self.table.wording_code)
        self._contexts = self.memo.whole("contexts", self._homonyms_contexts)

    @cached_property
    def wordings(self) -> Wordings:
        return Wordings(self.table.wording.decoded)

    @cached_property
    def names(self) -> np.ndarray:
        """The entry that names each meaning, or -1; then -1 for OUTSIDE."""
        return np.append(np.where(np.diff(self._starts) > 0, self._starts[:-1], -1), -1)

    def name(self, meaning: int) -> int:
        return self.names.item(meaning)

    def of_meaning(self, meaning: int) -> range:
        return range(*self._starts[meaning : meaning + 2]) if meaning != OUTSIDE else range(0)

    def label_counts(self, meanings: np.ndarray) -> np.ndarray:
        return np.append(np.diff(self._starts), 0)[meanings]

    def keyed(self, key: str) -> list[int]:
        return self.by_key[code(key)]

    def worded(self, wording: Wording) -> list[int]:
        return self.by_wording[wording_code(wording)]

    def context(self, number: int, entry: Entry) -> str:
        """What tells an entry from its homonyms: empty if the term means one thing here."""
        if entry.qualifier or number >= self.size:
            return term_key(entry.qualifier)
        return self._contexts[number]

    def read(self, naming: Naming) -> list[Entry]:
        """A label's entries, as yet of no meaning. Its inverted order or its capitals make none."""
        label = naming.label
        forms = search_forms(label.text, naming.notation, self.meanings.capitals)
        # "Expert group (XY)" looks like a term and its acronym, but many labels end that way.
        last = forms[-1].text
        if label.text.endswith(f"({last})") and last in self._qualifiers:
            forms = [Form(forms[0].text, last)]
        entries = []
        for place, (text, qualifier) in enumerate(forms):
            wording = self.speller.wording(text)
            if wording and not (place and (", " in text or text.lower() == forms[0].text)):
                rank = min(place, PREFERRED_FORM) if label.kind == "preferred" else ALTERNATIVE
                key, source = term_key(text), naming.source
                entries.append(
                    Entry(OUTSIDE, rank, key, text, source, qualifier, label.text, wording)
                )
        return entries

    def tabulate(self, entries: Sequence[Entry]) -> Columns:
        """Entries as columns, with codes and the general term that each one's wording spells."""
        wordings = [entry.wording for entry in entries]
        table = tabulate(Entry, entries, wording=Strings.of(map(packed, wordings)))
        table.key_code = codes(entry.key for entry in entries)
        table.wording_code = tabulate(Code, map(wording_code, wordings))
        table.code = codes(f"{entry.text}\n{entry.definition}" for entry in entries)
        table.spelt = tabulate(int, map(self.speller.row, wordings))
        return table

    def _recurring_qualifiers(self) -> list[str]:
        namings = self.meanings.namings(self.language).values()
        labels = (naming.label.text for own in namings for naming in own)
        bracketed = Counter(text[text.rfind("(") + 1 : -1] for text in labels if text.endswith(")"))
        return sorted(text for text, count in bracketed.items() if count >= _RECURRING)

    def _read_entries(self) -> Columns:
        namings = self.meanings.namings(self.language)
        meanings = sorted(namings)

        def read(places: np.ndarray) -> Lists:
            found = [self._distinct(namings[meanings[place]]) for place in places.tolist()]
            return Lists.of(list(map(len, found)), self.tabulate(list(chain(*found))))

        setting = codes([json.dumps([self.meanings.capitals, self._qualifiers])])
        keys = fingerprints(codes(json.dumps(namings[meaning]) for meaning in meanings), setting)
        lists = self.memo.rows("labels", keys, read)
        table = lists.items
        table.meaning = np.array(meanings, np.int32)[lists.owners]
        places, table.source = table.source, table.meaning.copy()
        for number in np.flatnonzero(places):
            definers = self.meanings.sources.definers[table.meaning[number]]
            table.source[number] = definers[places[number] - 1]
        return table

    def _distinct(self, namings: list[Naming]) -> list[Entry]:
        """One meaning's entries: the best for each key, with the first definition that it has."""
        found: dict[str, Entry] = {}
        definitions: dict[str, str] = {}
        for naming in namings:
            for entry in self.read(naming):
                found[entry.key] = min(entry, found.get(entry.key, entry))
                if naming.definition:
                    definitions.setdefault(entry.key, naming.definition)
        found |= {key: found[key]._replace(definition=text) for key, text in definitions.items()}
        return sorted(found.values())

    def _homonyms_contexts(self) -> Strings:
        contexts = [""] * self.size
        shared = self.table.key_code[self.by_key.counts(self.table.key_code) > 1]
        for key in np.unique(shared).tolist():
            homonyms = {number: self.entries[number].meaning for number in self.by_key[key]}
            concepts = sum(map(self.meanings.is_concept, homonyms.values()))
            domains = {m: self.meanings.sources.domains.get(m, "") for m in homonyms.values()}
            fields_differ = len(set(domains.values())) > 1
            for number, meaning in homonyms.items():
                if not self.meanings.is_concept(meaning):
                    contexts[number] = term_key(domains[meaning]) if fields_differ else ""
                elif concepts > 1:
                    contexts[number] = self._concept_context(self.entries[number])
        return Strings.of(contexts)

    def _concept_context(self, entry: Entry) -> str:
        """The name of an entry's concept; or, if it is that name, of the concept's parent."""
        meanings, sources = self.meanings, self.meanings.sources
        if (name := self.entries[self.name(entry.meaning)].key) != entry.key:
            return name
        parents = filter(None, map(sources.concepts.get, meanings.parents(entry.meaning)))
        forms = (search_forms(parent.label(self.language), parent.notation) for parent in parents)
        return min((term_key(best.text) for best, *_ in forms), default="")
