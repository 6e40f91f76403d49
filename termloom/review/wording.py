"""Proposals in an editor's words, and an editor's words as proposals."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from graph.decisions import RELATIONS, Decision, Proposal, Suggestion
from loaders.languages import language_tag
from loaders.records import Concept, clean_text, term_key
from termloom.decisions.amendments import OPPOSITION_KINDS
from termloom.decisions.draft import Draft, labels_in
from termloom.errors import RequestError

MAPPING_KINDS = ("exactMatch", "closeMatch", "broadMatch", "narrowMatch", "relatedMatch")

# What an editor may call a change: its relation, its kind and how it reads.
CHANGES = {
    "label": ("label", "", "{a} is another name of {b}"),
    "narrower label": ("label", "narrower", "{a} is a narrower term to file under {b}"),
    "hidden label": ("label", "hidden", "{a} is a hidden label of {b}"),
    "concept": ("concept", "", "{a} is a new concept under {b}"),
    "contrary": ("contrary", "", "{a} is a term for the opposite of {b}"),
    "synonym": ("synonym", "", "{a} and {b} are synonyms"),
    "antonym": ("antonym", "", "{a} and {b} are antonyms"),
    "duplicate": ("duplicate", "", "{a} duplicates {b} and is merged into it"),
    "opposite": ("opposite", "", "{a} and {b} are opposites"),
    "related": ("related", "", "{a} and {b} are related"),
    "broader": ("broader", "", "{a} belongs under {b}"),
    "correspondence": ("correspondence", "", "{a} falls under the general concept {b}"),
    **{kind: ("mapping", kind, f"{{a}} has the {kind} {{b}}") for kind in MAPPING_KINDS},
}


def change_name(proposal: Proposal) -> str:
    names = [name for name, change in CHANGES.items() if change[0] == proposal.relation]
    return next((name for name in names if CHANGES[name][1] == proposal.kind), names[0])


def find_change(text: str) -> str:
    def squeezed(name: str) -> str:
        return "".join(filter(str.isalpha, name.lower().removeprefix("skos:")))

    for name in CHANGES:
        if squeezed(name) == squeezed(text):
            return name
    raise RequestError(f'"{text}" is not a relation; use one of: {", ".join(CHANGES)}.')


class Wording:
    """Turns URIs into labels and back. `thesaurus_of` gives the thesaurus in which b lies."""

    def __init__(self, thesaurus_of: Callable[[Proposal | None], Draft], language: str) -> None:
        self._thesaurus_of = thesaurus_of
        self.language = language

    def subject(self, proposal: Proposal) -> str:
        if RELATIONS[proposal.relation].a_is_term:
            return proposal.a
        return self._label(self._thesaurus_of(None), proposal.a, proposal)

    def target(self, proposal: Proposal) -> str:
        if RELATIONS[proposal.relation].b_is_term:
            return proposal.b
        return self._label(self._thesaurus_of(proposal), proposal.b, proposal)

    def alternatives(self, suggestion: Suggestion) -> list[str]:
        return [self.target(suggestion.proposal._replace(b=b)) for b in suggestion.alternatives]

    def _label(self, draft: Draft, uri: str, proposal: Proposal) -> str:
        concept = draft.concepts.get(uri)
        return concept.label(proposal.language or self.language) if concept else uri

    def sentence(self, proposal: Proposal) -> str:
        a, b = f'"{self.subject(proposal)}"', f'"{self.target(proposal)}"'
        if a == b and not RELATIONS[proposal.relation].a_is_term and not proposal.other:
            a, b = f"{a} <{proposal.a}>", f"{b} <{proposal.b}>"
        text = CHANGES[change_name(proposal)][2].format(a=a, b=b)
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
        for is_term, uri, draft in (
            (ends.a_is_term, proposal.a, self._thesaurus_of(None)),
            (ends.b_is_term, proposal.b, self._thesaurus_of(proposal)),
        ):
            if not is_term and (concept := draft.concepts.get(uri)):
                lines.append(self._portrait(draft, concept, proposal))
        return lines

    def _portrait(self, draft: Draft, concept: Concept, proposal: Proposal) -> str:
        language = proposal.language or self.language
        parents = [self._label(draft, uri, proposal) for uri in concept.broader]
        others = [
            label.text
            for label in labels_in(concept, language)
            if label.text != concept.label(language)
        ]
        notes = sorted(concept.notes, key=lambda note: not note.language.startswith(language))
        parts = [
            f"under {', '.join(parents[:3])}" if parents else "at the top",
            f"also {', '.join(others[:5])}" if others else "",
            notes[0].text if notes else "",
        ]
        return f"{concept.label(language)}: {'; '.join(filter(None, parts))}"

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

    def correct(
        self, proposal: Proposal, relation: str = "", subject: str = "", target: str = ""
    ) -> Proposal:
        """`proposal` with another relation or other ends, each given by label or by URI.

        Naming the subject as the target turns the proposal round.
        """
        name = find_change(relation) if relation else change_name(proposal)
        new_relation, kind, _ = CHANGES[name]
        if name == change_name(proposal) or (
            proposal.kind in OPPOSITION_KINDS
            and new_relation in ("antonym", "contrary", "opposite")
        ):
            kind = proposal.kind
        new = proposal._replace(relation=new_relation, kind=kind)
        if new_relation != proposal.relation:
            new = new._replace(replaces="", categories=())
        if new_relation != "mapping":
            new = new._replace(other="")
        elif not new.other:
            raise RequestError("A mapping needs the other speciality: give it with --to.")

        old, ends = RELATIONS[proposal.relation], RELATIONS[new_relation]
        language = proposal.language or self.language
        if not subject and old.a_is_term != ends.a_is_term:
            subject = self.subject(proposal)
        same_home = self._thesaurus_of(new) is self._thesaurus_of(proposal)
        if not target and (old.b_is_term != ends.b_is_term or not same_home):
            target = self.target(proposal)
        a = _end(self._thesaurus_of(None), subject, ends.a_is_term, language) or proposal.a
        b = _end(self._thesaurus_of(new), target, ends.b_is_term, language) or proposal.b
        if b != proposal.b:
            new = new._replace(categories=())
        if b == a == proposal.a and not ends.a_is_term and not new.other:
            a, new = proposal.b, new._replace(replaces="")
        if not (a and b) or (ends.b_is_term and term_key(a) == term_key(b)):
            raise RequestError(f"A {name} needs a subject and a different target.")
        return new._replace(a=a, b=b, language=language if ends.a_is_term else "")


def _end(draft: Draft, text: str, is_term: bool, language: str) -> str:
    text = clean_text(text)
    return text if is_term or not text else find_concept(draft, text, language).uri


def find_concept(draft: Draft, text: str, language: str) -> Concept:
    """The one concept that a URI, a label, a notation or the end of a URI stands for."""
    if concept := draft.concepts.get(text.strip("<>")):
        return concept
    found = (
        draft.named(text, language)
        or draft.named(text)
        or draft.named(text.lower())
        or draft.named(text.upper())
        or [
            concept
            for uri, concept in draft.concepts.items()
            if concept.notation == text or uri.endswith((f"/{text}", f"#{text}", f":{text}"))
        ]
    )
    found = [c for c in found if term_key(c.label(language)) == term_key(text)] or found
    if not found:
        raise RequestError(f'{draft.original.name} has no concept "{text}".')
    if len(found) > 1:
        uris = " or ".join(concept.uri for concept in found[:5])
        raise RequestError(f'"{text}" names {len(found)} concepts; give its URI: {uris}.')
    return found[0]


def with_translations(proposal: Proposal, texts: Iterable[str]) -> Proposal:
    """A new concept with further preferred labels, each written as "fr=chômage"."""
    translations = []
    for text in filter(str.strip, texts):
        written = re.fullmatch(r"([A-Za-z]{2,3}(?:-\w+)*) ?[=:] ?(.+)", clean_text(text))
        if not written:
            raise RequestError(f'Write the translation "{text.strip()}" as LANGUAGE=LABEL.')
        translations.append(f"{language_tag(written[1])}={written[2]}")
    if translations and proposal.relation != "concept":
        raise RequestError("Only a new concept takes translations.")
    return proposal._replace(translations=tuple(translations) or proposal.translations)
