"""The suggestions that take seconds to find. They are kept until the speciality changes."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from graph.decisions import (
    Proposal,
    Suggestion,
    standing_decisions,
    suggestion_from,
    suggestion_row,
)
from loaders.naming import digest
from loaders.records import UNDETERMINED
from termloom.decisions.draft import Draft
from termloom.errors import RequestError
from termloom.files import write_file
from termloom.progress import stage
from termloom.review.desk import Desk
from termloom.workspace.fingerprints import code_digest

if TYPE_CHECKING:
    from termloom.editor.audit import Finding
    from termloom.editor.labels.label_index import LabelIndex

Search = Callable[[], Iterable[Suggestion]]


class _Found(NamedTuple):
    accepted: list[str]  # the ids of what had been accepted by then
    suggestions: list[Suggestion]


class Searches:
    """A search imports its models only when it must run."""

    def __init__(self, desk: Desk, encoder: str | None = None, no_encoder: bool = False) -> None:
        self._desk = desk
        self._encoder, self._no_encoder = encoder, no_encoder
        self._folder = desk.knowledge.folder(desk.space)
        self._prefix = f"suggestions-{code_digest('suggestions')}"

    def kept(self) -> Iterator[Suggestion]:
        """All that has been found so far, with any options."""
        for file in sorted(self._folder.glob(f"{self._prefix}-*.json")):
            yield from _read(file).suggestions

    def find(self, relations: Collection[str], other: str | None) -> Iterator[Suggestion]:
        """`other` is the speciality to map to; by default, all that have labels in the language."""
        encoder = self._encoder, self._no_encoder
        if "related" in relations:
            yield from self._cached("related links", self._related)
        if "correspondence" in relations:
            yield from self._cached("doubtful correspondences", self._correspondences)
        if "duplicate" in relations:
            yield from self._cached("duplicates", self._duplicates, encoder)
        if "broader" in relations:
            yield from self._cached("misplaced concepts", self._misplaced, encoder)
        for name in self._others(other) if "mapping" in relations else ():
            release = self._desk.knowledge.folder(name).name
            search = partial(self._mappings, name)
            yield from self._cached(f"mappings to {name}", search, encoder, release)

    def _cached(self, title: str, search: Search, *depends_on: object) -> list[Suggestion]:
        key = digest([title, self._desk.language, depends_on])
        file = self._folder / f"{self._prefix}-{key}.json"
        # A list serves while more is accepted, but not once something that it rests on is undone.
        if file.exists() and self._accepted.issuperset((kept := _read(file)).accepted):
            return kept.suggestions
        with stage(f"Looking for {title}"):
            found = sorted(self._accepted), list(map(suggestion_row, search()))
            write_file(file, [json.dumps(found).encode()])
        return _read(file).suggestions

    @cached_property
    def _accepted(self) -> set[str]:
        decisions = standing_decisions(self._desk.knowledge.store, self._desk.space)
        return {decision.proposal.id for decision in decisions if decision.verdict == "accepted"}

    def _others(self, chosen: str | None) -> list[str]:
        desk = self._desk
        if not chosen:
            specialities, languages = desk.knowledge.specialities, {desk.language, UNDETERMINED}
            others = (name for name in specialities if name != desk.space)
            return [name for name in others if specialities[name].coverage.keys() & languages]
        if (name := desk.knowledge.speciality_name(chosen)) == desk.space:
            raise RequestError("--to must name another speciality.")
        return [name]

    def _related(self) -> Iterable[Suggestion]:
        from termloom.review.suggestions.related import missing_related

        desk = self._desk
        return missing_related(desk.knowledge.general, desk.undecided, desk.language)

    def _correspondences(self) -> Iterable[Suggestion]:
        from termloom.review.suggestions.correspondences import doubtful_correspondences

        desk = self._desk
        draft, entries = Draft(desk.undecided), desk.speciality.correspondences
        return doubtful_correspondences(desk.knowledge.general, draft, entries, desk.language)

    def _duplicates(self) -> Iterable[Suggestion]:
        from termloom.editor.audit import likely_duplicates

        return self._audited("duplicate", likely_duplicates(self._index(self._desk.space)))

    def _misplaced(self) -> Iterable[Suggestion]:
        from termloom.editor.audit import misplaced_concepts

        return self._audited("broader", misplaced_concepts(self._index(self._desk.space)))

    def _mappings(self, other: str) -> Iterable[Suggestion]:
        from termloom.editor.audit import mappings

        findings = mappings(self._index(self._desk.space), self._index(other))
        return self._audited("mapping", findings, kind="exactMatch", other=other)

    def _index(self, space: str) -> "LabelIndex":
        from termloom.editor.encoder import EncoderChoice
        from termloom.editor.opening import open_editor

        choice = EncoderChoice(not self._no_encoder, self._encoder)
        return open_editor(self._desk.workspace, space, self._desk.language, choice).index

    def _audited(
        self, relation: str, findings: Iterable["Finding"], kind: str = "", other: str = ""
    ) -> Iterator[Suggestion]:
        for found in findings:
            proposal = Proposal(self._desk.space, relation, found.subject, found.target)
            proposal = proposal._replace(kind=kind, replaces=found.replaces, other=other)
            yield Suggestion(proposal, found.confidence, found.reason)


def _read(file: Path) -> _Found:
    accepted, rows = json.loads(file.read_bytes())
    return _Found(accepted, list(map(suggestion_from, rows)))
