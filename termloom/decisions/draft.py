"""A thesaurus under amendment, with the look-ups that keep it sound."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property
from itertools import chain

from loaders.grouping import grouped, reachable
from loaders.records import (
    UNDETERMINED,
    Concept,
    Correspondence,
    Label,
    Opposition,
    Term,
    Thesaurus,
    base_language,
    term_key,
)


def labels_in(concept: Concept, language: str) -> list[Label]:
    """A concept's current labels in one language. With no tag, a label is of every language."""
    wanted = base_language(language)
    return [
        label
        for label in concept.labels
        if label.kind != "retired"
        and (wanted == UNDETERMINED or base_language(label.language) in (wanted, UNDETERMINED))
    ]


def preferred_languages(concept: Concept) -> set[str]:
    return {base_language(tag) for _, tag, kind in concept.labels if kind == "preferred"}


def are_related(first: Concept, second: Concept) -> bool:
    return second.uri in first.related or first.uri in second.related


class Draft:
    """A copy of a thesaurus that can be changed in place: look-ups first, then changes."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self.original = thesaurus
        self.concepts = {concept.uri: _copied(concept) for concept in thesaurus.concepts}
        self._oppositions = grouped((_opposed(entry), entry) for entry in thesaurus.oppositions)
        self._correspondences = grouped((_corresponding(c), c) for c in thesaurus.correspondences)

    @property
    def oppositions(self) -> list[Opposition]:
        return list(chain.from_iterable(self._oppositions.values()))

    @property
    def correspondences(self) -> list[Correspondence]:
        return list(chain.from_iterable(self._correspondences.values()))

    def thesaurus(self, notices: Iterable[str] = ()) -> Thesaurus:
        return replace(
            self.original,
            concepts=list(self.concepts.values()),
            oppositions=self.oppositions,
            correspondences=self.correspondences,
            notices=[*self.original.notices, *notices],
        )

    def live(self, uri: str) -> Concept | None:
        """The concept, or the one that replaced it; None if it has gone."""
        seen = set()
        while uri not in seen and (concept := self.concepts.get(uri)):
            if not concept.deprecated:
                return concept
            seen.add(uri)
            uri = concept.replaced_by[0] if len(concept.replaced_by) == 1 else uri
        return None

    def named(self, text: str, language: str = UNDETERMINED) -> list[Concept]:
        """The concepts in use that bear this label."""
        key = term_key(text)
        return [
            concept
            for concept in map(self.concepts.__getitem__, sorted(self._named.get(key, ())))
            if not concept.deprecated
            and any(term_key(label.text) == key for label in labels_in(concept, language))
        ]

    def children(self, uri: str) -> list[Concept]:
        return [self.concepts[child] for child in sorted(self._children.get(uri, ()))]

    def ancestors(self, uri: str) -> set[str]:
        found: set[str] = set()
        waiting = [uri]
        while waiting:
            if concept := self.concepts.get(waiting.pop()):
                fresh = set(concept.broader) - found
                found |= fresh
                waiting += fresh
        return found

    def descendants(self, uri: str) -> set[str]:
        return reachable(self._children.get(uri, ()), self._children)

    def weight(self, uri: str) -> int:
        """How much the thesaurus says of a concept. Of two duplicates, the weightier is kept."""
        concept = self.concepts.get(uri) or Concept(uri)
        return len(concept.labels) + len(concept.related) + len(self._children.get(uri, ()))

    def untranslated(self, languages: Iterable[str]) -> list[str]:
        """The languages in which every concept has a name, less `languages`."""
        given = set(map(base_language, languages))
        return [] if UNDETERMINED in given else sorted(self._languages - given - {UNDETERMINED})

    def in_line(self, first: str, second: str) -> bool:
        """Whether one concept lies above the other."""
        return first in self.ancestors(second) or second in self.ancestors(first)

    def states_opposition(self, entry: Opposition) -> bool:
        return any(same.origin == "stated" for same in self._oppositions.get(_opposed(entry), ()))

    def states_correspondence(self, entry: Correspondence) -> bool:
        known = self._correspondences.get(_corresponding(entry), ())
        return any(same.origin == "stated" and same.weight for same in known)

    def mint_uri(self, term: Term) -> str:
        """A URI in the namespace of most concepts, which depends on the term alone."""
        digest = hashlib.sha256(f"{term.key}@{term.language}".encode()).hexdigest()
        return f"{self._namespace}new-{digest[:10]}"

    def add(self, concept: Concept) -> None:
        """A concept that has no links yet."""
        self.concepts[concept.uri] = concept
        for label in concept.labels:
            self._named[term_key(label.text)].add(concept.uri)

    def add_label(self, concept: Concept, label: Label) -> None:
        concept.labels.append(label)
        self._named[term_key(label.text)].add(concept.uri)

    def drop_parent(self, concept: Concept, parent: str) -> None:
        concept.broader = [uri for uri in concept.broader if uri != parent]
        self._children[parent].discard(concept.uri)

    def oppose(self, entry: Opposition) -> None:
        self._oppositions[_opposed(entry)] = [entry]

    def correspond(self, entry: Correspondence) -> None:
        self._correspondences[_corresponding(entry)] = [entry]

    def relate(self, first: Concept, second: Concept) -> None:
        if not are_related(first, second):
            for concept, other in ((first, second), (second, first)):
                concept.related.append(other.uri)
                self._relatives[other.uri].add(concept.uri)

    def hang(self, concept: Concept, parent: str) -> None:
        """Add a parent, and drop the links that the new line of descent makes faulty."""
        if parent in self.ancestors(concept.uri):
            return
        above = self.ancestors(parent) | {parent}
        below = self.descendants(concept.uri) | {concept.uri}
        for lower in (self.concepts[uri] for uri in below):
            for shortcut in above.intersection(lower.broader):
                self.drop_parent(lower, shortcut)
            lower.related = [uri for uri in lower.related if uri not in above]
        for upper in (self.concepts[uri] for uri in above if uri in self.concepts):
            upper.related = [uri for uri in upper.related if uri not in below]
        concept.broader.append(parent)
        self._children[parent].add(concept.uri)

    def merge(self, retired: Concept, kept: Concept) -> None:
        """Deprecate a concept in favour of another, which takes its labels and links."""
        self._merge_hierarchy(retired, kept)
        self._merge_related(retired, kept)
        self._merge_oppositions(retired.uri, kept.uri)
        for label in retired.labels:
            if not any(bearer is kept for bearer in self.named(label.text, label.language)):
                kind = "alternative" if label.kind == "preferred" else label.kind
                self.add_label(kept, label._replace(kind=kind))
        retired.labels = [label for label in retired.labels if label.kind == "preferred"]
        retired.deprecated, retired.replaced_by = True, [kept.uri]

    def _merge_related(self, retired: Concept, kept: Concept) -> None:
        uris = sorted(self._relatives[retired.uri].union(retired.related))
        others = (self.concepts[uri] for uri in uris if uri in self.concepts)
        relatives = [other for other in others if are_related(other, retired)]
        retired.related = []
        for other in relatives:
            other.related = [uri for uri in other.related if uri != retired.uri]
            if other.uri not in (kept.uri, retired.uri) and not self.in_line(other.uri, kept.uri):
                self.relate(kept, other)

    def _merge_oppositions(self, retired: str, kept: str) -> None:
        for key in [key for key in self._oppositions if retired in key]:
            for entry in self._oppositions.pop(key):
                a, b = (kept if end == retired else end for end in (entry.a, entry.b))
                moved = entry._replace(a=a, b=b)
                same = self._oppositions.setdefault(_opposed(moved), [])
                if a != b and moved not in same:
                    same.append(moved)

    def _merge_hierarchy(self, retired: Concept, kept: Concept) -> None:
        parents, children = sorted(retired.broader), self.children(retired.uri)
        for parent in parents:
            self.drop_parent(retired, parent)
        for child in children:
            self.drop_parent(child, retired.uri)

        def hang_unless_cyclic(lower: Concept, upper: str) -> bool:
            cyclic = lower.uri == upper or lower.uri in self.ancestors(upper)
            if not cyclic and retired.uri not in (lower.uri, upper):
                self.hang(lower, upper)
            return not cyclic

        for child in children:
            # A child on the way down to the kept concept moves up instead.
            if not hang_unless_cyclic(child, kept.uri):
                for parent in parents:
                    hang_unless_cyclic(child, parent)
        for parent in parents:
            hang_unless_cyclic(kept, parent)

    @cached_property
    def _named(self) -> dict[str, set[str]]:
        """By key, the concepts that bear a label or once did."""
        return self._index(lambda concept: [term_key(label.text) for label in concept.labels])

    @cached_property
    def _children(self) -> dict[str, set[str]]:
        return self._index(lambda concept: concept.broader)

    @cached_property
    def _relatives(self) -> dict[str, set[str]]:
        """By URI, the concepts that name it as related or once did."""
        return self._index(lambda concept: concept.related)

    def _index(self, keys: Callable[[Concept], Iterable[str]]) -> dict[str, set[str]]:
        index = defaultdict(set)
        for uri, concept in self.concepts.items():
            for key in keys(concept):
                index[key].add(uri)
        return index

    @cached_property
    def _languages(self) -> set[str]:
        each = [preferred_languages(c) for c in self.original.concepts if not c.deprecated]
        return set.intersection(*each) if each else set()

    @cached_property
    def _namespace(self) -> str:
        counts = Counter(re.sub(r"[^/#:]*$", "", c.uri) for c in self.original.concepts)
        return min(counts, key=lambda namespace: (-counts[namespace], namespace), default="")


def _copied(concept: Concept) -> Concept:
    return replace(
        concept, labels=[*concept.labels], broader=[*concept.broader], related=[*concept.related]
    )


def _opposed(entry: Opposition) -> tuple[str, ...]:
    return *sorted((entry.a, entry.b)), entry.context


def _corresponding(entry: Correspondence) -> tuple[str, ...]:
    return entry.speciality, entry.general
