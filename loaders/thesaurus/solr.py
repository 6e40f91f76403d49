"""Solr and Elasticsearch synonym files."""

import re
from collections import Counter
from typing import NamedTuple

from loaders.errors import InputError
from loaders.naming import concept_uri, digest
from loaders.records import Concept, Label, LabelKind, Thesaurus, clean_text, term_key

_TOKEN = re.compile(r"\\.?|=>|[^\\,=]+|[,=]")
_FROM_A_SHEET = re.compile(r'^"|;|[^\s,>] *\t\s*[^\s,=]')


class Rule(NamedTuple):
    """A line of the file. A comment or a blank line has no terms."""

    line: int
    text: str
    terms: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()  # right of "=>"; none if the terms are equivalent


def parse_rules(text: str, place: str) -> list[Rule]:
    """Every line, with its escapes undone.

    >>> parse_rules(r"acids\\, fatty, FA => fatty acids", "synonyms.txt")[0][2:]
    (('acids, fatty', 'FA'), ('fatty acids',))
    """
    rules = []
    for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
        sides = [[""]]
        for token in [] if line.lstrip().startswith(("#", "```")) else _TOKEN.findall(line):
            if token == "=>":
                sides.append([""])
            elif token == ",":
                sides[-1].append("")
            else:
                sides[-1][-1] += token.removeprefix("\\")
        terms = [tuple(filter(None, map(clean_text, side))) for side in sides]
        if len(terms) > 2 or (len(terms) == 2 and not all(terms)):
            raise InputError(f"{place}, line {number}: a rule has one “=>”, with terms each side.")
        rules.append(Rule(number, line, *terms))
    return rules


def escape(term: str) -> str:
    """A term as a rule must write it for Solr to read it back."""
    return re.sub(r"[\\,]|=(?=>)|^#", r"\\\g<0>", term)


def rule_uris(rules: list[Rule], name: str) -> dict[int, str]:
    """The concept of each rule, by its line. Rules that start alike may be about other senses."""
    meanings = {
        rule.line: tuple(map(term_key, rule.targets or rule.terms)) for rule in rules if rule.terms
    }
    heads = Counter(meaning[0] for meaning in set(meanings.values()))
    return {
        line: concept_uri(name, keys[0] if heads[keys[0]] == 1 else f"{keys[0]} {digest(keys)}")
        for line, keys in meanings.items()
    }


def parse_solr(text: str, place: str, name: str) -> Thesaurus:
    """One concept a rule. What a one-way rule rewrites becomes hidden labels."""
    rules = parse_rules(text, place)
    uris = rule_uris(rules, name)
    concepts = {uri: Concept(uri) for uri in uris.values()}
    for rule in rules:
        if not rule.terms:
            continue
        first, *others = rule.targets or rule.terms
        kinds: dict[str, LabelKind] = dict.fromkeys(rule.terms, "hidden")
        kinds.update(dict.fromkeys(others, "alternative"))
        kinds[first] = "preferred"
        concepts[uris[rule.line]].labels += (Label(text, kind=kind) for text, kind in kinds.items())
    thesaurus = Thesaurus(name, concepts=list(concepts.values()))
    if saved := [rule.line for rule in rules if rule.terms and _FROM_A_SHEET.search(rule.text)]:
        thesaurus.notices.append(
            f"{place}, line {saved[0]}: in a rule only commas part terms, so quotation marks, "
            f"semicolons and tabs were read as part of a term (lines like it: {len(saved):,})."
        )
    return thesaurus
