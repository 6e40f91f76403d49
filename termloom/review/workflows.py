"""`suggest` and `review` in a workspace."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from graph.decisions import Decision, Proposal, Suggestion, Verdict
from loaders.naming import is_iri
from loaders.records import GENERAL_SPACE, clean_text
from termloom.decisions.amendments import Conflict
from termloom.errors import RequestError
from termloom.files import write_file
from termloom.progress import log
from termloom.review.bare import GeneralDecisions
from termloom.review.desk import Answer, Desk
from termloom.review.wording import with_translations
from termloom.review.workbook import Reply, read_replies, workbook_for
from termloom.review.worklist import Selection, SuggestionFinder, worklist
from termloom.workspace import Workspace

Row = dict[str, Any]


class Correction(NamedTuple):
    """What the editor would have instead. What is left empty stays as suggested."""

    relation: str = ""
    subject: str = ""
    target: str = ""
    translations: Sequence[str] = ()
    definition: str = ""
    uri: str = ""


def open_worklist(
    workspace: Workspace, space: str | None, selection: Selection, top: int | None
) -> tuple[Desk, list[Suggestion]]:
    with workspace.reading():
        desk = Desk(workspace, space, selection.language)
        suggestions = worklist(desk, selection)
    for notice in desk.notices:
        log.warning("%s", notice)
    if not suggestions:
        log.info("Nothing is waiting for review in %s.", desk.space)
    elif top and len(suggestions) > top:
        log.info("The first %d of %d suggestions; --top gives more.", top, len(suggestions))
    return desk, suggestions[:top]


def _desks(workspace: Workspace, space: str | None) -> list[Desk]:
    """An id tells its speciality, so with none named all are searched."""
    names = [] if space else list(workspace.knowledge().specialities)
    return [Desk(workspace, name) for name in names] or [Desk(workspace, space)]


def _records(workspace: Workspace, space: str | None) -> tuple[list[Desk], GeneralDecisions | None]:
    """Where decisions are kept. Those on G's links are taken in Cypher alone."""
    if space and space.upper() == GENERAL_SPACE:
        return [], GeneralDecisions(workspace)
    if space:
        return [Desk(workspace, space)], None
    desks = [Desk(workspace, name) for name in workspace.knowledge().specialities]
    return desks, GeneralDecisions(workspace)


def _rows(desk: Desk, decisions: Sequence[Decision]) -> list[Row]:
    return [desk.wording.row(decision) for decision in decisions]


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
    finder = SuggestionFinder(_desks(workspace, space), selection or Selection())
    found = [finder.find(wanted) for wanted in dict.fromkeys(ids)]
    rows = []
    for desk in dict.fromkeys(desk for desk, _ in found):
        with desk.deciding() as taken:
            for suggestion in (suggestion for owner, suggestion in found if owner is desk):
                proposal = suggestion.proposal
                if any(correction[:3]):
                    proposal = desk.wording.correct(proposal, *correction[:3])
                try:
                    desk.answer(Answer(suggestion, verdict, note, _detailed(proposal, correction)))
                except Conflict as conflict:
                    raise Conflict(f"{suggestion.proposal.id}: {conflict}") from conflict
        rows += _rows(desk, taken)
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
    proposal = _detailed(desk.compose(*change[:3], other), change)
    with desk.deciding() as taken:
        desk.answer(Answer(Suggestion(proposal, 0.0, ""), verdict, note))
    return _rows(desk, taken)


def _detailed(proposal: Proposal, correction: Correction) -> Proposal:
    if (correction.definition or correction.uri) and proposal.relation != "concept":
        raise RequestError("Only a new concept takes a definition or a URI.")
    if correction.uri and not is_iri(correction.uri):
        raise RequestError(f'"{correction.uri}" is not a URI.')
    return with_translations(proposal, correction.translations)._replace(
        definition=clean_text(correction.definition) or proposal.definition,
        uri=correction.uri or proposal.uri,
    )


