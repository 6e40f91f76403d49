"""`suggest` and `review` in a workspace."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from graph.decisions import Decision, Suggestion, Verdict, standing_decisions
from loaders.records import GENERAL_SPACE
from termloom.decisions.amendments import Conflict
from termloom.errors import RequestError
from termloom.files import write_file
from termloom.progress import log
from termloom.review.corrections import Correction, compose, correct
from termloom.review.desk import Answer, Desk
from termloom.review.ledger import Ledger
from termloom.review.worklist import Selection, SuggestionFinder, worklist
from termloom.workspace import Workspace

Row = dict[str, Any]


def open_worklist(
    workspace: Workspace, space: str | None, selection: Selection, top: int | None
) -> tuple[Desk, list[Suggestion]]:
    with workspace.reading():
        desk = Desk(workspace, space, selection.language)
        suggestions = worklist(desk, selection)
    _warn(desk.notices)
    if not suggestions:
        log.info("Nothing is waiting for review in %s.", desk.space)
    elif top and len(suggestions) > top:
        log.info("The first %d of %d suggestions; --top gives more.", top, len(suggestions))
    return desk, suggestions[:top]


def suggest(workspace: Workspace, space: str | None, selection: Selection, top: int) -> list[Row]:
    desk, suggestions = open_worklist(workspace, space, selection, top)
    return list(map(desk.wording.row, suggestions))


def decide(
    workspace: Workspace,
    space: str | None,
    ids: Sequence[str],
    verdict: Verdict,
    note: str = "",
    correction: Correction | None = None,
    selection: Selection | None = None,
) -> list[Row]:
    """Give one verdict on several suggestions. In a speciality, all are saved or none is."""
    correction = correction or Correction()
    if any(correction) and len(ids) > 1:
        raise RequestError("A correction applies to one suggestion; give one id.")
    desks = _desks(workspace, space) or [Desk(workspace, space)]
    finder = SuggestionFinder(desks, selection or Selection())
    found = dict.fromkeys(map(finder.find, ids))
    rows = []
    for desk in desks:
        if own := [suggestion for suggestion in found if suggestion.proposal.space == desk.space]:
            answers = (Answer(s, verdict, note, correct(desk, s.proposal, correction)) for s in own)
            rows += _answer(desk, answers)
    return rows


def add(
    workspace: Workspace,
    space: str | None,
    language: str | None,
    change: Correction,
    verdict: Verdict,
    note: str,
    other: str | None,
) -> list[Row]:
    """Decide on something that nobody suggested."""
    desk = Desk(workspace, space, language)
    with desk.deciding() as taken:
        desk.answer(Answer(Suggestion(compose(desk, change, other), 0.0, ""), verdict, note))
    return _told(desk, taken)


def undo(workspace: Workspace, space: str | None, ids: Sequence[str]) -> list[Row]:
    """Undo the decisions with these ids; with none, the last one that stands."""
    ledgers = _ledgers(workspace, space)
    stand = {d.proposal.id: d for ledger in ledgers for d in ledger.standing.values()}
    wanted = [text.strip().lower() for text in ids]
    if missing := [text for text in wanted if text not in stand]:
        raise RequestError(f"No decision stands on {missing[0]}; see `termloom review log`.")
    if not stand:
        raise RequestError("There is no decision to undo.")
    *_, latest = (d for d in standing_decisions(workspace.store) if d.proposal.id in stand)
    proposals = [stand[text].proposal for text in wanted] or [latest.proposal]
    rows: list[Row] = []
    for ledger in ledgers:
        if own := [proposal for proposal in proposals if proposal.space == ledger.space]:
            with ledger.deciding() as taken:
                for proposal in own:
                    ledger.undo(proposal)
            rows += map(ledger.wording.row, taken)
            _warn(ledger.notices)
    return rows


def decision_log(workspace: Workspace, space: str | None, everything: bool) -> list[Row]:
    """The standing decisions, or all that were ever taken; newest first."""
    rows: list[Row] = []
    for ledger in _ledgers(workspace, space):
        rows += map(ledger.wording.row, ledger.history if everything else ledger.standing.values())
        _warn(ledger.notices)
    return sorted(rows, key=lambda row: row["at"])[::-1]


def send(
    workspace: Workspace,
    space: str | None,
    selection: Selection,
    top: int | None,
    path: Path,
    overwrite: bool,
) -> Row:
    from termloom.review.workbook import WRITERS

    if not (write := WRITERS.get(path.suffix.lower())):
        raise RequestError(f"{path} must end in {' or '.join(WRITERS)}.")
    if path.exists() and not overwrite:
        raise RequestError(
            f"{path} exists and may hold someone's answers; --overwrite replaces it."
        )
    desk, suggestions = open_worklist(workspace, space, selection, top)
    write_file(path, [write(suggestions, desk.wording)])
    return {"file": str(path), "suggestions": len(suggestions)}


def receive(workspace: Workspace, space: str | None, path: Path, overwrite: bool) -> Row:
    """Take the decisions in a workbook. A row that cannot be used is listed and stops no other."""
    from termloom.review.replies import read_replies

    replies = read_replies(path)
    spaces = sorted({reply.space for reply in replies if reply.space})
    desk = Desk(workspace, space or next(iter(spaces), None))
    if set(spaces) - {desk.space}:
        raise RequestError(
            f"{path} has rows of {', '.join(spaces)}; receive one speciality at a time."
        )
    finder = SuggestionFinder([desk], Selection())
    counts, problems = dict.fromkeys(("accepted", "rejected", "skipped", "known"), 0), []
    with desk.deciding() as taken:
        for reply in replies:
            try:
                counts[reply.take(desk, finder, overwrite)] += 1
            except RequestError as error:
                problems.append(f"{reply.place}: {error}")
    return {**counts, "problems": problems, "decisions": _told(desk, taken)}


def _desks(workspace: Workspace, space: str | None) -> list[Desk]:
    """An id tells its speciality, so with none named all are searched."""
    names = [space] if space else workspace.knowledge().specialities
    return [Desk(workspace, name) for name in names]


def _ledgers(workspace: Workspace, space: str | None) -> list[Ledger]:
    if not space:
        return [Ledger(workspace, GENERAL_SPACE), *_desks(workspace, None)]
    is_general = space.upper() == GENERAL_SPACE
    return [Ledger(workspace, GENERAL_SPACE) if is_general else Desk(workspace, space)]


def _answer(desk: Desk, answers: Iterable[Answer]) -> list[Row]:
    with desk.deciding() as taken:
        for answer in answers:
            try:
                desk.answer(answer)
            except Conflict as conflict:
                raise Conflict(f"{answer.suggestion.proposal.id}: {conflict}") from conflict
    return _told(desk, taken)


def _told(desk: Desk, taken: Sequence[Decision]) -> list[Row]:
    _warn(desk.translation_notices(taken))
    return list(map(desk.wording.row, taken))


def _warn(notices: Iterable[str]) -> None:
    for notice in notices:
        log.warning("%s", notice)
