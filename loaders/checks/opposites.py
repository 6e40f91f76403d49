"""Opposites that a synonym rule treats as the same."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from loaders.checks.findings import Problem
from loaders.files.source import decode
from loaders.records import Thesaurus
from loaders.thesaurus.solr import parse_rules, rule_uris

Words = tuple[str, ...]

# These negate nearly any word. "In" and "dis" do not (inflammable), so they are the dictionary's.
_NEGATORS = ("non", "not", "no", "anti", "un")
_PREFIXED = re.compile(r"(?:non|anti|un(?!i[^mn]|der|til|less|ravel|loos|thaw))(\w{3,})")


def check(thesaurus: Thesaurus, antonyms: Collection[tuple[str, str]]) -> Iterator[Problem]:
    opposites: dict[Words, set[Words]] = defaultdict(set)
    for one, other in antonyms:
        for a, b in zip(_inflected(one), _inflected(other), strict=True):
            opposites[a].add(b)
            opposites[b].add(a)
    rules = parse_rules(decode(thesaurus.source, thesaurus.name), thesaurus.name)
    uris = rule_uris(rules, thesaurus.name)
    for rule in rules:
        written = {_words(term): term for term in (*rule.terms, *rule.targets)}
        for words, term in written.items():
            for opposed in written.keys() & set(_opposed(words, opposites)):
                first, second = sorted((term, written[opposed]))
                detail = f"Line {rule.line}: “{first}” and “{second}”"
                yield Problem("opposites-in-rule", (uris[rule.line],), detail)


def _words(term: str) -> Words:
    return tuple(re.findall(r"\w+", term.lower()))


def _inflected(term: str) -> list[Words]:
    stem = term.removesuffix("e")
    forms = (term, f"{term}s", f"{term}es", f"{stem}ing", f"{stem}ed", f"{stem}er")
    return [_words(form) for form in forms]


def _opposed(words: Words, opposites: dict[Words, set[Words]]) -> Iterator[Words]:
    """The phrases that differ from `words` by one opposite or one negation."""
    yield from opposites.get(words, ())
    for i, word in enumerate(words):
        replacements = set(opposites.get((word,), ()))
        if word in _NEGATORS and i + 1 < len(words):
            replacements.add(())
        if prefixed := _PREFIXED.fullmatch(word):
            replacements.add((prefixed[1],))
        if word.endswith("less"):
            replacements.add((word.removesuffix("less") + "ful",))
        yield from (words[:i] + other + words[i + 1 :] for other in replacements)
