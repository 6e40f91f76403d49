"""What a report says about one speciality: a summary, and tables of columns for its page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from loaders.checks import Finding
from loaders.records import UNDETERMINED, Concept, Link, Note, Term, Thesaurus, base_language
from termloom.model.general import General
from termloom.model.spaces import GeneralSpace, SpecialitySpace
from termloom.model.speciality import Speciality
from termloom.report.measures import Measures, strongest
from termloom.report.overlay import overlay
from vectors.conceptual.rows import adjacency, row_entries

BEST_LINKS = 8
GENERAL_BARS = 10
SPECIAL_BARS = 6
LONGEST_DEFINITION = 400

Table = dict[str, list[Any]]


class Content:
    """Terms are numbered by language and key; concepts as the speciality numbers them."""

    def __init__(
        self,
        general: General,
        speciality: Speciality,
        thesaurus: Thesaurus,
        links: Sequence[Link],
        findings: Sequence[Finding],
    ) -> None:
        self.general, self.speciality, self.thesaurus = general, speciality, thesaurus
        self.findings = findings
        self.links = sorted(links, key=lambda link: (-link.score, link[:6]))

        own = dict(zip(speciality.terms, speciality.term_texts, strict=True))

        def end(key: str, language: str) -> Term:
            untagged = Term(key, UNDETERMINED)
            return (
                untagged if untagged in own and (key, language) not in own else Term(key, language)
            )

        a = [end(link.a, link.language) for link in self.links]
        b = [end(link.b, link.language) for link in self.links]
        self.terms = sorted({*own, *a, *b}, key=lambda term: (term.language, term.key))
        self.numbers = {term: number for number, term in enumerate(self.terms)}
        self.texts = [own.get(term) or self._general_text(term) for term in self.terms]
        self.a, self.b = ([self.numbers[term] for term in ends] for ends in (a, b))

        described = {concept.uri: concept for concept in thesaurus.concepts}
        rows = {uri: row for row, uri in enumerate(speciality.concept_uris)}
        self.concepts = [described.get(uri) or Concept(uri) for uri in rows]
        self.parents = [[rows[uri] for uri in c.broader if uri in rows] for c in self.concepts]
        self.preferred = [self._preferred_term(concept) for concept in self.concepts]

    def summary(self) -> dict[str, Any]:
        new = [number for number, link in enumerate(self.links) if not link.stated]
        counts = Counter(link.relation for link in self.links)
        findings = Counter((finding.severity, finding.code) for finding in self.findings)
        return {
            "name": self.speciality.name,
            "title": self.thesaurus.title or self.speciality.name,
            "general": self.general.name,
            "figures": {
                "concepts": len(self.concepts),
                "terms": len(self.speciality.terms),
                "synonym links": counts["synonym"],
                "antonym links": counts["antonym"],
                "links that no source stated": len(new),
                "findings of the check": len(self.findings),
            },
            "best": {relation: self._best(new, relation) for relation in ("synonym", "antonym")},
            "coverage": dict(sorted(self.speciality.coverage.items(), key=lambda e: -e[1].terms)),
            "findings": list(findings.items()),
        }

    def data(self) -> dict[str, Any]:
        languages = [term.language for term in self.terms]
        spaces = {
            name: Measures(space, self.texts, languages, self.speciality.language)
            for name, space in (
                ("G", GeneralSpace(self.general)),
                ("GS", SpecialitySpace(self.general, self.speciality)),
            )
        }

        def pairs(a: list[int], b: list[int]) -> Table:
            return {"a": a, "b": b} | {name: space.angles(a, b) for name, space in spaces.items()}

        shown = ("relation", "context", "kind", "reason", "because", "stated", "status")
        links = {field: [getattr(link, field) for link in self.links] for field in shown}
        links["score"] = [round(link.score, 3) for link in self.links]
        siblings = sorted(set(self._siblings()))
        size, vectors = self.speciality.general_size, spaces["GS"].vectors
        edges = [(child, parent) for child, above in enumerate(self.parents) for parent in above]
        return {
            "axes": list(self.general.axis_labels),
            "terms": {
                "text": self.texts,
                "language": languages,
                "concepts": self._named_concepts(),
                "general": strongest(vectors[:, :size], GENERAL_BARS),
                "special": strongest(vectors[:, size:], SPECIAL_BARS),
                **{name: space.distributions() for name, space in spaces.items()},
            },
            "concepts": self._concept_table(),
            "links": links | pairs(self.a, self.b),
            "siblings": pairs([a for a, _ in siblings], [b for _, b in siblings]),
            "map": overlay(self.general, self.speciality, adjacency(edges, len(self.concepts))),
            "findings": [
                {name: getattr(finding, name) for name in ("severity", "code", "message", "remedy")}
                for finding in self.findings
            ],
            "opening": self._opening_term(),
        }

    def _general_text(self, term: Term) -> str:
        row = self.general.key_row(*term)
        return self.general.term_texts[row] if row >= 0 else term.key

    def _preferred_term(self, concept: Concept) -> int | None:
        text = concept.label(self.speciality.language)
        tags = {base_language(label.language) for label in concept.labels if label.text == text}
        tags_in_order = sorted(tags, key=lambda tag: (tag != self.speciality.language, tag))
        return self.numbers.get(Term.of(text, tags_in_order[0])) if tags else None

    def _best(self, numbers: list[int], relation: str) -> list[dict[str, Any]]:
        """The surest links, first those in the thesaurus's language: each term only once, and
        each reason only twice, lest variants of spelling fill the list."""
        best: list[dict[str, Any]] = []
        used: set[int] = set()
        reasons: Counter[str] = Counter()
        for i in sorted(numbers, key=lambda i: self.links[i].language != self.speciality.language):
            link, a, b = self.links[i], self.a[i], self.b[i]
            fresh = used.isdisjoint((a, b)) and reasons[link.reason] < 2
            if link.relation == relation and fresh and len(best) < BEST_LINKS:
                used |= {a, b}
                reasons[link.reason] += 1
                ends = {"a": a, "b": b, "a_text": self.texts[a], "b_text": self.texts[b]}
                best.append(ends | {"score": link.score, "reason": link.reason})
        return best

    def _named_concepts(self) -> list[list[int]]:
        """For each term, first the concepts that prefer it."""
        named: list[list[int]] = [[] for _ in self.terms]
        weights = self.speciality.term_senses @ self.speciality.evokes
        for row, term in enumerate(self.speciality.terms):
            concepts, strengths = row_entries(weights, row)
            ranked = sorted(zip((-strengths).tolist(), concepts.tolist(), strict=True))
            named[self.numbers[term]] = [concept for _, concept in ranked]
        return named

    def _concept_table(self) -> Table:
        labels = dict(zip(self.general.concept_uris, self.general.concept_labels, strict=True))
        correspondences = defaultdict(list)
        for entry in sorted(self.speciality.correspondences, key=lambda entry: -entry.weight):
            shown = labels.get(entry.general, entry.general), entry.weight, entry.origin
            correspondences[entry.speciality].append(shown)
        return {
            "uri": [concept.uri for concept in self.concepts],
            "label": list(self.speciality.concept_labels),
            "definition": [self._definition(concept) for concept in self.concepts],
            "term": self.preferred,
            "broader": self.parents,
            "correspondences": [correspondences[concept.uri] for concept in self.concepts],
        }

    def _definition(self, concept: Concept) -> str:
        def rank(note: Note) -> tuple[bool, bool, str]:
            foreign = base_language(note.language) != self.speciality.language
            return foreign, note.kind != "definition", note.text

        text = min(concept.notes, key=rank).text if concept.notes else ""
        return text if len(text) <= LONGEST_DEFINITION else text[:LONGEST_DEFINITION] + "…"

    def _siblings(self) -> Iterator[tuple[int, int]]:
        """Each child of a concept with the next one: pairs that GS ought to tell apart."""
        children = defaultdict(list)
        for term, parents, heading in zip(
            self.preferred, self.parents, self.speciality.headings, strict=True
        ):
            if term is not None and not heading:
                for parent in parents:
                    children[parent].append(term)
        for terms in children.values():
            yield from ((a, b) for a, b in pairwise(terms) if a != b)

    def _opening_term(self) -> int:
        """A term that shows the page at its best: a concept's name with links of both kinds."""
        degrees: dict[str, Counter[int]] = {"synonym": Counter(), "antonym": Counter()}
        for link, a, b in zip(self.links, self.a, self.b, strict=True):
            degrees[link.relation].update((a, b))
        names = [term for term in self.preferred if term is not None]
        return max(
            names,
            key=lambda term: sorted(min(degree[term], 6) for degree in degrees.values()),
            default=0,
        )
