"""CSV and XLSX files in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from openpyxl import Workbook
    from openpyxl.worksheet.worksheet import Worksheet

Row = Sequence[str | float | None]

_FORMULA = re.compile(r"\s*[=+\-@]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TEXT_FORMAT = "@"
_WIDEST_COLUMN = 60


def guarded(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def csv_bytes(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    # Quoting all text keeps a label whole where the spreadsheet splits at semicolons too.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel takes the mark to mean UTF-8


def workbook_of(sheets: Mapping[str, Sequence[Row]]) -> "Workbook":
    """A workbook whose sheets each start with a header row."""
    from openpyxl import Workbook

    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    for title, rows in sheets.items():
        sheet = workbook.create_sheet(title)
        _fill(sheet, rows)
        _lay_out(sheet, rows)
    return workbook


def _fill(sheet: "Worksheet", rows: Sequence[Row]) -> None:
    for row_number, row in enumerate(rows, 1):
        for column_number, value in enumerate(row, 1):
            if isinstance(value, float | int):
                sheet.cell(row_number, column_number, value)
            elif value:
                cell = sheet.cell(row_number, column_number, _NOT_IN_XML.sub(" ", value))
                # Otherwise "=1+1" is a formula, and "1.10" a number once someone edits it.
                cell.data_type, cell.number_format = "s", _TEXT_FORMAT


def _lay_out(sheet: "Worksheet", rows: Sequence[Row]) -> None:
    from openpyxl.styles import Font

    for heading, values in zip(sheet[1], zip(*rows, strict=True), strict=True):
        heading.font = Font(bold=True)
        column = sheet.column_dimensions[heading.column_letter]
        column.width = min(max(len(str(value or "")) for value in values) + 4, _WIDEST_COLUMN)
        column.number_format = _TEXT_FORMAT  # of the cells that are still empty
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions


def workbook_bytes(workbook: "Workbook") -> bytes:
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def xlsx_bytes(sheets: Mapping[str, Sequence[Row]]) -> bytes:
    return workbook_bytes(workbook_of(sheets))
