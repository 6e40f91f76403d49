"""Synonym rules in Solr's format, which Elasticsearch and OpenSearch read too."""

import json
import re
from collections.abc import Iterable, Sequence

from loaders.files.source import decode
from loaders.naming import digest
from loaders.records import clean_text
from loaders.thesaurus.solr import escape
from termloom.decisions.draft import labels_in
from termloom.errors import RequestError
from termloom.export.release import Release
from termloom.export.request import Export
from termloom.export.synonyms.evidence import rule_book
from termloom.export.synonyms.rules import Rule, Withheld


def export(release: Release, as_json: bool) -> Export:
    desk, language = release.desk, release.desk.language
    if not any(labels_in(concept, language) for concept in desk.draft.concepts.values()):
        raise RequestError(f'{desk.space} has no labels in "{language}".')
    loaded = release.stated.thesaurus if desk.source.format == "solr" else None
    links = [x for x in desk.links if x.status == "proposed" and release.is_sure_enough(x)]
    book = rule_book(desk, links, loaded)
    source = decode(loaded.source, loaded.name, keep_line_ends=True) if loaded else ""
    if as_json:
        content = synonyms_set_bytes(source, book.rules)
    else:
        content = solr_bytes(source, book.rules, book.withheld)
    withheld = [entry._asdict() for entry in book.withheld]
    return Export([content], {"language": language, "rules": len(book.rules), "withheld": withheld})


def _line(rule: Rule) -> str:
    terms = ", ".join(map(escape, rule.terms))
    if not rule.narrower:
        return terms
    # "=>" replaces what it matches, so the terms stand on the right too.
    return f"{terms} => {terms}, {', '.join(map(escape, rule.narrower))}"


def solr_bytes(source: str, rules: Iterable[Rule], withheld: Sequence[Withheld]) -> bytes:
    """`source`, a loaded synonym file, as it was; then the rules; then what was withheld."""
    lines = list(map(_line, rules))
    if withheld:
        lines += ["", "# Withheld"]
        lines += [clean_text(f"# {w.term} (beside {w.beside}): {w.reason}") for w in withheld]
    end = "\r\n" if "\r\n" in source else "\n"
    if source and lines and not source.endswith("\n"):
        source += end
    return (source + "".join(line + end for line in lines)).encode()


def synonyms_set_bytes(source: str, rules: Iterable[Rule]) -> bytes:
    """The body for Elasticsearch's PUT /_synonyms/NAME. It has no place for comments."""
    stated = map(str.strip, re.split("[\r\n]", source))
    kept = [line for line in stated if line and not line.startswith("#")]
    lines = dict.fromkeys([*kept, *map(_line, rules)])
    body = {"synonyms_set": [{"id": digest(line), "synonyms": line} for line in lines]}
    return (json.dumps(body, ensure_ascii=False, indent=2) + "\n").encode()
