"""What of a speciality may go out, in whichever format."""

from functools import cached_property

from graph.decisions import Decision, Proposal
from graph.sources import read_content
from loaders.records import UNDETERMINED, Link, Thesaurus
from loaders.thesaurus import Stated, read_stated
from termloom.decisions import apply_decisions
from termloom.export.request import Request
from termloom.progress import log
from termloom.review.desk import Desk
from termloom.review.worklist import Selection, worklist
from termloom.workspace import Workspace


class Release:
    """What was stated, added in Cypher or accepted; with `--proposed`, sure suggestions too."""

    def __init__(self, workspace: Workspace, request: Request) -> None:
        self.request = request
        self.desk = Desk(workspace, request.space, request.language)
        self.accepted = [d for d in self.desk.standing.values() if d.verdict == "accepted"]
        for notice in self.desk.notices:
            log.warning("%s", notice)

    @cached_property
    def stated(self) -> Stated:
        """The thesaurus as its file has it, with nothing that was added since."""
        source = self.desk.source
        content = read_content(self.desk.store, source.name)
        stored = Thesaurus(source.name, source.title, format=source.format, source=content)
        if not content:
            return Stated(stored, [], {})
        stated = read_stated(stored)
        # If what the file leaves untagged has a language in the graph, it was given one on loading.
        untagged = _untagged(stated.thesaurus)
        was_tagged = untagged and untagged.isdisjoint(_untagged(self.desk.undecided))
        return read_stated(stored, source.language) if was_tagged else stated

    @cached_property
    def amended(self) -> Thesaurus:
        unreviewed = self.unreviewed("synonyms", "opposites")
        return apply_decisions(self.desk.draft.thesaurus(), unreviewed)

    def unreviewed(self, *kinds: str) -> list[Decision]:
        """The suggestions that go out as if they had been accepted."""
        if (least := self.request.proposed) is None:
            return []
        selection = Selection(kinds, least_confidence=least, no_encoder=self.request.no_encoder)
        return [
            Decision(s.proposal, "accepted", confidence=s.confidence, reason=s.reason)
            for s in worklist(self.desk, selection)
        ]

    def mappings(self) -> list[tuple[Proposal, Decision | None]]:
        """Stated correspondences and accepted mappings, each with its decision if it had one."""
        desk, mappings = self.desk, []
        for entry in desk.draft.correspondences:
            if entry.weight:
                proposal = Proposal(desk.space, "correspondence", entry.speciality, entry.general)
                mappings.append((proposal, desk.standing.get(proposal.subject)))
        for decision in self.accepted:
            proposal = decision.proposal
            if proposal.relation == "mapping" and (concept := desk.draft.live(proposal.a)):
                mappings.append((proposal._replace(a=concept.uri), decision))
        return mappings

    def is_sure_enough(self, link: Link) -> bool:
        """To go out unreviewed."""
        return self.request.proposed is not None and link.score >= self.request.proposed

    def warn_of_loss(self) -> None:
        """For a format that holds less than the source's own."""
        log.warning(
            "This export has the labels, notes, notations and links of %s, but no other field "
            "of its file; keep that file.",
            self.desk.space,
        )


def _untagged(thesaurus: Thesaurus) -> set[tuple[str, str]]:
    return {
        (concept.uri, text)
        for concept in thesaurus.concepts
        for text, language, _ in (*concept.labels, *concept.notes)
        if language == UNDETERMINED
    }
