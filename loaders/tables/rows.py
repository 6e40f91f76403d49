"""Rows of trimmed cells, and the rows of CSV and TSV text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from loaders import limits
from loaders.errors import InputError

# Excel's note of the separator, and the fences and rules of a table pasted from Markdown.
_NO_ROW = re.compile(r'(?i)(?:"?sep=."?|```\w*|\|[ :|]*---[-:| ]*)\s*')
_GUARD = re.compile(r"'[=+@-]")  # how a CSV file keeps a spreadsheet from seeing a formula
_ZERO_WIDTH = "\ufeff\u200b"


class Row(NamedTuple):
    number: int  # as a person sees it in the sheet
    cells: list[str]  # trimmed; a cell may hold several lines

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(slots=True)
class Table:
    place: str  # the file, and the sheet if there are several
    rows: list[Row]  # those below the header that are not empty
    header: list[str] = field(default_factory=list)  # empty if no row names a known column
    above: list[Row] = field(default_factory=list)
    separator: str = ""  # empty for a sheet
    notices: list[str] = field(default_factory=list)
    header_row: Row | None = None


def trimmed_row(number: int, cells: Iterable[str]) -> Row:
    trimmed = [cell.strip().strip(_ZERO_WIDTH) for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return Row(number, trimmed)


def text_rows(text: str, separator: str, place: str | None = None) -> Iterator[Row]:
    """The rows that are not empty. With a `place`, a quote that swallows rows is an error."""
    csv.field_size_limit(limits.UNPACKED_BYTES)
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    well_quoted = _well_quoted(separator)
    # One search of the whole text spares most files a search of each row.
    has_guards = _GUARD.search(text)
    has_other_lines = "```" in text or "---" in text or "sep=" in text.lower()
    end = 0
    for number, cells in enumerate(reader, 1):
        start, end = end, reader.line_num
        line = lines[start]
        if place and '"' in line and not well_quoted.fullmatch("".join(lines[start:end])):
            if end > start + 1:
                raise InputError(f"{place}, row {number}: a quotation mark is never closed.")
            if separator == "\t":  # many programs write tab-separated text with no quoting
                cells = line.split(separator)
        if has_guards:
            cells = [cell[1:] if _GUARD.match(cell) else cell for cell in cells]
        row = trimmed_row(number, cells)
        if row.cells and not (has_other_lines and _NO_ROW.fullmatch(line)):
            yield row


def _well_quoted(separator: str) -> re.Pattern[str]:
    between = re.escape(separator)
    cell = rf' *+(?:"(?:[^"]++|"")*+" *+|(?!")[^{between}\n]*+)'
    return re.compile(rf"{cell}(?:{between}{cell})*+\n?")
