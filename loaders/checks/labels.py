"""Checks on labels, notations, notes and their languages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from loaders.checks.findings import Problem
from loaders.records import UNDETERMINED, Concept, base_language, term_key

_LANGUAGE_TAG = re.compile(r"(?:[a-z]{2,3}|x)(?:-[A-Za-z0-9]{1,8})*")
# The replacement character, or UTF-8 that was once read as Windows-1252.
_DAMAGED = re.compile("[\ufffd\x80-\x9f]|Ã[\xa1-\xbf]|â€")


def check(concepts: Mapping[str, Concept]) -> Iterator[Problem]:
    current = [concept for concept in concepts.values() if not concept.deprecated]
    for concept in current:
        yield from _own_labels(concept)
    yield from _shared_labels(current)
    yield from _shared_notations(current)
    yield from _language_tags(current)
    yield from _language_gaps(current)
    if undocumented := tuple(c.uri for c in current if not c.notes and not c.heading):
        yield Problem("undocumented", undocumented)


def _shown(text: str, language: str) -> str:
    return f"“{text}”" if language == UNDETERMINED else f"“{text}” ({language})"


def _own_labels(concept: Concept) -> Iterator[Problem]:
    uri = (concept.uri,)
    preferred = defaultdict(list)
    seen = set()
    for text, language, kind in concept.labels:
        if kind == "preferred":
            preferred[language].append(text)
        if (text, language) in seen:
            yield Problem("label-overlap", uri, _shown(text, language))
        seen.add((text, language))
        if not text.isascii() and _DAMAGED.search(text):
            yield Problem("unprintable-label", uri, repr(text))
    if not preferred:
        yield Problem("missing-label", uri)
    for language, texts in preferred.items():
        if len(texts) > 1:
            shown = ", ".join(_shown(text, language) for text in texts)
            yield Problem("several-preferred-labels", uri, shown)


def _shared_labels(concepts: list[Concept]) -> Iterator[Problem]:
    alike = Counter(label.text.lower() for concept in concepts for label in concept.labels)
    owners = defaultdict(list)
    for concept in concepts:
        for label in concept.labels:
            if alike[label.text.lower()] > 1 and label.kind != "retired":
                owners[term_key(label.text), label.language].append((concept.uri, label))
    for uses in owners.values():
        if len(uses) == 1:
            continue
        everyone = tuple(dict.fromkeys(uri for uri, _ in uses))
        named = tuple(dict.fromkeys(uri for uri, label in uses if label.kind == "preferred"))
        _, first = uses[0]
        shown = _shown(first.text, first.language)
        if len(named) > 1:
            yield Problem("duplicate-label", named, shown)
        if len(everyone) > max(1, len(named)):
            yield Problem("shared-label", everyone, shown)


def _shared_notations(concepts: list[Concept]) -> Iterator[Problem]:
    owners = defaultdict(list)
    for concept in concepts:
        if concept.notation:
            for scheme in concept.schemes or [""]:
                owners[concept.notation, scheme].append(concept.uri)
    for (notation, _), uris in owners.items():
        if len(uris) > 1:
            yield Problem("duplicate-notation", tuple(uris), notation)


def _language_tags(concepts: list[Concept]) -> Iterator[Problem]:
    users = defaultdict(list)
    for concept in concepts:
        for tag in {language for _, language, _ in (*concept.labels, *concept.notes)}:
            users[tag].append(concept.uri)
    for tag, uris in users.items():
        if tag == UNDETERMINED:
            yield Problem("missing-language-tag", tuple(uris))
        elif not _LANGUAGE_TAG.fullmatch(tag):
            yield Problem("invalid-language-tag", tuple(uris), tag)


def _language_gaps(concepts: list[Concept]) -> Iterator[Problem]:
    """One finding a language. An untagged label serves in every language."""
    tagged = defaultdict(set)
    for concept in concepts:
        for label in concept.labels:
            if label.kind == "preferred":
                tagged[label.language].add(concept.uri)
    covered: dict[str, set[str]] = defaultdict(set)
    for tag, uris in tagged.items():
        covered[base_language(tag)] |= uris
    expected = set().union(*covered.values()) - covered.pop(UNDETERMINED, set())
    gaps = {language: expected - uris for language, uris in covered.items()}
    for language, missing in gaps.items():
        if missing:
            yield Problem("language-gap", tuple(sorted(missing)), language)
    if gaps and all(gaps.values()):
        yield Problem("no-common-language")
