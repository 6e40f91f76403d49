"""Checks on the hierarchy and the other links between concepts."""

from collections.abc import Iterator, Mapping

from loaders.checks.ancestry import Ancestry, cycles
from loaders.checks.findings import Problem
from loaders.grouping import reachable
from loaders.records import Concept

Concepts = Mapping[str, Concept]


def check(concepts: Concepts) -> Iterator[Problem]:
    if not concepts:
        yield Problem("no-concepts")
        return
    ancestry = Ancestry.of(concepts)
    yield from (Problem("cycle", tuple(cycle)) for cycle in ancestry.cycles)
    yield from _redundant_parents(concepts, ancestry)
    yield from _related_links(concepts, ancestry)
    yield from _loose_ends(concepts)
    yield from _replacements(concepts)
    yield from _islands(concepts)


def _redundant_parents(concepts: Concepts, ancestry: Ancestry) -> Iterator[Problem]:
    for uri, concept in concepts.items():
        if len(concept.broader) < 2:
            continue
        parents = [
            parent
            for parent in concept.broader
            if parent in concepts and not ancestry.in_one_cycle(uri, parent)
        ]
        for parent in ancestry.above_another(parents):
            is_filing = concepts[parent].heading and not concept.heading
            yield Problem("redundant-category" if is_filing else "redundant-broader", (uri, parent))


def _related_links(concepts: Concepts, ancestry: Ancestry) -> Iterator[Problem]:
    for uri, concept in concepts.items():
        if not concept.related:
            continue
        parents = {p for p in concept.broader if p in concepts and not concepts[p].heading}
        for other in concept.related:
            if other == uri:
                yield Problem("self-related", (uri,))
            elif other < uri or other not in concepts:
                continue
            elif ancestry.is_above(other, uri) or ancestry.in_one_cycle(uri, other):
                yield Problem("related-clash", (uri, other))
            elif ancestry.is_above(uri, other):
                yield Problem("related-clash", (other, uri))
            elif not parents.isdisjoint(concepts[other].broader):
                yield Problem("related-siblings", (uri, other))


def _loose_ends(concepts: Concepts) -> Iterator[Problem]:
    for uri, concept in concepts.items():
        links = ("broader", concept.broader), ("related", concept.related)
        for kind, targets in (*links, ("replacement", concept.replaced_by)):
            for target in targets:
                if target not in concepts:
                    yield Problem("dangling-link", (uri, target), kind)
                elif concepts[target].deprecated and not concept.deprecated:
                    yield Problem("deprecated-link", (uri, target), kind)


def _replacements(concepts: Concepts) -> Iterator[Problem]:
    deprecated = [concept for concept in concepts.values() if concept.deprecated]
    if final := tuple(concept.uri for concept in deprecated if not concept.replaced_by):
        yield Problem("no-replacement", final)
    onward: dict[str, list[str]] = {new: [] for old in deprecated for new in old.replaced_by}
    onward |= {old.uri: old.replaced_by for old in deprecated}
    yield from (Problem("replacement-cycle", tuple(cycle)) for cycle in cycles(onward))


def _islands(concepts: Concepts) -> Iterator[Problem]:
    """Concepts in use that no link joins to the others, alone or in groups."""
    current = {uri: concept for uri, concept in concepts.items() if not concept.deprecated}
    if not any(concept.broader or concept.related for concept in current.values()):
        yield Problem("no-hierarchy")
        return
    linked = {uri: [o for o in concept.related if o in current] for uri, concept in current.items()}
    for uri, concept in current.items():
        for parent in concept.broader:
            if parent in current:
                linked[uri].append(parent)
                linked[parent].append(uri)
    groups = []
    placed: set[str] = set()
    for uri in current:
        if uri not in placed:
            groups.append(sorted(reachable([uri], linked)))
            placed.update(groups[-1])
    groups.sort(key=len, reverse=True)
    for rank, group in enumerate(groups):
        first = current[group[0]]
        if len(group) == 1 and not first.broader and not first.related:
            yield Problem("orphan", (first.uri,))
        elif len(group) > 1 and rank > 0:
            yield Problem("disconnected-group", tuple(group))
