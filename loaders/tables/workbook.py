"""An XLSX workbook to the text that its cells show."""

import datetime
import html
import io
import re
import warnings
import zipfile
from bisect import bisect
from collections import defaultdict
from typing import Any, NamedTuple

import openpyxl
from openpyxl.utils import column_index_from_string

from loaders.errors import InputError

_LAST_ROW = 1_048_576
_MERGED_DOWN = re.compile(r'<mergeCell ref="([A-Z]+)(\d+):\1(\d+)"')
_UNCOMPUTED = re.compile(r'<c r="([A-Z]+)(\d+)"(?: s="\d+")?><f>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>')


class Sheet(NamedTuple):
    title: str
    rows: list[tuple[int, list[str]]]  # with their numbers
    doubts: list[tuple[int, str]]  # cells that Excel may have changed, by row


def read_sheets(data: bytes, place: str) -> list[Sheet]:
    """The visible sheets. A formula gives its stored result; links to other files are ignored."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and validations
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
            archive = zipfile.ZipFile(io.BytesIO(data))
            # A streamed sheet shows neither its merged cells nor its formulas, but its XML does.
            sheets = [
                _read(sheet, archive.read(sheet._worksheet_path).decode(errors="replace"))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            ]
    except Exception as error:  # openpyxl lets the errors of every layer below it through
        raise InputError(
            f"{place} is a zip of several files, but not a sound XLSX workbook ({error}). "
            "Unpack it, or save it as XLSX or CSV."
        ) from error
    if not sheets:
        raise InputError(f"{place} has no visible sheet.")
    return sheets


def _read(worksheet: Any, xml: str) -> Sheet:
    worksheet.reset_dimensions()  # some programs record a wrong size
    texts: dict[int, dict[int, str]] = defaultdict(dict)
    doubts = []
    for cells in worksheet.iter_rows(max_row=_LAST_ROW):
        for cell in (cell for cell in cells if cell.value is not None):
            text = _text(cell)
            if cell.data_type == "e":
                doubts.append((cell.row, f"cell {cell.coordinate} holds the error {text}."))
                continue
            if cell.is_date:
                doubt = f"is a date, read as {text}. If it was a code, format it as text and retype"
                doubts.append((cell.row, f"cell {cell.coordinate} {doubt} it."))
            texts[cell.row][cell.column] = text
    for letters, number, formula in _UNCOMPUTED.findall(xml):
        texts[int(number)][column_index_from_string(letters)] = f"={html.unescape(formula)}"
        doubt = f"cell {letters}{number} is a formula with no stored result, and was read as text."
        doubts.append((int(number), doubt))
    numbers = sorted(texts)
    for letters, first, last in _MERGED_DOWN.findall(xml):
        column = column_index_from_string(letters)
        if merged := texts.get(int(first), {}).get(column):
            for number in numbers[bisect(numbers, int(first)) : bisect(numbers, int(last))]:
                texts[number][column] = merged
    rows = [
        (number, [row.get(column + 1, "") for column in range(max(row))])
        for number, row in sorted(texts.items())
    ]
    return Sheet(worksheet.title, rows, doubts)


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return str(value).replace("_x000D_", "")
    # A format such as 000 or 0.00 is how a sheet shows the codes 007 and 1.10.
    if padded := re.fullmatch(r"(0+)(?:\.(0+))?", cell.number_format or ""):
        shown = f"{value:0{len(padded[0])}.{len(padded[2] or '')}f}"
        if float(shown) == value:
            return shown
    return str(value) if isinstance(value, int) else f"{value:.15g}"