def undo(workspace: Workspace, space: str | None, ids: Sequence[str]) -> list[Row]:
    """Undo the decisions with these ids; with none, the last one that stands."""
    desks, general = _records(workspace, space)
    stand = {d.proposal.id: d.at for desk in desks for d in desk.standing.values()}
    stand |= {d.proposal.id: d.at for d in general.standing} if general else {}
    wanted = list(dict.fromkeys(text.strip().lower() for text in ids))
    if missing := [text for text in wanted if text not in stand]:
        raise RequestError(f"No decision stands on {missing[0]}; see `termloom review log`.")
    if not stand:
        raise RequestError("There is no decision to undo.")
    wanted = wanted or [max(reversed(stand), key=lambda text: stand[text])]
    rows = general.rows(general.undo(wanted)) if general else []
    for desk in desks:
        with desk.deciding() as taken:
            for text in wanted:
                if any(decision.proposal.id == text for decision in desk.standing.values()):
                    desk.undo(text)
        rows += _rows(desk, taken)
        for notice in desk.notices if taken else ():
            log.warning("%s", notice)
    return rows


def decision_log(workspace: Workspace, space: str | None, everything: bool) -> list[Row]:
    """The standing decisions, or all that were ever taken; newest first."""
    desks, general = _records(workspace, space)
    rows = general.rows(general.history if everything else general.standing) if general else []
    for desk in desks:
        rows += _rows(desk, desk.history if everything else list(desk.standing.values()))
        for notice in desk.notices:
            log.warning("%s", notice)
    return sorted(rows, key=lambda row: row["at"])[::-1]


def send(desk: Desk, suggestions: Sequence[Suggestion], path: Path, overwrite: bool) -> None:
    if path.exists() and not overwrite:
        raise RequestError(
            f"{path} exists and may hold someone's answers; --overwrite replaces it."
        )
    write_file(path, [workbook_for(suggestions, desk.wording, path)])


def receive(workspace: Workspace, space: str | None, path: Path, overwrite: bool) -> Row:
    """Take the decisions in a workbook. A row that cannot be used is listed and stops no other."""
    replies = read_replies(path)
    spaces = sorted({reply.space for reply in replies if reply.space})
    if len({*spaces, space} - {None}) > 1:
        raise RequestError(
            f"{path} has rows of {', '.join(spaces)}; receive one speciality at a time."
        )
    desk = Desk(workspace, space or next(iter(spaces), None))
    finder = SuggestionFinder([desk], Selection())
    outcome: Row = {"accepted": 0, "rejected": 0, "skipped": 0, "known": 0, "problems": []}
    with desk.deciding() as taken:
        for reply in replies:
            try:
                outcome[_take_reply(desk, reply, finder, overwrite)] += 1
            except RequestError as error:
                outcome["problems"].append(f"{reply.place}: {error}")
    return outcome | {"decisions": _rows(desk, taken)}


def _take_reply(desk: Desk, reply: Reply, finder: SuggestionFinder, overwrite: bool) -> str:
    answer = reply.answer(desk, lambda wanted: finder.find(wanted)[1])
    if not answer:
        if reply.note:
            log.info("%s has no decision but a note: %r", reply.place, reply.note)
        return "skipped"
    asked = answer.suggestion.proposal
    earlier = [d for d in desk.standing.values() if asked.id == d.corrects] or [
        d for d in [desk.standing.get(asked.subject)] if d
    ]
    for decision in earlier:
        meant = (answer.corrected or asked)._replace(uri=decision.proposal.uri)
        if (decision.verdict, decision.proposal) != (answer.verdict, meant):
            if not overwrite:
                raise RequestError(
                    f"It is already {decision.verdict} that"
                    f" {desk.wording.sentence(decision.proposal)}; --overwrite changes that."
                )
        elif answer.note in ("", decision.note):
            return "known"
    desk.answer(answer)
    return answer.verdict
