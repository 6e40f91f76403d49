"""Synonym rules that are safe to deploy.

A search engine applies a rule to every query, with no context and usually in lower case. So only
a concept's equivalent labels share a rule, its narrower ones are reached one way, each pair from
elsewhere has a rule to itself, and whatever could mislead is withheld.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from loaders.labels import in_capitals, search_forms
from loaders.records import Concept, Label, Thesaurus, term_key
from termloom.decisions.draft import labels_in
from termloom.model.text.words import words

OPPOSITE = "opposite"
CONTEXT_ONLY = "holds in one context only"
COMMON_WORD = "acronym that is a common word"
AMBIGUOUS = "names several concepts"
SYMBOLS = "loses its meaning without its symbols"
REJECTED = "rejected in review"


class Rule(NamedTuple):
    """A query for any of `terms` finds them all, and the `narrower` ones too."""

    terms: tuple[str, ...]
    narrower: tuple[str, ...] = ()


class Withheld(NamedTuple):
    term: str
    beside: str  # the concept or term whose rule it would have joined
    reason: str


class Pair(NamedTuple):
    a: str
    b: str
    context: str = ""
    accepted: bool = False


@lru_cache(maxsize=1 << 16)
def analysed(text: str) -> str:
    """A text as a search engine sees it: in lower case, without punctuation."""
    return " ".join(words(text))


def pair_key(a: str, b: str) -> frozenset[str]:
    return frozenset((analysed(a), analysed(b)))


def _as_typed(concept: Concept, language: str) -> dict[Label, Label]:
    """What people would type, preferred first, each with the label that it comes from.

    Nobody searches for "GDP (Gross domestic product)", so that is two terms. A qualifier stays:
    without it, "Bank (river)" would be taken for its homonym.
    """
    typed: dict[Label, Label] = {}
    for label in sorted(labels_in(concept, language), key=lambda x: (x.kind != "preferred", x)):
        forms = search_forms(label.text) if "(" in label.text else []
        texts = [] if any(form.qualifier for form in forms) else [form.text for form in forms]
        for text in texts or [label.text]:
            typed.setdefault(label._replace(text=text), label)
    return typed


@dataclass
class Evidence:
    """What is known of a thesaurus's labels in one language."""

    classes: Mapping[tuple[str, Label], str]  # equivalent, narrower, opposite or rejected
    is_common_word: Callable[[str], bool]
    apart: Mapping[frozenset[str], str] = field(default_factory=dict)  # by `pair_key`, and why


