"""The decisions taken in one space, and how more are saved with the links that they change."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from graph.decisions import Decision, Proposal, Subject, append_decisions, read_decisions, standing
from graph.links import delete_links, read_links, write_links
from graph.store import Runner
from loaders.records import GENERAL_SPACE, Link, Thesaurus, base_language, term_key
from termloom.decisions.draft import Draft
from termloom.decisions.links import ABOUT_CONCEPTS, decide_links, proposals_behind
from termloom.progress import log
from termloom.review.wording import Wording
from termloom.workspace import Workspace


class Ledger:
    """G has only this, since its links are judged in Cypher. A speciality has a whole Desk."""

    def __init__(self, workspace: Workspace, space: str, language: str | None = None) -> None:
        self.workspace, self.store = workspace, workspace.store
        self.knowledge = knowledge = workspace.knowledge()
        is_general = space == GENERAL_SPACE
        self.space = space
        self.source = knowledge.general_source if is_general else knowledge.sources[space]
        self.language = base_language(language or self.source.language)
        self.wording = Wording(self.thesaurus, self.language)
        self.history = read_decisions(self.store, space)
        self._thesauri: dict[str, Draft] = {}
        self._taken: list[Decision] = []
        self._take_stock()

    @property
    def notices(self) -> list[str]:
        """One for each decision that no longer fits the thesaurus."""
        return []

    def thesaurus(self, space: str) -> Draft:
        """The thesaurus of any space. One that has been removed is empty."""
        if space not in self._thesauri:
            knowledge = self.knowledge
            name = knowledge.general_source.name if space == GENERAL_SPACE else space
            is_loaded = name in knowledge.sources
            self._thesauri[space] = Draft(
                knowledge.thesaurus(name) if is_loaded else Thesaurus(name)
            )
        return self._thesauri[space]

    def corrections_of(self, proposal: Proposal) -> list[Decision]:
        """What stands accepted in a suggestion's place."""
        asked = proposal.id
        found = (self.standing.get(subject) for subject in self._corrections.get(asked, ()))
        return [decision for decision in found if decision and decision.corrects == asked]

    @contextmanager
    def deciding(self) -> Iterator[list[Decision]]:
        """Collect decisions, then save them and change their links in one transaction."""
        with self.workspace.locked():
            history = read_decisions(self.store, self.space)
            if len(history) != len(self.history):  # someone else has been deciding
                self.history = history
                self._take_stock()
            taken: list[Decision] = []
            self._taken = taken
            try:
                yield taken
                if taken:
                    self._save(taken)
            except BaseException:
                if taken:
                    self._take_stock()
                raise

    def undo(self, proposal: Proposal) -> None:
        """Within `deciding`. A correction and the rejection that came with it go together."""
        if decision := self.standing.get(proposal.subject):
            found = [decision, *self.corrections_of(proposal)]
            if decision.corrects:
                rejected = (d for d in self.standing.values() if d.verdict == "rejected")
                found = [d for d in rejected if d.proposal.id == decision.corrects] + found
            self._enter([Decision(decision.proposal, "undone") for decision in found])

    def _take_stock(self) -> None:
        self.standing: dict[Subject, Decision] = {}  # oldest first
        self._corrections: dict[str, set[Subject]] = defaultdict(set)
        self._stand(self.history)

    def _stand(self, decisions: Iterable[Decision]) -> None:
        for decision in decisions:
            subject = decision.proposal.subject
            self.standing.pop(subject, None)
            if decision.verdict != "undone":
                self.standing[subject] = decision
            if decision.corrects:
                self._corrections[decision.corrects].add(subject)

    def _enter(self, decisions: Sequence[Decision]) -> None:
        self._stand(decisions)
        self._taken += decisions

    def _save(self, taken: list[Decision]) -> None:
        self._announce_return(taken)
        with self.store.transaction() as transaction:
            judged = self._judged(transaction, taken)
            taken[:] = [d._replace(links=tuple(judged[d.proposal.subject])) for d in taken]
            history = [*self.history, *taken]
            affected = {link.identity: link for decision in taken for link in decision.links}
            decided = decide_links(affected.values(), standing(history))
            kept = {link.identity: link for link in decided if link.identity in affected}
            delete_links(transaction, (link for key, link in affected.items() if key not in kept))
            write_links(transaction, kept.values())
            append_decisions(transaction, taken)
        self.history = history

    def _announce_return(self, taken: list[Decision]) -> None:
        """A rejection by the query reject-link keeps no copy of its link to put back."""
        undone = {d.proposal.subject for d in taken if d.verdict == "undone"}
        lost = (d.proposal for d in self.history if d.verdict == "rejected" and not d.links)
        if self.source.emerged and any(
            proposal.relation in ABOUT_CONCEPTS and proposal.subject in undone for proposal in lost
        ):
            log.info("A link that was rejected in Cypher returns with the next `termloom build`.")

    def _judged(self, runner: Runner, taken: list[Decision]) -> dict[Subject, list[Link]]:
        """The links on which each subject bears, with those that an earlier verdict took away."""
        judged: dict[Subject, list[Link]] = {d.proposal.subject: [] for d in taken}
        earlier = (link for d in self.history if d.proposal.subject in judged for link in d.links)
        keys = {key for decision in taken for key in self._term_keys(decision.proposal)}
        drawn = read_links(runner, self.space, keys)
        for link in {link.identity: link for link in (*earlier, *drawn)}.values():
            subjects = {
                proposal.subject._replace(context=context)
                for proposal in proposals_behind(link)
                for context in ("", link.context)
            }
            for subject in subjects:
                if subject in judged:
                    judged[subject].append(link)
        return judged

    def _term_keys(self, proposal: Proposal) -> list[str]:
        """The terms on whose links a verdict may bear."""
        return [term_key(proposal.a)]
