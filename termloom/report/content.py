"""What a report holds about one speciality, as tables of columns for its page's script."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from loaders.checks import Finding
from loaders.records import UNDETERMINED, Concept, Link, Note, Term, Thesaurus, base_language
from termloom.model.general import General
from termloom.model.speciality import Speciality
from termloom.report.measures import Measures, Terms, strongest
from termloom.report.overlay import overlay
from vectors.conceptual.rows import adjacency, strongest_columns

_GENERAL_BARS = 10
_SPECIAL_BARS = 6
_LONGEST_DEFINITION = 400
_ENOUGH_LINKS = 6  # of each relation, for the term that the page opens on
_LINK_FIELDS = ("relation", "context", "kind", "reason", "because", "stated", "status")
_FINDING_FIELDS = ("severity", "code", "message", "remedy")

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
        self.links = sorted(links, key=lambda link: -link.score)

        self._own_texts = dict(zip(speciality.terms, speciality.term_texts, strict=True))
        ends = [(self._end(link, link.a), self._end(link, link.b)) for link in self.links]
        guests = {term for pair in ends for term in pair} - self._own_texts.keys()
        terms = sorted([*self._own_texts, *guests], key=lambda term: (term.language, term.key))
        self.terms = Terms(terms, list(map(self._text, terms)), speciality.language)
        self._numbers = {term: number for number, term in enumerate(terms)}
        self.link_ends = [(self._numbers[a], self._numbers[b]) for a, b in ends]

        described = {concept.uri: concept for concept in thesaurus.concepts}
        rows = {uri: row for row, uri in enumerate(speciality.concept_uris)}
        self.concepts = [described.get(uri) or Concept(uri) for uri in rows]
        self._parents = [[rows[uri] for uri in c.broader if uri in rows] for c in self.concepts]
        self._preferred = list(map(self._preferred_term, self.concepts))

    def tables(self) -> dict[str, Any]:
        spaces = {
            "G": Measures.in_general(self.general, self.terms),
            "GS": Measures.in_speciality(self.general, self.speciality, self.terms),
        }
        terms, distributions = self._term_table(spaces["GS"]), {}
        for name, measures in spaces.items():
            distributions[name], terms[name] = measures.distributions()
        links = {field: [getattr(link, field) for link in self.links] for field in _LINK_FIELDS}
        links["score"] = [round(link.score, 3) for link in self.links]
        edges = [(child, parent) for child, above in enumerate(self._parents) for parent in above]
        return {
            "axes": list(self.general.axis_labels),
            "terms": terms,
            "distributions": distributions,
            "concepts": self._concept_table(),
            "links": links | _pair_table(self.link_ends, spaces),
            "siblings": _pair_table(sorted(set(self._siblings())), spaces),
            "map": overlay(self.general, self.speciality, adjacency(edges, len(self.concepts))),
            "findings": {
                field: [getattr(finding, field) for finding in self.findings]
                for field in _FINDING_FIELDS
            },
            "opening": self._opening_term(),
        }

    def _end(self, link: Link, key: str) -> Term:
        """A link has the language that an untagged label was read in; the term has none."""
        tagged, untagged = Term(key, link.language), Term(key, UNDETERMINED)
        return untagged if untagged in self._own_texts and tagged not in self._own_texts else tagged

    def _text(self, term: Term) -> str:
        if text := self._own_texts.get(term):
            return text
        row = self.general.key_row(term.key, term.language)
        return self.general.term_texts[row] if row >= 0 else term.key

    def _preferred_term(self, concept: Concept) -> int | None:
        language = self.speciality.language
        text = concept.label(language)
        tags = {base_language(label.language) for label in concept.labels if label.text == text}
        if not tags:
            return None
        return self._numbers.get(Term.of(text, language if language in tags else min(tags)))

    def _term_table(self, measures: Measures) -> Table:
        speciality, size = self.speciality, self.speciality.general_size
        # A concept weighs more for its preferred label than for its others.
        concepts = strongest_columns(speciality.term_senses @ speciality.evokes, len(self.concepts))
        named = dict(zip(self._own_texts, concepts, strict=True))
        return {
            "text": list(self.terms.texts),
            "language": [term.language for term in self.terms.identities],
            "concepts": [named.get(term, []) for term in self.terms.identities],
            "general": strongest(measures.vectors[:, :size], _GENERAL_BARS),
            "special": strongest(measures.vectors[:, size:], _SPECIAL_BARS),
        }

    def _concept_table(self) -> Table:
        labels = dict(zip(self.general.concept_uris, self.general.concept_labels, strict=True))
        correspondences = defaultdict(list)
        for entry in sorted(self.speciality.correspondences, key=lambda entry: -entry.weight):
            shown = labels.get(entry.general, entry.general), entry.weight, entry.origin
            correspondences[entry.speciality].append(shown)
        return {
            "uri": [concept.uri for concept in self.concepts],
            "label": list(self.speciality.concept_labels),
            "definition": list(map(self._definition, self.concepts)),
            "term": self._preferred,
            "broader": self._parents,
            "correspondences": [correspondences[concept.uri] for concept in self.concepts],
        }

    def _definition(self, concept: Concept) -> str:
        def rank(note: Note) -> tuple[bool, bool, str]:
            foreign = base_language(note.language) != self.speciality.language
            return foreign, note.kind != "definition", note.text

        text = min(concept.notes, key=rank).text if concept.notes else ""
        return text if len(text) <= _LONGEST_DEFINITION else text[:_LONGEST_DEFINITION] + "…"

    def _siblings(self) -> Iterator[tuple[int, int]]:
        """Each child of a concept with the next one: pairs that GS ought to tell apart."""
        children = defaultdict(list)
        for term, parents, heading in zip(
            self._preferred, self._parents, self.speciality.headings, strict=True
        ):
            if term is not None and not heading:
                for parent in parents:
                    children[parent].append(term)
        for terms in children.values():
            yield from ((a, b) for a, b in pairwise(terms) if a != b)

    def _opening_term(self) -> int:
        """A term that shows the page at its best: a concept's name with links of both kinds."""
        degrees: dict[str, Counter[int]] = {"synonym": Counter(), "antonym": Counter()}
        for link, ends in zip(self.links, self.link_ends, strict=True):
            degrees[link.relation].update(ends)

        def merit(term: int) -> list[int]:
            return sorted(min(degree[term], _ENOUGH_LINKS) for degree in degrees.values())

        return max((term for term in self._preferred if term is not None), key=merit, default=0)


def _pair_table(pairs: Sequence[tuple[int, int]], spaces: dict[str, Measures]) -> Table:
    first, second = [a for a, _ in pairs], [b for _, b in pairs]
    angles = {name: measures.angles(first, second) for name, measures in spaces.items()}
    return {"a": first, "b": second, **angles}