class RuleBook:
    """Collects the rules of one language, and what is withheld from them."""

    def __init__(self, thesaurus: Thesaurus, language: str, evidence: Evidence) -> None:
        self.rules: list[Rule] = []
        self.withheld: list[Withheld] = []
        self.language = language
        self.concepts = [c for c in thesaurus.concepts if not c.deprecated and not c.heading]
        self._evidence = evidence
        self._bearers: dict[str, set[str]] = defaultdict(set)
        self._owners: dict[str, set[str]] = defaultdict(set)
        self._typed = {concept.uri: _as_typed(concept, language) for concept in self.concepts}
        for uri, labels in self._typed.items():
            for label in labels:
                self._bearers[analysed(label.text)].add(uri)
                if label.kind == "preferred":
                    self._owners[analysed(label.text)].add(uri)
        self._kept_apart = {term for pair in evidence.apart for term in pair}
        self._shouts = in_capitals(self.concepts)

    def add_concepts(self, concepts: Iterable[Concept]) -> None:
        for concept in concepts:
            self._add_concept(concept)

    def add_newcomer(self, concept: Concept, label: Label, terms: tuple[str, ...]) -> None:
        """Join one label to the terms of a rule that exists already."""
        kind = self._class(concept, label)
        apart = (self._evidence.apart.get(pair_key(label.text, term), "") for term in terms)
        if reason := self._fault(label, concept, kind) or max(apart):
            self.withheld.append(Withheld(label.text, terms[0], reason))
        elif kind == "equivalent":
            self.rules += [Rule((term, label.text)) for term in terms]
        else:
            self.rules += [Rule((term,), (label.text,)) for term in terms]

    def add_pairs(self, pairs: Iterable[Pair], known: Iterable[Rule] = ()) -> None:
        """Give each pair its own rule. A filter makes one pass, so a~b and b~c never give a~c."""
        mentions, equates = defaultdict(set), defaultdict(set)
        for number, rule in enumerate([*self.rules, *known]):
            for term in (*rule.terms, *rule.narrower):
                mentions[analysed(term)].add(number)
            for term in () if rule.narrower else rule.terms:
                equates[analysed(term)].add(number)
        ordered = sorted(pairs, key=lambda pair: (pair.accepted, pair))
        unique = {(pair_key(pair.a, pair.b), pair.context): pair for pair in ordered}
        for a, b, context, accepted in unique.values():
            # A one-way rule is the model's guess, which only an editor's word overrules.
            rules = equates if accepted else mentions
            if analysed(a) == analysed(b) or rules[analysed(a)] & rules[analysed(b)]:
                continue
            reason = CONTEXT_ONLY if context else self._evidence.apart.get(pair_key(a, b), "")
            faults = [
                Withheld(term, other, fault)
                for term, other in ((a, b), (b, a))
                if (fault := self._danger(term) or self._homonymy(term))
            ]
            if reason or faults:
                self.withheld += [Withheld(a, b, reason)] if reason else faults
            else:
                self.rules.append(Rule((a, b)))

    def _add_concept(self, concept: Concept) -> None:
        written = self._typed[concept.uri]
        distinct: dict[str, Label] = {}
        for label in written:
            distinct.setdefault(label.text.lower(), label)
        labels = list(distinct.values())
        if len(labels) < 2:
            return
        name = labels[0]
        kept: dict[Label, str] = {}
        for label in labels:
            is_name = written[label] == written[name] or label.kind == "preferred"
            kind = "equivalent" if is_name else self._class(concept, written[label])
            if reason := self._fault(label, concept, kind):
                self.withheld.append(Withheld(label.text, name.text, reason))
            else:
                kept[label] = kind
        for label, reason in self._clashes(labels):
            if label is not name and label in kept:
                del kept[label]
                self.withheld.append(Withheld(label.text, name.text, reason))

        terms = tuple(label.text for label, kind in kept.items() if kind == "equivalent")
        narrower = tuple(label.text for label, kind in kept.items() if kind != "equivalent")
        if len(terms) > 1:
            self.rules.append(Rule(terms))
        if terms and narrower:
            self.rules.append(Rule(terms, narrower))

    def _class(self, concept: Concept, label: Label) -> str:
        return self._evidence.classes.get((concept.uri, label), "narrower")

    def _clashes(self, labels: list[Label]) -> Iterator[tuple[Label, str]]:
        """The labels that must be kept apart from another of these, and why."""
        suspects = (label for label in labels if analysed(label.text) in self._kept_apart)
        for one, other in combinations(suspects, 2):
            if reason := self._evidence.apart.get(pair_key(one.text, other.text)):
                yield from ((one, reason), (other, reason))

    def _danger(self, text: str) -> str:
        parts = words(text)
        # "C++" becomes "c", and a term that becomes nothing makes Lucene refuse the whole file.
        if not text.isalnum() and len("".join(parts)) < 2:
            return SYMBOLS
        is_acronym = term_key(text) != text.lower() or text[1:] != text[1:].lower()
        if is_acronym and not self._shouts and len(parts) == 1:
            return COMMON_WORD if self._evidence.is_common_word(parts[0]) else ""
        return ""

    def _fault(self, label: Label, concept: Concept, kind: str) -> str:
        """Why a label must stay out of its concept's rules, if it must."""
        if reason := {"opposite": OPPOSITE, "rejected": REJECTED}.get(kind):
            return reason
        # A label that several concepts bear stays only with the one that it is the name of.
        is_own = self._meanings(label.text) == {concept.uri}
        return self._danger(label.text) or ("" if is_own else AMBIGUOUS)

    def _homonymy(self, text: str) -> str:
        return AMBIGUOUS if len(self._meanings(text)) > 1 else ""

    def _meanings(self, text: str) -> set[str]:
        key = analysed(text)
        return self._owners.get(key) or self._bearers.get(key, set())
