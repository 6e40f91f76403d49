"""What every thesaurus goes through once it is read: cleaning, sorting, headings and limits."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

from loaders import limits
from loaders.errors import InputError, listed
from loaders.labels import is_node_label, without_code
from loaders.languages import language_tag
from loaders.limits import tidy_text
from loaders.records import UNDETERMINED, Concept, Label, Note, Thesaurus, clean_text

_CLASS_NUMBER = re.compile(r"(?:[A-Z]{0,2}\.?\d+(?:\.\d+)*)\.? (?=[^\W\d])")


def tidy(thesaurus: Thesaurus, place: str, language: str | None) -> Thesaurus:
    """Put a thesaurus in the one form that does not depend on its file's order or spacing."""
    tag = _tagger(language)
    concepts = {concept.uri: concept for concept in thesaurus.concepts}
    for concept in thesaurus.concepts:
        for uri in set(concept.related):
            if uri in concepts and uri != concept.uri:
                concepts[uri].related.append(concept.uri)
    for concept in thesaurus.concepts:
        _tidy_texts(concept, tag, place)
        for links in (concept.broader, concept.related, concept.schemes, concept.replaced_by):
            if len(links) > 1:
                links[:] = sorted(set(links))
    thesaurus.title = clean_text(thesaurus.title)
    thesaurus.concepts = [concepts[uri] for uri in sorted(concepts)]
    thesaurus.oppositions = sorted(
        {o._replace(a=min(o.a, o.b), b=max(o.a, o.b)) for o in thesaurus.oppositions if o.a != o.b}
    )
    thesaurus.correspondences = sorted(set(thesaurus.correspondences))
    _mark_headings(concepts, _top_down(concepts, place))
    parents = {uri for concept in thesaurus.concepts for uri in concept.broader}
    if outside := parents - concepts.keys():
        thesaurus.notices.append(
            f"Parents that the file does not describe are kept as references: {listed(outside)}."
        )
    if not concepts:
        thesaurus.notices.append(f"{place} describes no concepts.")
    return thesaurus


def tag_texts(thesaurus: Thesaurus, language: str) -> None:
    """Give a tidy thesaurus's untagged texts a language."""
    tag = _tagger(language)
    for concept in thesaurus.concepts:
        _tidy_texts(concept, tag, thesaurus.name)


def _tagger(language: str | None) -> Callable[[str], str]:
    return cache(lambda own: language_tag(language if own in ("", UNDETERMINED) else own))


def _tidy_texts(concept: Concept, tag: Callable[[str], str], place: str) -> None:
    labels = {
        Label(text, tag(language), kind)
        for written, language, kind in concept.labels
        if (text := tidy_text(written, limits.LABEL_CHARACTERS, place))
    }
    if retired := [label for label in labels if label.kind == "retired"]:
        current = {(text, language) for text, language, kind in labels if kind != "retired"}
        labels -= {label for label in retired if (label.text, label.language) in current}
    concept.labels = sorted(labels, key=lambda label: (label.kind != "preferred", label))
    if concept.notes:
        concept.notes = sorted(
            {
                Note(text, tag(language), kind)
                for written, language, kind in concept.notes
                if (text := tidy_text(written, limits.NOTE_CHARACTERS, place))
            }
        )
    if concept.notation:
        concept.notation = tidy_text(concept.notation, limits.LABEL_CHARACTERS, place)
    if len(concept.uri) > limits.URI_CHARACTERS:
        raise limits.too_long(concept.uri, limits.URI_CHARACTERS, place)


def _top_down(concepts: dict[str, Concept], place: str) -> list[Concept]:
    """The concepts, each after its parents, but for those in or below a cycle."""
    children = defaultdict(list)
    waiting: Counter[str] = Counter()
    for concept in concepts.values():
        for parent in concept.broader:
            if parent in concepts:
                children[parent].append(concept.uri)
                waiting[concept.uri] += 1
    ordered: list[Concept] = []
    level = [uri for uri in concepts if uri not in waiting]
    for _ in range(limits.HIERARCHY_LEVELS):
        if not level:
            break
        ordered += (concepts[uri] for uri in level)
        below = []
        for child in (child for uri in level for child in children.get(uri, ())):
            waiting[child] -= 1
            if not waiting[child]:
                below.append(child)
        level = below
    if level:
        raise InputError(
            f"{place}: the hierarchy is past the limit of {limits.HIERARCHY_LEVELS:,} levels."
        )
    return ordered


def _mark_headings(concepts: dict[str, Concept], top_down: list[Concept]) -> None:
    """Mark guide terms, and the numbered categories of a classification laid over the subjects.

    Such a category shows its class number in its label and has only its like above it. Where most
    concepts are numbered, the classification is the vocabulary, and its classes are the subjects.
    """
    parents = {uri for concept in concepts.values() for uri in concept.broader}
    numbered: set[str] = set()
    for concept in top_down:
        if all(uri in numbered or uri not in concepts for uri in concept.broader):
            names = [label.text for label in concept.labels if label.kind == "preferred"]
            if any(
                without_code(name, concept.notation) != name
                or (concept.uri in parents and _CLASS_NUMBER.match(name))
                for name in names
            ):
                numbered.add(concept.uri)
    subjects = [concept for uri, concept in concepts.items() if uri not in numbered]
    filed = sum(not numbered.isdisjoint(concept.broader) for concept in subjects)
    if not filed or len(subjects) < len(numbered) / 2:
        numbered.clear()
    for uri, concept in concepts.items():
        guide = uri in parents and concept.labels and is_node_label(concept.labels[0].text)
        concept.heading = concept.heading or uri in numbered or bool(guide)
