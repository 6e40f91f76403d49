"""Verdicts on bare links, as the queries accept-link and reject-link write them.

They carry no copy of their link, and they may be about G, which has no desk.
"""

from collections.abc import Iterable
from typing import Any

from graph.decisions import Decision, append_decisions, read_decisions, standing
from graph.links import read_links, write_links
from graph.sources import Source
from loaders.records import GENERAL_SPACE, Thesaurus, term_key
from termloom.decisions.draft import Draft
from termloom.decisions.links import ABOUT_CONCEPTS, decide_links
from termloom.progress import log
from termloom.review.wording import Wording
from termloom.workspace import Workspace


def announce_return(source: Source, history: Iterable[Decision], taken: Iterable[Decision]) -> None:
    """Say when the links whose bare rejection is being undone will be back."""
    undone = {d.proposal.subject for d in taken if d.verdict == "undone"}
    lost = (d.proposal for d in history if d.verdict == "rejected" and not d.links)
    if source.emerged and any(p.relation in ABOUT_CONCEPTS and p.subject in undone for p in lost):
        log.info("A link that was rejected in Cypher returns with the next `termloom build`.")


class GeneralDecisions:
    """The verdicts on links of the general lexicon."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.history = read_decisions(workspace.store, GENERAL_SPACE)
        self.standing = standing(self.history)

    def rows(self, decisions: Iterable[Decision]) -> list[dict[str, Any]]:
        wording = Wording(lambda _: Draft(Thesaurus(GENERAL_SPACE)), "")
        return [wording.row(decision) for decision in decisions]

    def undo(self, ids: Iterable[str]) -> list[Decision]:
        wanted = set(ids)
        taken = [Decision(d.proposal, "undone") for d in self.standing if d.proposal.id in wanted]
        if not taken:
            return []
        store, keys = self._workspace.store, {term_key(d.proposal.a) for d in taken}
        with self._workspace.locked():
            history = read_decisions(store, GENERAL_SPACE)
            announce_return(self._workspace.knowledge().general_source, history, taken)
            with store.transaction() as transaction:
                drawn = read_links(transaction, GENERAL_SPACE, keys)
                write_links(transaction, decide_links(drawn, standing([*history, *taken])))
                append_decisions(transaction, taken)
        return taken
