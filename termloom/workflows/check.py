"""Read a thesaurus and find its faults, with no server."""

import json
from collections import Counter
from typing import Any

from graph.errors import GraphError
from loaders.checks import check
from loaders.checks.findings import RULES, SEVERITIES
from loaders.thesaurus import read_with_statements
from termloom.errors import RequestError


def check_file(
    location: str, language: str | None, only: list[str], ignore: list[str]
) -> dict[str, Any]:
    """What the file holds, its findings from the gravest down, and their number by code."""
    if unknown := {*only, *ignore} - {*RULES, *SEVERITIES}:
        codes = ", ".join(RULES)
        raise RequestError(f"“{min(unknown)}” is no code or severity. The codes are {codes}.")
    thesaurus, statements = read_with_statements(location, language=language)
    antonyms = _wordnet_antonyms(thesaurus.notices) if thesaurus.format == "solr" else []
    findings = [
        finding
        for finding in check(thesaurus, statements, antonyms, language or "en")
        if (not only or finding.code in only or finding.severity in only)
        and not (finding.code in ignore or finding.severity in ignore)
    ]
    return {
        "name": thesaurus.name,
        "format": thesaurus.format,
        "concepts": len(thesaurus.concepts),
        "counts": dict(Counter(finding.code for finding in findings)),
        "findings": [finding._asdict() for finding in findings],
    }


def _wordnet_antonyms(notices: list[str]) -> list[tuple[str, str]]:
    """The opposed words of the starter dictionary, which is read for them once."""
    from graph.server.downloads import cache_folder
    from graph.server.files import replacing

    file = cache_folder() / "wordnet-antonyms.json"
    if not file.exists():
        from loaders.lexicon.wordnet import read_wordnet
        from termloom.building.starter import wordnet_archive

        try:
            relations = read_wordnet(wordnet_archive()).relations
        except GraphError as error:
            notices.append(f"Only negations such as “non-” were sought as opposites. {error}")
            return []
        pairs = {(r.subject_word, r.object_word) for r in relations if r.kind == "antonym"}
        with replacing(file) as draft:
            draft.write_text(json.dumps(sorted(filter(all, pairs))), encoding="utf-8")
    return [(a, b) for a, b in json.loads(file.read_text(encoding="utf-8"))]
