"""An editor's words as proposals: a suggestion corrected, or a change that nobody suggested."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from graph.decisions import RELATIONS, Proposal
from loaders.languages import language_tag
from loaders.naming import is_iri
from loaders.records import Concept, clean_text, term_key
from termloom.decisions.amendments import OPPOSITION_KINDS
from termloom.decisions.draft import Draft
from termloom.errors import RequestError
from termloom.review.desk import Desk
from termloom.review.wording import CHANGES, change_name, target_space

_OPPOSITIONS = ("antonym", "contrary", "opposite")
_TRANSLATION = re.compile(r"([A-Za-z]{2,3}(?:-\w+)*) ?[=:] ?(.+)")
_URIS_SHOWN = 5


class Correction(NamedTuple):
    """What the editor would have instead. What is left empty stays as suggested."""

    relation: str = ""  # the name of one of CHANGES
    subject: str = ""  # a term, or a concept by its label, notation or URI
    target: str = ""
    translations: Sequence[str] = ()  # of a new concept, each as "fr=chômage"
    definition: str = ""
    uri: str = ""


def compose(desk: Desk, change: Correction, other: str | None = None) -> Proposal:
    """A change that nobody suggested. `other` is the speciality that a mapping leads to."""
    relation = CHANGES[_change_named(change.relation)].relation
    other = desk.knowledge.speciality_name(other) if other else ""
    return correct(desk, Proposal(desk.space, relation, "", "", other=other), change)


def correct(desk: Desk, proposal: Proposal, correction: Correction) -> Proposal:
    """Naming the subject as the target turns the proposal round."""
    if correction.relation or correction.subject or correction.target:
        changed = _with_relation(proposal, correction.relation)
        proposal = _with_ends(desk, proposal, changed, correction.subject, correction.target)
    return _with_details(proposal, correction)


def _change_named(text: str) -> str:
    def squeezed(name: str) -> str:
        return "".join(filter(str.isalpha, name.lower().removeprefix("skos:")))

    for name in CHANGES:
        if squeezed(name) == squeezed(text):
            return name
    raise RequestError(f'"{text}" is not a relation; use one of: {", ".join(CHANGES)}.')


def _with_relation(proposal: Proposal, written: str) -> Proposal:
    name = _change_named(written) if written else change_name(proposal)
    relation, kind, _ = CHANGES[name]
    stays_opposed = proposal.kind in OPPOSITION_KINDS and relation in _OPPOSITIONS
    if name == change_name(proposal) or stays_opposed:
        kind = proposal.kind
    if relation == "mapping" and not proposal.other:
        raise RequestError("A mapping needs the other speciality: give it with --to.")
    if relation != proposal.relation:
        proposal = proposal._replace(replaces="", categories=())
    other = proposal.other if relation == "mapping" else ""
    return proposal._replace(relation=relation, kind=kind, other=other)


def _with_ends(desk: Desk, old: Proposal, new: Proposal, subject: str, target: str) -> Proposal:
    """An end that the new relation reads otherwise is carried over by its wording."""
    before, ends = RELATIONS[old.relation], RELATIONS[new.relation]
    language = old.language or desk.language
    if before.a_is_term != ends.a_is_term:
        subject = subject or desk.wording.subject(old)
    if before.b_is_term != ends.b_is_term or target_space(old) != target_space(new):
        target = target or desk.wording.target(old)

    def end(text: str, is_term: bool, space: str) -> str:
        text = clean_text(text)
        return text if is_term or not text else _concept(desk.thesaurus(space), text, language).uri

    a = end(subject, ends.a_is_term, new.space) or old.a
    b = end(target, ends.b_is_term, target_space(new)) or old.b
    if b != old.b:
        new = new._replace(categories=())
    if b == a == old.a and not ends.a_is_term and not new.other:
        a, new = old.b, new._replace(replaces="")
    if not (a and b) or (ends.b_is_term and term_key(a) == term_key(b)):
        raise RequestError(f"A {change_name(new)} needs a subject and a different target.")
    return new._replace(a=a, b=b, language=language if ends.a_is_term else "")


def _concept(draft: Draft, text: str, language: str) -> Concept:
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
        uris = " or ".join(concept.uri for concept in found[:_URIS_SHOWN])
        raise RequestError(f'"{text}" names {len(found)} concepts; give its URI: {uris}.')
    return found[0]


def _with_details(proposal: Proposal, correction: Correction) -> Proposal:
    """A translation is added to those of other languages that the concept has already."""
    given = [text for text in correction.translations if text.strip()]
    if proposal.relation != "concept" and (given or correction.definition or correction.uri):
        raise RequestError("Only a new concept takes translations, a definition or a URI.")
    if correction.uri and not is_iri(correction.uri):
        raise RequestError(f'"{correction.uri}" is not a URI.')
    translations = dict(map(_translation, [*proposal.translations, *given]))
    return proposal._replace(
        translations=tuple(f"{tag}={text}" for tag, text in translations.items()),
        definition=clean_text(correction.definition) or proposal.definition,
        uri=correction.uri or proposal.uri,
    )


def _translation(text: str) -> tuple[str, str]:
    if written := _TRANSLATION.fullmatch(clean_text(text)):
        return language_tag(written[1]), written[2]
    raise RequestError(f'Write the translation "{text.strip()}" as LANGUAGE=LABEL.')
