"""The report's first page, which is plain HTML: its figures and its best links."""

from collections import Counter
from typing import Any

from termloom.report.content import Content

_BEST_LINKS = 8
_PER_REASON = 2


def summary(content: Content) -> dict[str, Any]:
    speciality = content.speciality
    relations = Counter(link.relation for link in content.links)
    findings = Counter((finding.severity, finding.code) for finding in content.findings)
    return {
        "name": speciality.name,
        "title": content.thesaurus.title or speciality.name,
        "general": content.general.name,
        "figures": {
            "concepts": len(content.concepts),
            "terms": len(speciality.terms),
            "synonym links": relations["synonym"],
            "antonym links": relations["antonym"],
            "links that no source stated": sum(not link.stated for link in content.links),
            "findings of the check": len(content.findings),
        },
        "best": {relation: _best(content, relation) for relation in ("synonym", "antonym")},
        "coverage": dict(sorted(speciality.coverage.items(), key=lambda item: -item[1].terms)),
        "findings": list(findings.items()),
    }


def _best(content: Content, relation: str) -> list[dict[str, Any]]:
    """The surest links that no source stated, first those in the thesaurus's language.

    A term is shown once and a reason twice, lest variants of spelling fill the list.
    """
    best: list[dict[str, Any]] = []
    shown: set[int] = set()
    reasons: Counter[str] = Counter()
    texts, language = content.terms.texts, content.speciality.language
    linked = zip(content.links, content.link_ends, strict=True)
    for link, (a, b) in sorted(linked, key=lambda pair: pair[0].language != language):
        is_fresh = shown.isdisjoint((a, b)) and reasons[link.reason] < _PER_REASON
        if link.relation == relation and not link.stated and is_fresh:
            shown |= {a, b}
            reasons[link.reason] += 1
            ends = {"a": a, "b": b, "a_text": texts[a], "b_text": texts[b]}
            best.append(ends | {"score": link.score, "reason": link.reason})
    return best[:_BEST_LINKS]
