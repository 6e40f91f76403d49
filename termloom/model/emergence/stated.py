"""The links that need no weighing: those that a list, a definition or a label states."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, combinations
from typing import Literal, NamedTuple

from loaders.labels import search_forms
from loaders.records import Opposition, term_key
from termloom.model.columns import cells, tabulate
from termloom.model.cross_references import cross_references
from termloom.model.emergence.findings import Finding
from termloom.model.emergence.reasons import quoted
from termloom.model.emergence.terms.profiles import Profiles, Use
from termloom.model.emergence.terms.terminology import ALTERNATIVE, Terminology
from termloom.model.emergence.terms.wording import Wording, frames

# Neither is fitted. A phrase may not inherit its part's opposition; "see X" may point to a parent.
_FROM_PARTS = 0.9
_CROSS_REFERENCE = 0.95


class ListedPair(NamedTuple):
    """An entry of the user's list, seen from one end."""

    other: Wording
    opposition: Opposition
    context: str


def given(profiles: Profiles) -> list[Finding]:
    """What the labels and definitions state."""
    terminology = profiles.terminology
    table = profiles.memo.whole(
        "given", lambda: tabulate(Finding, chain(_label_forms(terminology), _defined(terminology)))
    )
    return [Finding(*row) for row in cells(table)]


def _label_forms(terminology: Terminology) -> Iterator[Finding]:
    """An acronym and its expansion, or other forms that one label gives."""
    forms = defaultdict(list)
    rows = cells(terminology.table, "source", "label", "text")
    for number, (source, label, text) in enumerate(rows):
        if label != text:
            forms[source, label].append(number)
    for (_, label), numbers in forms.items():
        for a, b in combinations(numbers, 2):
            yield Finding("synonym", a, b, 1.0, f"two forms of the label {quoted(label)}", True)


def _defined(terminology: Terminology) -> Iterator[Finding]:
    """The terms that a definition calls equivalent or opposite."""
    for number, definition in enumerate(terminology.table.definition):
        for relation, text in cross_references(definition) if definition else ():
            entry = terminology.entries[number]
            if entry.rank == ALTERNATIVE and terminology.meanings.is_concept(entry.source):
                continue
            reason = f"the definition of {quoted(entry.text)} says so"
            for other in _named(terminology, text):
                target = terminology.entries[other].meaning
                if terminology.meanings.tie(entry.meaning, target) != "ancestor":
                    kind: Literal["dual", ""] = "dual" if relation == "antonym" else ""
                    yield Finding(relation, number, other, _CROSS_REFERENCE, reason, True, kind)


class Listed:
    """The user's oppositions, as they bear on the terms of one language."""

    def __init__(self, profiles: Profiles) -> None:
        self.profiles = profiles
        self.terminology = profiles.terminology
        self.pairs: dict[Wording, list[ListedPair]] = defaultdict(list)
        oppositions = profiles.meanings.oppositions
        for opposition in sorted({entry for entry in oppositions if entry.origin == "stated"}):
            a, b = (
                self.terminology.speller.wording(self._text(end))
                for end in (opposition.a, opposition.b)
            )
            context = term_key(self._text(opposition.context))
            if a and b and a != b:
                self.pairs[a].append(ListedPair(b, opposition, context))
                self.pairs[b].append(ListedPair(a, opposition, context))

    def findings(self, numbers: Iterable[int]) -> list[Finding]:
        """The listed opposites of some entries, and the terms that differ from them by a pair."""
        found, outside = [], []
        for number in numbers if self.pairs else ():
            for before, part, after in frames(self.profiles.entries[number].wording):
                for listed in self.pairs.get(part, ()):
                    finding = self._finding(number, part, listed, whole=not (before or after))
                    targets = self.terminology.worded(before + listed.other + after)
                    found += [
                        finding._replace(b=target)
                        for target in targets
                        if not finding.stated or self._names_both(listed.opposition, number, target)
                    ]
                    if finding.stated and not targets and (use := self._general_word(listed.other)):
                        outside.append((finding, use))
        guests = self.profiles.invite([use for _, use in outside])
        return found + [f._replace(b=guest) for (f, _), guest in zip(outside, guests, strict=True)]

    def _finding(self, number: int, part: Wording, listed: ListedPair, whole: bool) -> Finding:
        """As yet with one end only."""
        ends = (quoted(self.profiles.speller.text(end)) for end in sorted((part, listed.other)))
        reason = f"a list opposes {' to '.join(ends)}"
        kind = "dual" if listed.opposition.kind == "global" else listed.opposition.kind
        if whole:
            return Finding("antonym", number, -1, 1.0, reason, True, kind, listed.context)
        reason += ", and the rest is the same"
        return Finding("antonym", number, -1, _FROM_PARTS, reason, False, kind, listed.context)

    def _general_word(self, wording: Wording) -> Use | None:
        term = self.profiles.speller.row(wording)
        senses = self.profiles.general.senses_of(term).tolist() if term >= 0 else []
        return (term, senses[0]) if senses else None

    def _text(self, end: str) -> str:
        """A term as it is, or the name of the concept that has this URI."""
        meanings, general = self.terminology.meanings, self.profiles.general
        if end in meanings.rows:
            name = self.terminology.name(meanings.rows[end])
            return self.terminology.entries[name].text if name >= 0 else ""
        if (row := general.concept_uris.find(end)) >= 0:
            return general.concept_labels[row]
        return search_forms(end)[0].text if end else ""

    def _names_both(self, opposition: Opposition, a: int, b: int) -> bool:
        """An opposition of concepts does not reach their homonyms."""
        rows = self.terminology.meanings.rows
        meanings = {self.profiles.entries[number].meaning for number in (a, b)}
        return all(rows[end] in meanings for end in (opposition.a, opposition.b) if end in rows)


def _named(terminology: Terminology, text: str) -> list[int]:
    """The entries that a text names: those of exactly that spelling, if there are any."""
    exact = terminology.keyed(term_key(text))
    return exact or terminology.worded(terminology.speller.wording(text))
