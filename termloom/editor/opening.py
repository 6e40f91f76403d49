"""A speciality made ready for questions: its cached index, and the editor's earlier decisions."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from graph.decisions import Proposal, Suggestion, queue_suggestions, standing_decisions
from loaders.records import UNDETERMINED, Thesaurus, base_language, term_key
from termloom.editor.cache import Cache, Content
from termloom.editor.encoder import Encoder, EncoderChoice
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.ranking.candidates import Candidate, Rejected
from termloom.errors import RequestError
from termloom.progress import log, stage
from termloom.workspace import Workspace
from termloom.workspace.fingerprints import code_digest, digest, model_key
from termloom.workspace.knowledge import Knowledge

WORTH_REVIEWING = 0.05
ALTERNATIVES = 4  # that the reviewer is shown beside the best answer


@dataclass(frozen=True)
class Editor:
    """One speciality in one language. `edition` is a digest of the thesaurus that is indexed."""

    workspace: Workspace
    space: str
    index: LabelIndex
    edition: str
    rejected: list[Proposal]
    cache: Cache

    def rejections(self, relation: str) -> Rejected:
        """For each term's key, the concepts that an editor has turned down."""
        found = defaultdict(set)
        for proposal in self.rejected:
            spoken = base_language(proposal.language) in (self.index.language, UNDETERMINED)
            if proposal.relation == relation and spoken:
                found[term_key(proposal.a)].add(proposal.b)
        return found

    def suggestion(
        self, relation: str, term: str, candidates: Sequence[Candidate], **details: Any
    ) -> Suggestion:
        best, *others = candidates
        proposal = Proposal(self.space, relation, term, best.uri, self.index.language, **details)
        alternatives = tuple(candidate.uri for candidate in others[:ALTERNATIVES])
        return Suggestion(proposal, best.score, best.reason, alternatives)

    def queue(self, command: str, suggestions: list[Suggestion]) -> None:
        if suggestions:
            with self.workspace.locked(command):
                queue_suggestions(self.workspace.store, suggestions)
            log.info("Answers waiting for `termloom review`: %d from this run.", len(suggestions))


def open_editor(
    workspace: Workspace, name: str | None, language: str | None, choice: EncoderChoice
) -> Editor:
    """The thesaurus as learned, with the changes accepted since."""
    knowledge = workspace.knowledge()
    speciality = knowledge.speciality(name)
    space, general = speciality.name, knowledge.general
    spoken = {tag: coverage.terms for tag, coverage in speciality.coverage.items()}
    language = _language(space, language, speciality.language, spoken)
    encoder = choice.open(language, workspace.cache / "encodings")
    decisions = standing_decisions(workspace.store, space)
    accepted = [decision.proposal for decision in decisions if decision.verdict == "accepted"]
    rejected = [decision.proposal for decision in decisions if decision.verdict == "rejected"]

    def thesaurus() -> Thesaurus:
        with workspace.reading():
            return knowledge.thesaurus(space)

    def index_labels(kept: Content) -> Content:
        earlier = LabelIndex.restore(kept, general, encoder) if kept else None
        with stage(f"Indexing the labels of {space}"):
            return LabelIndex.build(thesaurus(), language, general, encoder, earlier).content()

    # Much that is learned or accepted, such as a glossary's definition, leaves the thesaurus be.
    cache = _cache(workspace, knowledge, space, language, encoder)
    editions = Cache(knowledge.folder(space), cache.basis)
    edition = editions.fetch("edition", digest(accepted), lambda _: {"of": digest(thesaurus())})[
        "of"
    ]
    index = LabelIndex.restore(cache.fetch("labels", edition, index_labels), general, encoder)
    return Editor(workspace, space, index, edition, rejected, cache)


def _language(space: str, asked: str | None, usual: str, spoken: dict[str, int]) -> str:
    """The language asked for; else the speciality's own, if its labels use it; else their main."""
    wanted = base_language(asked or usual)
    if wanted in spoken or (UNDETERMINED in spoken and wanted.isalpha()):
        return wanted
    if asked:
        raise RequestError(
            f"{space} has no labels in “{asked}”, only in {', '.join(sorted(spoken))}."
        )
    return max(sorted(spoken), key=spoken.__getitem__, default=wanted)


def _cache(
    workspace: Workspace, knowledge: Knowledge, space: str, language: str, encoder: Encoder | None
) -> Cache:
    """It outlasts a rebuild. That of a speciality which has been removed goes now."""
    root, names = workspace.cache / "editor", set(map(digest, knowledge.specialities))
    for folder in root.glob("*"):
        if folder.name not in names:
            shutil.rmtree(folder, ignore_errors=True)
    lexicon = model_key(knowledge.general_source.learned, "general")
    folder = root / digest(space) / digest(language, encoder and encoder.identity)
    return Cache(folder, f"{lexicon}-{code_digest('editor')}")
