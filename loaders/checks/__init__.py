"""The faults of a thesaurus, each with a stable code, the concepts involved and a remedy."""

from collections.abc import Collection

from loaders.checks import labels, opposites, statements, structure
from loaders.checks.findings import RULES, SEVERITIES, Finding, Problem
from loaders.files.rdf import Statements
from loaders.records import Thesaurus

__all__ = ["Finding", "check"]


def check(
    thesaurus: Thesaurus,
    source: Statements | None = None,
    antonyms: Collection[tuple[str, str]] = (),
    language: str = "en",
) -> list[Finding]:
    """Every finding, the gravest first.

    With the `source` of an RDF thesaurus, what reading repairs or leaves out is checked too.
    `antonyms` are the word pairs that no synonym rule should join. Labels are in `language`.
    """
    concepts = {concept.uri: concept for concept in thesaurus.concepts}
    problems = [
        *structure.check(concepts),
        *labels.check(concepts),
        *(statements.check(source, concepts) if source else ()),
        *(opposites.check(thesaurus, antonyms) if thesaurus.format == "solr" else ()),
        *(Problem("reading", (), notice) for notice in thesaurus.notices),
    ]
    involved = {uri for problem in problems for uri in problem.concepts}
    names = {uri: concepts[uri].label(language) if uri in concepts else uri for uri in involved}
    order = {
        code: (SEVERITIES.index(rule.severity), i) for i, (code, rule) in enumerate(RULES.items())
    }
    problems = sorted(set(problems), key=lambda problem: (order[problem.code], problem))
    return [Finding.of(problem, names) for problem in problems]
