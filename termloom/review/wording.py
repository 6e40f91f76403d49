"""Proposals in an editor's words."""

from collections.abc import Callable
from typing import Any, NamedTuple

from graph.decisions import RELATIONS, Decision, Proposal, Suggestion
from loaders.records import GENERAL_SPACE, Concept
from termloom.decisions.draft import Draft, labels_in

_MAPPING_KINDS = ("exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch")
_PARENTS_SHOWN = 3
_LABELS_SHOWN = 5


class Change(NamedTuple):
    relation: str
    kind: str
    sentence: str


# By what an editor calls them. A relation's plainest change comes first.
CHANGES = {
    "label": Change("label", "", "{a} is another name of {b}"),
    "narrower label": Change("label", "narrower", "{a} is a narrower term to file under {b}"),
    "hidden label": Change("label", "hidden", "{a} is a hidden label of {b}"),
    "concept": Change("concept", "", "{a} is a new concept under {b}"),
    "contrary": Change("contrary", "", "{a} is a term for the opposite of {b}"),
    "synonym": Change("synonym", "", "{a} and {b} are synonyms"),
    "antonym": Change("antonym", "", "{a} and {b} are antonyms"),
    "duplicate": Change("duplicate", "", "{a} duplicates {b} and is merged into it"),
    "opposite": Change("opposite", "", "{a} and {b} are opposites"),
    "related": Change("related", "", "{a} and {b} are related"),
    "broader": Change("broader", "", "{a} belongs under {b}"),
    "correspondence": Change("correspondence", "", "{a} falls under the general concept {b}"),
    **{kind: Change("mapping", kind, f"{{a}} has the {kind} {{b}}") for kind in _MAPPING_KINDS},
}


def change_name(proposal: Proposal) -> str:
    names = [name for name, change in CHANGES.items() if change.relation == proposal.relation]
    return next((name for name in names if CHANGES[name].kind == proposal.kind), names[0])


def target_space(proposal: Proposal) -> str:
    if proposal.relation == "correspondence":
        return GENERAL_SPACE
    return proposal.other or proposal.space


class Wording:
    """Turns URIs into labels, by default those of `language`. `thesaurus` gives a space's."""

    def __init__(self, thesaurus: Callable[[str], Draft], language: str) -> None:
        self._thesaurus = thesaurus
        self._language = language

    def subject(self, proposal: Proposal) -> str:
        if RELATIONS[proposal.relation].a_is_term:
            return proposal.a
        return self._label(proposal.space, proposal.a, proposal.language)

    def target(self, proposal: Proposal) -> str:
        if RELATIONS[proposal.relation].b_is_term:
            return proposal.b
        return self._label(target_space(proposal), proposal.b, proposal.language)

    def alternatives(self, suggestion: Suggestion) -> list[str]:
        return [self.target(suggestion.proposal._replace(b=b)) for b in suggestion.alternatives]

    def sentence(self, proposal: Proposal) -> str:
        a, b = f'"{self.subject(proposal)}"', f'"{self.target(proposal)}"'
        if a == b and not RELATIONS[proposal.relation].a_is_term and not proposal.other:
            a, b = f"{a} <{proposal.a}>", f"{b} <{proposal.b}>"
        text = CHANGES[change_name(proposal)].sentence.format(a=a, b=b)
        if proposal.replaces:
            text += f' instead of "{self.target(proposal._replace(b=proposal.replaces))}"'
        for category in proposal.categories:
            text += f', in "{self.target(proposal._replace(b=category))}"'
        if proposal.other:
            text += f" in {proposal.other}"
        if proposal.context:
            text += f' when speaking of "{proposal.context}"'
        return text

    def background(self, proposal: Proposal) -> list[str]:
        """What is known of each end that is a concept: its place, other labels and definition."""
        ends = RELATIONS[proposal.relation]
        lines = [f"{proposal.a}: {proposal.definition}"] if proposal.definition else []
        for is_term, uri, space in (
            (ends.a_is_term, proposal.a, proposal.space),
            (ends.b_is_term, proposal.b, target_space(proposal)),
        ):
            if not is_term and (concept := self._thesaurus(space).concepts.get(uri)):
                lines.append(self._portrait(space, concept, proposal.language or self._language))
        return lines

    def row(self, item: Suggestion | Decision) -> dict[str, Any]:
        """A suggestion or a decision as the commands print it."""
        proposal = item.proposal
        row = {
            "id": proposal.id,
            "confidence": item.confidence if item.confidence is None else round(item.confidence, 3),
            "suggestion": self.sentence(proposal),
            "reason": item.reason,
            "subject": self.subject(proposal),
            "target": self.target(proposal),
            **proposal._asdict(),
        }
        if isinstance(item, Decision):
            row |= {"verdict": item.verdict, "note": item.note, "at": item.at}
        return row

    def _label(self, space: str, uri: str, language: str) -> str:
        concept = self._thesaurus(space).concepts.get(uri)
        return concept.label(language or self._language) if concept else uri

    def _portrait(self, space: str, concept: Concept, language: str) -> str:
        name = concept.label(language)
        parents = [self._label(space, uri, language) for uri in concept.broader[:_PARENTS_SHOWN]]
        others = [label.text for label in labels_in(concept, language) if label.text != name]
        notes = sorted(concept.notes, key=lambda note: not note.language.startswith(language))
        parts = [
            f"under {', '.join(parents)}" if parents else "at the top",
            f"also {', '.join(others[:_LABELS_SHOWN])}" if others else "",
            notes[0].text if notes else "",
        ]
        return f"{name}: {'; '.join(filter(None, parts))}"
