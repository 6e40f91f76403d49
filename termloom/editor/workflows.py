"""`match` and `place` in a workspace: the cached index, earlier decisions and the worklist."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graph.decisions import Proposal, Suggestion, queue_suggestions, standing_decisions
from loaders.lexicon.glossary import read_entries
from loaders.naming import digest
from loaders.records import UNDETERMINED, base_language, term_key
from termloom.editor.answers import LIKELY, Candidate, existing_concept, match_terms, place_terms
from termloom.editor.encoder import EncoderChoice
from termloom.editor.label_index import LabelIndex
from termloom.errors import RequestError
from termloom.progress import log, stage
from termloom.workspace import Workspace

_CACHE_FORMAT = 1
_WORTH_REVIEWING = 0.05
_ALTERNATIVES = 4


@dataclass(frozen=True)
class Editor:
    """A speciality, ready for questions in one language. Files named `stem`.* are its cache."""

    space: str
    index: LabelIndex
    rejected: list[Proposal]
    stem: Path

    def cache_file(self, kind: str) -> Path:
        return self.stem.with_suffix(f".{kind}")

    def rejections(self, relation: str) -> dict[str, set[str]]:
        """For each term's key, the concepts that an editor has turned down."""
        found = defaultdict(set)
        for proposal in self.rejected:
            spoken = base_language(proposal.language) in (self.index.language, UNDETERMINED)
            if proposal.relation == relation and spoken:
                found[term_key(proposal.a)].add(proposal.b)
        return found


def open_editor(
    workspace: Workspace,
    name: str | None,
    language: str | None = None,
    encoder: EncoderChoice | None = None,
) -> Editor:
    """The thesaurus as learned, with the changes accepted since."""
    knowledge = workspace.knowledge()
    speciality = knowledge.speciality(name)
    space = speciality.name
    spoken = {tag: coverage.terms for tag, coverage in speciality.coverage.items()}
    language = _language(space, language, speciality.language, spoken)
    model = (encoder or EncoderChoice()).open(language, workspace.cache / "encodings")
    decisions = standing_decisions(workspace.store, space)
    accepted = [decision.proposal for decision in decisions if decision.verdict == "accepted"]

    folder = knowledge.folder(space)
    prefix = f"editor-{language}-{model.name if model else 'plain'}"
    stem = folder / f"{prefix}-{digest((_CACHE_FORMAT, accepted))}"
    file = stem.with_suffix(".labels")
    if not file.exists():
        with stage(f"Indexing the labels of {space}"):
            with workspace.reading():
                thesaurus = knowledge.thesaurus(space)
            LabelIndex.build(thesaurus, language, knowledge.general, model).save(file)
        for stale in set(folder.glob(f"{prefix}-*")) - set(folder.glob(f"{stem.name}.*")):
            stale.unlink(missing_ok=True)
    rejected = [decision.proposal for decision in decisions if decision.verdict == "rejected"]
    return Editor(space, LabelIndex.load(file, knowledge.general, model), rejected, stem)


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


def match_file(
    workspace: Workspace, editor: Editor, file: str, top: int, queue: bool
) -> list[dict[str, Any]]:
    """For each term: its candidates, and as `match` the likely one's URI or None."""
    terms = [entry.words[0].text for entry in read_entries(file, editor.index.language)]
    rejected = editor.rejections("label")
    found = match_terms(editor.index, terms, max(top, 1 + _ALTERNATIVES), rejected)
    answers, suggestions = [], []
    for term, candidates in zip(terms, found, strict=True):
        likely = candidates and (candidates[0].score >= LIKELY or candidates[0].stated)
        answers.append(
            {
                "input": term,
                "match": candidates[0].uri if likely else None,
                "candidates": [_fields(candidate, "heading") for candidate in candidates[:top]],
            }
        )
        if candidates and not candidates[0].stated and candidates[0].score >= _WORTH_REVIEWING:
            suggestions.append(_suggestion(editor, "label", term, candidates))
    if queue:
        _queue(workspace, "match", suggestions)
    return answers


def place_file(
    workspace: Workspace, editor: Editor, file: str, top: int, queue: bool
) -> list[dict[str, Any]]:
    """For each term: its candidates, and the best broader concept and category among them."""
    entries = read_entries(file, editor.index.language)
    terms = [entry.words[0].text for entry in entries]
    definitions = [entry.definition for entry in entries]
    found = place_terms(editor.index, terms, definitions, editor.rejections("concept"))
    answers, suggestions = [], []
    for term, definition, candidates in zip(terms, definitions, found, strict=True):
        broader = [candidate for candidate in candidates if not candidate.heading]
        categories = [candidate for candidate in candidates if candidate.heading]
        existing = existing_concept(editor.index.catalogue, term)
        best = {"broader": broader, "category": categories}
        answers.append(
            {"input": term}
            | {role: _fields(group[0], "stated") if group else None for role, group in best.items()}
            | {"existing": existing and {"uri": existing.uri, "label": existing.label}}
            | {"candidates": [_fields(candidate, "stated") for candidate in candidates[:top]]}
        )
        if candidates and not existing:
            filed = tuple(c.uri for c in categories[:1] if broader and c.score >= _WORTH_REVIEWING)
            suggestions.append(
                _suggestion(
                    editor,
                    "concept",
                    term,
                    broader or categories,
                    definition=definition,
                    categories=filed,
                )
            )
    if queue:
        _queue(workspace, "place", suggestions)
    return answers


def _fields(candidate: Candidate, without: str) -> dict[str, Any]:
    return {name: value for name, value in candidate._asdict().items() if name != without}


def _suggestion(
    editor: Editor, relation: str, term: str, candidates: Sequence[Candidate], **details: Any
) -> Suggestion:
    best, *others = candidates
    proposal = Proposal(editor.space, relation, term, best.uri, editor.index.language, **details)
    alternatives = tuple(candidate.uri for candidate in others[:_ALTERNATIVES])
    return Suggestion(proposal, best.score, best.reason, alternatives)


def _queue(workspace: Workspace, command: str, suggestions: list[Suggestion]) -> None:
    if suggestions:
        with workspace.locked(command):
            queue_suggestions(workspace.store, suggestions)
        log.info("Answers waiting for `termloom review`: %d from this run.", len(suggestions))
