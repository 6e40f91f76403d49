"""The worklist as a workbook that goes to a colleague and comes back."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

from graph.decisions import Proposal, Suggestion, Verdict, is_id, suggestion_from, suggestion_row
from loaders.records import clean_text
from loaders.tables.table import column_key, read_records
from termloom.errors import RequestError
from termloom.review.desk import Answer, Desk
from termloom.review.wording import CHANGES, Wording, change_name, with_translations
from termloom.sheets import Row, csv_bytes, guarded, workbook_bytes, workbook_of

_COLUMNS = {
    "id": (),
    "decision": ("verdict", "answer"),
    "subject": (),
    "relation": (),
    "target": (),
    "note": ("notes", "comment", "comments"),
    "confidence": (),
    "reason": (),
    "alternatives": (),
    "background": (),
    "translations": (),
    "details": (),
}
_VERDICTS: dict[str, Verdict | None] = {
    **dict.fromkeys(("accept", "accepted", "a", "yes", "y", "ok", "true", "1"), "accepted"),
    **dict.fromkeys(("agree", "approve", "approved", "oui", "ja", "si", "✓", "✔"), "accepted"),
    **dict.fromkeys(("reject", "rejected", "r", "no", "n", "false", "0"), "rejected"),
    **dict.fromkeys(("disagree", "non", "nein", "✗", "✘"), "rejected"),
    **dict.fromkeys(("", "skip", "skipped", "s", "later", "maybe", "?", "-"), None),
}
_UNDECIDED = "The row was changed but has no decision; write accept or skip."
_INSTRUCTIONS = (
    "Write accept or reject under decision. Leave it empty to skip the row.",
    "To correct a suggestion, overwrite its subject, relation or target, and accept it.",
    "Give a concept by one of its labels or by its URI.",
    "To add a change of your own, fill in a new row and leave its id empty.",
    "For a new concept, translations takes its other names: fr=chômage | de=Arbeitslosigkeit.",
    "You may sort, filter, delete rows and add columns. Save as XLSX or CSV.",
)


def workbook_for(suggestions: Sequence[Suggestion], wording: Wording, path: Path) -> bytes:
    rows: list[Row] = [list(_COLUMNS), *(_row(item, wording) for item in suggestions)]
    if path.suffix.lower() == ".csv":
        return csv_bytes(rows)
    if path.suffix.lower() != ".xlsx":
        raise RequestError(f"{path} must end in .xlsx or .csv.")

    from openpyxl.styles import Alignment, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    guide: list[Row] = [["How to review"], *([line] for line in _INSTRUCTIONS), [""]]
    guide += [
        [f"{name}: {reading.format(a='SUBJECT', b='TARGET')}"]
        for name, (_, _, reading) in CHANGES.items()
    ]
    workbook = workbook_of({"Review": rows, "How to": guide})
    workbook["How to"].column_dimensions["A"].width = 100
    sheet = workbook["Review"]
    letters = {cell.value: cell.column_letter for cell in sheet[1]}
    for column, choices in (("decision", ("accept", "reject", "skip")), ("relation", CHANGES)):
        choice = DataValidation(type="list", formula1=f'"{",".join(choices)}"', allow_blank=True)
        choice.add(f"{letters[column]}2:{letters[column]}{len(rows) + 100}")
        sheet.add_data_validation(choice)
    wrapped, yellow = Alignment(wrap_text=True, vertical="top"), PatternFill("solid", "FFF9DB")
    for cells in sheet.iter_rows(min_row=2):
        for column, cell in zip(_COLUMNS, cells, strict=True):
            if column != "details":
                cell.alignment = wrapped
            if column in ("decision", "note"):
                cell.fill = yellow
    sheet.column_dimensions[letters["note"]].width = 30
    sheet.column_dimensions[letters["details"]].hidden = True
    return workbook_bytes(workbook)


def _row(suggestion: Suggestion, wording: Wording) -> Row:
    proposal = suggestion.proposal
    subject, target = wording.subject(proposal), wording.target(proposal)
    background = wording.background(proposal)
    if proposal.context or proposal.replaces or proposal.categories or proposal.other:
        background.insert(0, wording.sentence(proposal))
    # The whole suggestion travels with its row, since a rebuild may drop it before it returns.
    details = suggestion_row(suggestion) | {"shown": [subject, target]}
    return [
        proposal.id,
        "",
        subject,
        change_name(proposal),
        target,
        "",
        round(suggestion.confidence, 2),
        suggestion.reason,
        " | ".join(wording.alternatives(suggestion)),
        "\n".join(background),
        " | ".join(proposal.translations),
        json.dumps(details),
    ]


class Reply:
    """One row of a workbook that came back."""

    def __init__(self, place: str, cells: dict[str, str]) -> None:
        self.place = place
        self.id, self.note = cells["id"].lower(), cells["note"]
        self._cells = cells
        self._details = _details(cells["details"], self.id)

    @property
    def space(self) -> str | None:
        return self._details.get("space")

    def answer(self, desk: Desk, find: Callable[[str], Suggestion]) -> Answer | None:
        """What the colleague said; None for a row that was skipped. `find` looks up an id."""
        cells, verdict = self._cells, self._verdict()
        if not self.id:
            return self._own_answer(desk, verdict)
        if not verdict and (cells["decision"] or not self._details):
            return None
        suggestion = suggestion_from(self._details) if self._details else find(self.id)
        if verdict == "rejected":
            return Answer(suggestion, verdict, self.note)
        corrected = self._corrected(suggestion.proposal, desk.wording)
        if not verdict and corrected != suggestion.proposal:
            raise RequestError(_UNDECIDED)
        return Answer(suggestion, verdict, self.note, corrected) if verdict else None

    def _own_answer(self, desk: Desk, verdict: Verdict | None) -> Answer | None:
        parts = [self._cells[column] for column in ("relation", "subject", "target")]
        if not verdict:
            if all(parts) and not self._cells["decision"]:
                raise RequestError(_UNDECIDED)
            return None
        if not all(parts):
            raise RequestError("A row with no id needs a subject, a relation and a target.")
        proposal = with_translations(desk.compose(*parts), self._cells["translations"].split("|"))
        return Answer(Suggestion(proposal, 0.0, ""), verdict, self.note)

    def _corrected(self, proposal: Proposal, wording: Wording) -> Proposal:
        cells = self._cells
        shown = self._details.get("shown") or [wording.subject(proposal), wording.target(proposal)]
        subject, target = (
            "" if cells[column] in (clean_text(text), guarded(text)) else cells[column]
            for column, text in zip(("subject", "target"), shown, strict=True)
        )
        if subject or target or cells["relation"] not in ("", change_name(proposal)):
            proposal = wording.correct(proposal, cells["relation"], subject, target)
        return with_translations(proposal, cells["translations"].split("|"))

    def _verdict(self) -> Verdict | None:
        written = self._cells["decision"]
        word = column_key(written) or written.removesuffix("\ufe0f")
        if word not in _VERDICTS:
            raise RequestError(f'"{written}" is not a decision; write accept, reject or skip.')
        return _VERDICTS[word]


def _details(cell: str, suggestion_id: str) -> dict:
    """The suggestion in a row's hidden cell, unless that was spoilt or sorted away from its id."""
    try:
        details = json.loads(cell)
        return details if suggestion_from(details).proposal.id == suggestion_id else {}
    except (ValueError, TypeError, KeyError, AttributeError):
        return {}


def read_replies(path: Path) -> list[Reply]:
    records = read_records(path, _COLUMNS, required=("id", "decision"))
    if not any(is_id(cells["id"].lower()) or cells["target"] for _, cells in records):
        raise RequestError(f"{path} holds no suggestions; `termloom review send` writes them.")
    return [Reply(place, cells) for place, cells in records]
