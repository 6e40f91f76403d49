"""The workbook as it comes back from a colleague."""

import json
from pathlib import Path
from typing import Any

from graph.decisions import Proposal, Suggestion, Verdict, is_id, suggestion_from
from loaders.records import clean_text
from loaders.tables.table import column_key, read_records
from termloom.errors import RequestError
from termloom.progress import log
from termloom.review.corrections import Correction, compose, correct
from termloom.review.desk import Answer, Desk
from termloom.review.wording import change_name
from termloom.review.workbook import COLUMNS
from termloom.review.worklist import SuggestionFinder
from termloom.sheets import guarded

_OTHER_HEADINGS = {"decision": ("verdict", "answer"), "note": ("notes", "comment", "comments")}
_VERDICTS: dict[str, Verdict | None] = {
    **dict.fromkeys(("accept", "accepted", "a", "yes", "y", "ok", "true", "1"), "accepted"),
    **dict.fromkeys(("agree", "approve", "approved", "oui", "ja", "si", "✓", "✔"), "accepted"),
    **dict.fromkeys(("reject", "rejected", "r", "no", "n", "false", "0"), "rejected"),
    **dict.fromkeys(("disagree", "non", "nein", "✗", "✘"), "rejected"),
    **dict.fromkeys(("", "skip", "skipped", "s", "later", "maybe", "?", "-"), None),
}
_EMOJI_STYLE = "\ufe0f"
_UNDECIDED = "The row was changed but has no decision; write accept or skip."


class Reply:
    """One row. With no id, it is a change of the colleague's own."""

    def __init__(self, place: str, cells: dict[str, str]) -> None:
        self.place = place
        self._id, self._note, self._cells = cells["id"].lower(), cells["note"], cells
        self._details = _details(cells["details"], self._id)

    @property
    def space(self) -> str | None:
        return self._details.get("space")

    def take(self, desk: Desk, finder: SuggestionFinder, overwrite: bool) -> str:
        """Within `deciding`. Says whether the row is accepted, rejected, skipped or known."""
        answer = self._answer(desk, finder) if self._id else self._own_answer(desk)
        if not answer:
            if self._note:
                log.info("%s has no decision but a note: %r", self.place, self._note)
            return "skipped"
        asked = answer.suggestion.proposal
        earlier = next(iter(desk.corrections_of(asked)), desk.standing.get(asked.subject))
        if earlier:
            meant = (answer.corrected or asked)._replace(uri=earlier.proposal.uri)
            agrees = (earlier.verdict, earlier.proposal) == (answer.verdict, meant)
            if agrees and answer.note in ("", earlier.note):
                return "known"
            if not agrees and not overwrite:
                raise RequestError(
                    f"It is already {earlier.verdict} that"
                    f" {desk.wording.sentence(earlier.proposal)}; --overwrite changes that."
                )
        desk.answer(answer)
        return answer.verdict

    def _answer(self, desk: Desk, finder: SuggestionFinder) -> Answer | None:
        verdict = self._verdict()
        if not verdict and (self._cells["decision"] or not self._details):
            return None
        suggestion = suggestion_from(self._details) if self._details else finder.find(self._id)
        if verdict == "rejected":
            return Answer(suggestion, verdict, self._note)
        corrected = correct(desk, suggestion.proposal, self._correction(desk, suggestion.proposal))
        if not verdict and corrected != suggestion.proposal:
            raise RequestError(_UNDECIDED)
        return Answer(suggestion, verdict, self._note, corrected) if verdict else None

    def _own_answer(self, desk: Desk) -> Answer | None:
        verdict, change = self._verdict(), self._written()
        is_whole = change.relation and change.subject and change.target
        if not verdict:
            if is_whole and not self._cells["decision"]:
                raise RequestError(_UNDECIDED)
            return None
        if not is_whole:
            raise RequestError("A row with no id needs a subject, a relation and a target.")
        return Answer(Suggestion(compose(desk, change), 0.0, ""), verdict, self._note)

    def _written(self) -> Correction:
        cells = self._cells
        translations = cells["translations"].split("|")
        return Correction(cells["relation"], cells["subject"], cells["target"], translations)

    def _correction(self, desk: Desk, proposal: Proposal) -> Correction:
        """The cells that no longer say what was sent."""

        def if_changed(cell: str, sent: str) -> str:
            return "" if cell in (clean_text(sent), guarded(sent)) else cell

        written, wording = self._written(), desk.wording
        sent = self._details.get("shown") or [wording.subject(proposal), wording.target(proposal)]
        subject, target = map(if_changed, (written.subject, written.target), sent)
        relation = if_changed(written.relation, change_name(proposal))
        return written._replace(relation=relation, subject=subject, target=target)

    def _verdict(self) -> Verdict | None:
        written = self._cells["decision"]
        word = column_key(written) or written.removesuffix(_EMOJI_STYLE)
        if word not in _VERDICTS:
            raise RequestError(f'"{written}" is not a decision; write accept, reject or skip.')
        return _VERDICTS[word]


def read_replies(path: Path) -> list[Reply]:
    headings = dict.fromkeys(COLUMNS, ()) | _OTHER_HEADINGS
    records = read_records(path, headings, required=("id", "decision"))
    if not any(is_id(cells["id"].lower()) or cells["target"] for _, cells in records):
        raise RequestError(f"{path} holds no suggestions; `termloom review send` writes them.")
    return [Reply(place, cells) for place, cells in records]


def _details(cell: str, suggestion_id: str) -> dict[str, Any]:
    """The suggestion in a row's hidden cell, unless that was spoilt or sorted away from its id."""
    try:
        details = json.loads(cell)
        return details if suggestion_from(details).proposal.id == suggestion_id else {}
    except (ValueError, TypeError, KeyError, AttributeError):
        return {}
