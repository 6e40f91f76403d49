"""Synonym rules in Solr's format, which Elasticsearch and OpenSearch read too."""

import json
import re
from collections.abc import Iterable, Sequence

from loaders.naming import digest
from loaders.records import clean_text
from loaders.thesaurus.solr import escape
from termloom.export.synonyms import Rule, Withheld


def rule_line(rule: Rule) -> str:
    terms = ", ".join(map(escape, rule.terms))
    # "=>" replaces what it matches, so the terms stand on the right too.
    return (
        f"{terms} => {', '.join([terms, *map(escape, rule.narrower)])}" if rule.narrower else terms
    )


def solr_bytes(source: str, rules: Iterable[Rule], withheld: Sequence[Withheld]) -> bytes:
    """`source`, a loaded synonym file, as it was; then the rules; then what was withheld."""
    lines = list(map(rule_line, rules))
    if withheld:
        lines += ["", "# Withheld"]
        lines += [clean_text(f"# {w.term} (beside {w.beside}): {w.reason}") for w in withheld]
    end = "\r\n" if "\r\n" in source else "\n"
    if source and lines and not source.endswith("\n"):
        source += end
    return (source + "".join(line + end for line in lines)).encode()


def synonyms_set_bytes(source: str, rules: Iterable[Rule]) -> bytes:
    """The body for Elasticsearch's PUT /_synonyms/NAME. It has no place for comments."""
    kept = [
        line
        for line in re.split("[\r\n]", source)
        if line.strip() and not line.lstrip().startswith("#")
    ]
    lines = dict.fromkeys([*(line.strip() for line in kept), *map(rule_line, rules)])
    body = {"synonyms_set": [{"id": digest(line), "synonyms": line} for line in lines]}
    return (json.dumps(body, ensure_ascii=False, indent=2) + "\n").encode()
