"""Taking decisions in one speciality."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from graph.decisions import RELATIONS, Decision, Proposal, Suggestion, Verdict
from loaders.records import UNDETERMINED, Link, Term, Thesaurus
from termloom.decisions.amendments import amends, plan, replay
from termloom.decisions.draft import Draft, preferred_languages
from termloom.decisions.links import ABOUT_CONCEPTS
from termloom.review.ledger import Ledger
from termloom.workspace import Workspace

if TYPE_CHECKING:  # `review log` should not wait for SciPy
    from scipy.sparse import csc_array

    from termloom.model.speciality import Speciality


class Answer(NamedTuple):
    suggestion: Suggestion
    verdict: Verdict
    note: str = ""
    corrected: Proposal | None = None  # what is accepted in the suggestion's place


class _Amended(NamedTuple):
    draft: Draft
    notices: list[str]


class Desk(Ledger):
    """A speciality as its decisions have left it, and the means to add to them."""

    _amended: _Amended | None  # made when it is first needed

    def __init__(
        self, workspace: Workspace, space: str | None, language: str | None = None
    ) -> None:
        super().__init__(workspace, workspace.knowledge().speciality_name(space), language)

    @property
    def speciality(self) -> Speciality:
        return self.knowledge.specialities[self.space]

    @cached_property
    def undecided(self) -> Thesaurus:
        """The thesaurus as its file and Cypher state it."""
        return self.knowledge.inputs(self.space).stated

    @property
    def draft(self) -> Draft:
        return self._current().draft

    @property
    def notices(self) -> list[str]:
        return self._current().notices if self.standing else []

    @cached_property
    def links(self) -> list[Link]:
        """The speciality's links, as they were when first asked for."""
        return self.knowledge.links(self.space)

    def thesaurus(self, space: str) -> Draft:
        return self.draft if space == self.space else super().thesaurus(space)

    def own_text(self, key: str, language: str) -> str | None:
        """A term as the speciality writes it, if it has it."""
        return self._texts.get((key, language)) or self._texts.get((key, UNDETERMINED))

    def term_text(self, key: str, language: str) -> str:
        """A term as the speciality writes it, or else the general lexicon."""
        if text := self.own_text(key, language):
            return text
        general = self.knowledge.general
        return general.term_texts[row] if (row := general.key_row(key, language)) >= 0 else key

    def translation_notices(self, decisions: Sequence[Decision]) -> Iterator[str]:
        """One for each accepted concept that lacks a language that all the others have."""
        for proposal in (d.proposal for d in decisions if d.verdict == "accepted"):
            is_new = proposal.relation == "concept"
            for concept in self.draft.named(proposal.a, proposal.language) if is_new else ():
                if lacking := self.draft.untranslated(preferred_languages(concept)):
                    options = " ".join(f"--translation {tag}=LABEL" for tag in lacking)
                    yield (
                        f'The new concept "{proposal.a}" has no label in {", ".join(lacking)};'
                        f" `termloom review accept {proposal.id} {options}` closes that gap."
                    )

    def has_ruled_on(self, proposal: Proposal) -> bool:
        if not self.standing:
            return False
        decisions = (
            self.standing.get(same.subject._replace(context=context))
            for same in (proposal, *self._between_names(proposal))
            for context in {"", proposal.context}
        )
        return proposal.subject in self.standing or any(
            decision and decision.verdict == "rejected" for decision in decisions
        )

    def answer(self, answer: Answer) -> None:
        """Within `deciding`. If the thesaurus cannot take the answer, nothing is changed."""
        decisions = self._decisions_for(answer)
        # A new verdict on a suggestion withdraws what was accepted in its place before.
        subjects = {decision.proposal.subject for decision in decisions}
        withdrawn = [
            Decision(earlier.proposal, "undone")
            for earlier in self.corrections_of(answer.suggestion.proposal)
            if earlier.proposal.subject not in subjects
        ]
        self._enter(withdrawn + decisions)

    def _decisions_for(self, answer: Answer) -> list[Decision]:
        """A correction is two decisions: it rejects the suggestion and accepts another."""
        asked, confidence, reason, _ = answer.suggestion
        decision = Decision(asked, answer.verdict, answer.note, confidence, reason)
        if answer.verdict == "rejected":
            return [decision]
        accepted = answer.corrected or asked
        if accepted.relation == "concept" and not accepted.uri:
            # Fixed now, since a later release may change the namespace that it is made from.
            uri = self.draft.mint_uri(Term.of(accepted.a, accepted.language))
            accepted = accepted._replace(uri=uri)
        if accepted.subject == asked.subject:
            return [decision._replace(proposal=accepted)]
        correction = Decision(accepted, "accepted", answer.note, corrects=asked.id)
        return [decision._replace(verdict="rejected"), correction]

    def _enter(self, decisions: Sequence[Decision]) -> None:
        subjects = {decision.proposal.subject for decision in decisions}
        # An amendment cannot be taken out of a draft, so overruling one means a new draft.
        overruled = (self.standing[subject] for subject in subjects if subject in self.standing)
        amended = None if any(map(amends, overruled)) else self._amended
        if (last := decisions[-1]).verdict == "accepted":
            others = (d for subject, d in self.standing.items() if subject not in subjects)
            amended = amended or self._replayed(list(others))
            plan(amended.draft, last.proposal)  # the one step that can refuse, so it comes first
        if amended:
            amended.notices.extend(replay(amended.draft, decisions))
        self._amended = amended
        super()._enter(decisions)

    def _take_stock(self) -> None:
        super()._take_stock()
        self._amended = None

    def _current(self) -> _Amended:
        self._amended = self._amended or self._replayed(list(self.standing.values()))
        return self._amended

    def _replayed(self, decisions: Sequence[Decision]) -> _Amended:
        draft = Draft(self.undecided)
        return _Amended(draft, replay(draft, decisions))

    def _between_names(self, proposal: Proposal) -> Iterator[Proposal]:
        """A proposal about concepts as links between their names, which is how Cypher judges it."""
        first, second = (self.draft.concepts.get(end) for end in (proposal.a, proposal.b))
        for relation, about in ABOUT_CONCEPTS.items():
            if second and proposal.relation in about:
                for language in {proposal.language} - {""} or preferred_languages(second):
                    a = first.label(language) if first else proposal.a
                    for tag in (language, UNDETERMINED):
                        yield Proposal(self.space, relation, a, second.label(language), tag)

    def _term_keys(self, proposal: Proposal) -> list[str]:
        if RELATIONS[proposal.relation].a_is_term:
            return super()._term_keys(proposal)
        row = self.speciality.concept_uris.find(proposal.a)
        terms = self._term_senses[:, [row]].indices.tolist() if row >= 0 else []
        return [self.speciality.terms[term].key for term in terms]

    @cached_property
    def _term_senses(self) -> csc_array:
        return self.speciality.term_senses.tocsc()

    @cached_property
    def _texts(self) -> dict[tuple[str, str], str]:
        speciality = self.speciality
        terms = zip(speciality.term_keys, speciality.term_languages, strict=True)
        return dict(zip(terms, speciality.term_texts, strict=True))
