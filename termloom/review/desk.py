"""Taking decisions in one speciality."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from scipy.sparse import csr_array

from graph.decisions import (
    RELATIONS,
    Decision,
    Proposal,
    Suggestion,
    Verdict,
    append_decisions,
    read_decisions,
    standing,
)
from graph.links import delete_links, read_links, write_links
from graph.reader import read_thesaurus
from graph.store import Runner
from loaders.records import UNDETERMINED, Link, Term, Thesaurus, base_language, term_key
from termloom.decisions.amendments import plan, replay
from termloom.decisions.draft import Draft, preferred_languages
from termloom.decisions.links import ABOUT_CONCEPTS, decide_links, link_key, proposals_behind
from termloom.errors import RequestError
from termloom.review.bare import announce_return
from termloom.review.wording import CHANGES, Wording, find_change
from termloom.workspace import Workspace


class Answer(NamedTuple):
    suggestion: Suggestion
    verdict: Verdict
    note: str = ""
    corrected: Proposal | None = None  # what is accepted in the suggestion's place


class Desk:
    """A speciality as its decisions have left it, and the means to add to them."""

    def __init__(
        self, workspace: Workspace, space: str | None, language: str | None = None
    ) -> None:
        self.workspace, self.store = workspace, workspace.store
        self.knowledge = workspace.knowledge()
        self.speciality = self.knowledge.speciality(space)
        self.space = self.speciality.name
        self.source = self.knowledge.sources[self.space]
        self.undecided = read_thesaurus(self.store, self.source)
        self.history = read_decisions(self.store, self.space)
        self._take_stock()
        self.wording = Wording(self._thesaurus_of, base_language(language or self.source.language))
        self._others: dict[str, Draft] = {}
        self._taken: list[Decision] = []

    def _take_stock(self) -> None:
        self.standing = {d.proposal.subject: d for d in standing(self.history)}
        self.__dict__.pop("_amended", None)

    @cached_property
    def _amended(self) -> tuple[Draft, list[str]]:
        draft = Draft(self.undecided)
        return draft, replay(draft, list(self.standing.values()))

    @property
    def draft(self) -> Draft:
        return self._amended[0]

    @property
    def notices(self) -> list[str]:
        """The decisions that no longer fit the thesaurus."""
        return self._amended[1]

    @cached_property
    def links(self) -> list[Link]:
        """The speciality's links, as they were when first asked for."""
        return self.knowledge.links(self.space)

    def _thesaurus_of(self, proposal: Proposal | None) -> Draft:
        """The thesaurus that holds a proposal's target; with no proposal, our own."""
        is_general = proposal and proposal.relation == "correspondence"
        name = self.knowledge.general_source.name if is_general else proposal and proposal.other
        if not name:
            return self.draft
        if name not in self._others:
            source = self.knowledge.sources.get(name)
            thesaurus = read_thesaurus(self.store, source) if source else Thesaurus(name)
            self._others[name] = Draft(thesaurus)
        return self._others[name]

    def term_text(self, key: str, language: str) -> str:
        """A term as the speciality writes it, or else the general lexicon."""
        if (row := self.speciality.find(key, language)) >= 0:
            return self.speciality.term_texts[row]
        general = self.knowledge.general
        return general.term_texts[row] if (row := general.key_row(key, language)) >= 0 else key

    def compose(
        self, relation: str, subject: str, target: str, other: str | None = None
    ) -> Proposal:
        """A change that nobody suggested."""
        if other:
            other = self.knowledge.speciality_name(other)
        blank = Proposal(self.space, CHANGES[find_change(relation)][0], "", "", other=other or "")
        return self.wording.correct(blank, relation, subject, target)

    def has_ruled_on(self, proposal: Proposal) -> bool:
        if proposal.subject in self.standing:
            return True
        decisions = (
            self.standing.get(same._replace(context=context).subject)
            for same in (proposal, *self._between_names(proposal))
            for context in {"", proposal.context}
        )
        return any(decision and decision.verdict == "rejected" for decision in decisions)

    def _between_names(self, proposal: Proposal) -> Iterator[Proposal]:
        """A proposal about concepts as links between their names, which is how Cypher judges it."""
        first, second = (self.draft.concepts.get(end) for end in (proposal.a, proposal.b))
        for relation, about in ABOUT_CONCEPTS.items():
            if second and proposal.relation in about:
                for language in {proposal.language} - {""} or preferred_languages(second):
                    a = first.label(language) if first else proposal.a
                    for tag in (language, UNDETERMINED):
                        yield Proposal(self.space, relation, a, second.label(language), tag)

    @contextmanager
    def deciding(self) -> Iterator[list[Decision]]:
        """Collect decisions, then save them and change their links in one transaction."""
        with self.workspace.locked():
            history = read_decisions(self.store, self.space)
            if len(history) != len(self.history):  # someone else has been deciding
                self.history = history
                self._take_stock()
            self._taken = []
            taken = self._taken
            try:
                yield taken
                if taken:
                    self._save(taken)
            except BaseException:
                if taken:
                    self._take_stock()
                raise

    def answer(self, answer: Answer) -> None:
        """Within `deciding`. If the thesaurus cannot take the answer, nothing is changed."""
        suggestion = answer.suggestion
        asked = suggestion.proposal
        decision = Decision(
            asked, answer.verdict, answer.note, suggestion.confidence, suggestion.reason
        )
        if answer.verdict == "rejected":
            return self._take([decision])
        accepted = answer.corrected or asked
        if accepted.relation == "concept" and not accepted.uri:
            # Fixed now, since a later release may change the namespace that it is made from.
            uri = self.draft.mint_uri(Term.of(accepted.a, accepted.language))
            accepted = accepted._replace(uri=uri)
        if accepted.subject == asked.subject:
            return self._take([decision._replace(proposal=accepted)])
        correction = Decision(accepted, "accepted", answer.note, corrects=asked.id)
        return self._take([decision._replace(verdict="rejected"), correction])

    def undo(self, wanted: str) -> None:
        """Within `deciding`. A correction and the rejection that came with it go together."""
        ids = {wanted, *(d.corrects for d in self.standing.values() if d.proposal.id == wanted)}
        found = [d for d in self.standing.values() if d.proposal.id in ids or d.corrects == wanted]
        if not found:
            raise RequestError(
                f"No standing decision has the id {wanted}; see `termloom review log`."
            )
        self._take([Decision(decision.proposal, "undone") for decision in found])

    def _take(self, decisions: list[Decision]) -> None:
        asked, last = decisions[0].proposal.id, decisions[-1]
        # A new verdict on a suggestion withdraws what was accepted in its place before.
        subjects = {decision.proposal.subject for decision in decisions}
        withdrawn = {s: d for s, d in self.standing.items() if d.corrects == asked}
        undone = [Decision(d.proposal, "undone") for s, d in withdrawn.items() if s not in subjects]
        decisions = undone + decisions

        remaining, (draft, notices) = self.standing, self._amended
        if overruled := (subjects | withdrawn.keys()) & remaining.keys():
            remaining = {s: d for s, d in remaining.items() if s not in overruled}
            draft = Draft(self.undecided)
            notices = replay(draft, list(remaining.values()))
        if last.verdict == "accepted":
            plan(draft, last.proposal)  # the one step that can refuse, so it comes first
        new = standing(decisions)
        self._amended = draft, notices + replay(draft, new)
        self.standing = remaining
        self.standing.update((decision.proposal.subject, decision) for decision in new)
        self._taken += decisions

    def _save(self, taken: list[Decision]) -> None:
        announce_return(self.source, self.history, taken)
        with self.store.transaction() as transaction:
            judged = self._judged(transaction, taken)
            taken[:] = [d._replace(links=tuple(judged[d.proposal.subject])) for d in taken]
            history = [*self.history, *taken]
            affected = {link_key(link): link for decision in taken for link in decision.links}
            decided = decide_links(affected.values(), standing(history))
            kept = {link_key(link): link for link in decided if link_key(link) in affected}
            delete_links(transaction, (link for key, link in affected.items() if key not in kept))
            write_links(transaction, kept.values())
            append_decisions(transaction, taken)
        self.history = history

    def _judged(self, runner: Runner, taken: list[Decision]) -> dict[tuple[str, ...], list[Link]]:
        """The links on which each subject bears, with those that an earlier verdict took away."""
        judged: dict[tuple[str, ...], list[Link]] = {d.proposal.subject: [] for d in taken}
        earlier = (link for d in self.history if d.proposal.subject in judged for link in d.links)
        drawn = read_links(runner, self.space, self._keys(taken))
        for link in {link_key(link): link for link in (*earlier, *drawn)}.values():
            subjects = {
                proposal._replace(context=context).subject
                for proposal in proposals_behind(link)
                for context in ("", link.context)
            }
            for subject in subjects & judged.keys():
                judged[subject].append(link)
        return judged

    def _keys(self, decisions: list[Decision]) -> set[str]:
        """The terms on whose links these decisions may bear."""
        keys = set()
        for proposal in (decision.proposal for decision in decisions):
            if RELATIONS[proposal.relation].a_is_term:
                keys.add(term_key(proposal.a))
            elif (row := self.speciality.concept_uris.find(proposal.a)) >= 0:
                terms = self._sense_terms[[row]].indices
                keys.update(self.speciality.terms[term].key for term in terms)
        return keys

    @cached_property
    def _sense_terms(self) -> csr_array:
        return self.speciality.term_senses.T.tocsr()
