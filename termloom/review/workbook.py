"""The worklist as a workbook that goes to a colleague."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING

from graph.decisions import Suggestion, suggestion_row
from termloom.review.wording import CHANGES, Wording, change_name
from termloom.sheets import Row, csv_bytes, workbook_bytes, workbook_of

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

COLUMNS = (
    *("id", "decision", "subject", "relation", "target", "note"),
    *("confidence", "reason", "alternatives", "background", "translations", "details"),
)
_INSTRUCTIONS = (
    "How to review",
    "Write accept or reject under decision. Leave it empty to skip the row.",
    "To correct a suggestion, overwrite its subject, relation or target, and accept it.",
    "Give a concept by one of its labels or by its URI.",
    "To add a change of your own, fill in a new row and leave its id empty.",
    "For a new concept, translations takes its other names: fr=chômage | de=Arbeitslosigkeit.",
    "You may sort, filter, delete rows and add columns. Save as XLSX or CSV.",
    "",
    *(f"{name}: {c.sentence.format(a='SUBJECT', b='TARGET')}" for name, c in CHANGES.items()),
)
_SPARE_ROWS = 100  # that offer the choices too, for the colleague's own changes


def _as_csv(suggestions: Sequence[Suggestion], wording: Wording) -> bytes:
    return csv_bytes(_rows(suggestions, wording))


def _as_xlsx(suggestions: Sequence[Suggestion], wording: Wording) -> bytes:
    guide = [[line] for line in _INSTRUCTIONS]
    workbook = workbook_of({"Review": _rows(suggestions, wording), "How to": guide})
    workbook["How to"].column_dimensions["A"].width = 100
    _prepare_for_answers(workbook["Review"])
    return workbook_bytes(workbook)


WRITERS = {".xlsx": _as_xlsx, ".csv": _as_csv}


def _rows(suggestions: Sequence[Suggestion], wording: Wording) -> list[Row]:
    records = (_cells(suggestion, wording) for suggestion in suggestions)
    return [COLUMNS, *([record.get(column, "") for column in COLUMNS] for record in records)]


def _cells(suggestion: Suggestion, wording: Wording) -> dict[str, str | float]:
    proposal = suggestion.proposal
    subject, target = wording.subject(proposal), wording.target(proposal)
    background = wording.background(proposal)
    if proposal.context or proposal.replaces or proposal.categories or proposal.other:
        background.insert(0, wording.sentence(proposal))
    return {
        "id": proposal.id,
        "subject": subject,
        "relation": change_name(proposal),
        "target": target,
        "confidence": round(suggestion.confidence, 2),
        "reason": suggestion.reason,
        "alternatives": " | ".join(wording.alternatives(suggestion)),
        "background": "\n".join(background),
        "translations": " | ".join(proposal.translations),
        # The whole suggestion travels with its row, since a rebuild may drop it before it returns.
        "details": json.dumps(suggestion_row(suggestion) | {"shown": [subject, target]}),
    }


def _prepare_for_answers(sheet: "Worksheet") -> None:
    from openpyxl.styles import Alignment, PatternFill
    from openpyxl.worksheet.datavalidation import DataValidation

    letters = {cell.value: cell.column_letter for cell in sheet[1]}
    for column, choices in (("decision", ("accept", "reject", "skip")), ("relation", CHANGES)):
        choice = DataValidation(type="list", formula1=f'"{",".join(choices)}"', allow_blank=True)
        choice.add(f"{letters[column]}2:{letters[column]}{sheet.max_row + _SPARE_ROWS}")
        sheet.add_data_validation(choice)
    wrapped, yellow = Alignment(wrap_text=True, vertical="top"), PatternFill("solid", "FFF9DB")
    for cells in sheet.iter_rows(min_row=2):
        for column, cell in zip(COLUMNS, cells, strict=True):
            if column != "details" and cell.value is not None:
                cell.alignment = wrapped
            if column in ("decision", "note"):
                cell.alignment, cell.fill, cell.number_format = wrapped, yellow, "@"
    sheet.column_dimensions[letters["note"]].width = 30
    sheet.column_dimensions[letters["details"]].hidden = True
