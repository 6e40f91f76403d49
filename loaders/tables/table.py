"""CSV, TSV and XLSX to rows of text under a header, wherever that header is."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from loaders import limits
from loaders.errors import InputError
from loaders.files.archive import is_zip
from loaders.files.source import Location, decode, describe, read_bytes
from loaders.records import clean_text, unaccented

# What a header cell stands for, or None if it is no known column.
Recogniser = Callable[[str], Hashable | None]

TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_SEPARATORS = "\t;,|"
_HEADER_ROWS = 200
# Excel's note of the separator, and the fences and rules of a table pasted from Markdown.
_NO_ROW = re.compile(r'(?i)(?:"?sep=."?|```\w*|\|[ :|]*---[-:| ]*)\s*')
_GUARDED = re.compile(r"'[=+@-]")  # how a CSV file keeps a spreadsheet from seeing a formula
_EXCEL_97 = b"\xd0\xcf\x11\xe0"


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


class Record(NamedTuple):
    place: str  # "terms.csv, row 7"
    values: dict[str, str]  # every column asked for; "" if it is empty or absent


def read_records(
    location: Location, columns: Mapping[str, Collection[str]], required: Sequence[str]
) -> list[Record]:
    """The rows of a table with known columns, in the file's order.

    `columns` maps each column to the other names that a header may give it. A table with no
    header is taken to hold the columns in that order.
    """
    return parse_records(read_bytes(location), describe(location), columns, required)


def parse_records(
    data: bytes, place: str, columns: Mapping[str, Collection[str]], required: Sequence[str]
) -> list[Record]:
    names = {column_key(name): own for own, others in columns.items() for name in (own, *others)}

    def recognise(cell: str) -> str | None:
        return names.get(column_key(cell))

    tables = parse_tables(data, place, recognise)
    table = max(tables, key=lambda table: len(set(required) & set(map(recognise, table.header))))
    named = set(map(recognise, table.header)) - {None}
    if len(named) == 1 and named.isdisjoint(required) and table.header_row:
        # "kind, unkind" is a pair, although one column may be called "kind".
        table = Table(table.place, [*table.above, table.header_row, *table.rows])
    width = max((len(row.cells) for row in table.rows), default=len(columns))
    found = [recognise(cell) for cell in table.header] or list(columns)[:width]
    if missing := [column for column in required if column not in found]:
        raise InputError(
            f"{table.place} has no column “{missing[0]}”. It needs {', '.join(required)}."
        )
    positions = {column: found.index(column) for column in columns if column in found}
    return [
        Record(
            f"{table.place}, row {row.number}",
            dict.fromkeys(columns, "")
            | {column: clean_text(row.cell(i)) for column, i in positions.items()},
        )
        for row in table.rows
    ]


def parse_tables(data: bytes, place: str, recognise: Recogniser) -> list[Table]:
    """Each visible sheet of a workbook, or the one table of a text file."""
    if data.startswith(_EXCEL_97):
        raise InputError(f"{place} is an old or encrypted Office file. Save it as XLSX or CSV.")
    if not is_zip(data):
        return [parse_text_table(decode(data, place), place, recognise)]

    from loaders.tables.workbook import read_sheets

    sheets = read_sheets(data, place)
    tables = []
    for sheet in sheets:
        where = f"{place}, sheet “{sheet.title}”" if len(sheets) > 1 else place
        rows = [row for number, cells in sheet.rows if (row := _row(number, cells)).cells]
        table = _split_at_header(where, rows, recognise)
        first = table.rows[0].number if table.rows else 0
        table.notices += [f"{where}, {doubt}" for row, doubt in sheet.doubts if row >= first]
        tables.append(table)
    return tables


def is_workbook(data: bytes) -> bool:
    return data.startswith(_EXCEL_97) or (is_zip(data) and b"xl/workbook" in data)


def parse_text_table(text: str, place: str, recognise: Recogniser) -> Table:
    separator = find_separator(text, recognise)
    rows = list(_rows(text, separator, place))
    table = _split_at_header(place, rows, recognise)
    table.separator = separator
    return table


def column_key(cell: str) -> str:
    """A header cell as lower-case words with no accents or punctuation.

    >>> column_key(" Définition* "), column_key("skos:prefLabel@en")
    ('definition', 'skos preflabel en')
    """
    return " ".join(re.findall(r"[^\W_]+", unaccented(cell[:100].casefold())))


def find_separator(text: str, recognise: Recogniser) -> str:
    """The separator that shows the fullest header, else the one that cuts rows most evenly."""
    if declared := re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE):
        return declared[1]

    def merit(separator: str) -> tuple[int, float]:
        rows = list(islice(_rows(text[: limits.MEGABYTE], separator), _HEADER_ROWS))
        start, known = _find_header(rows, recognise)
        if known and len(rows[start].cells) == 1:
            # One column: take the separator that trails it, or one that its cells do not hold.
            if rows[start].cells[0][-1] in _SEPARATORS:
                return known, -_HEADER_ROWS
            return known, -sum(len(row.cells) > 1 for row in rows)
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        # No one types a tab in a label, and few a semicolon, so they need less evidence.
        weight = {"\t": 4, ";": 1.01, ",": 1, "|": 0.5}[separator]
        return known, weight * max(widths.values(), default=0)

    return max(_SEPARATORS, key=merit)


def _rows(text: str, separator: str, place: str | None = None) -> Iterator[Row]:
    """The rows that are not empty. With a `place`, a quote that swallows rows is an error."""
    csv.field_size_limit(limits.UNPACKED_BYTES)
    lines = io.StringIO(text).readlines()
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 0
    for number, cells in enumerate(reader, 1):
        record, start = lines[start : reader.line_num], reader.line_num
        if place and '"' in record[0] and not _is_well_quoted("".join(record), separator):
            if len(record) > 1:
                raise InputError(f"{place}, row {number}: a quotation mark is never closed.")
            if separator == "\t":  # many programs write tab-separated text with no quoting
                cells = record[0].split(separator)
        row = _row(number, [cell[1:] if _GUARDED.match(cell) else cell for cell in cells])
        if row.cells and not _NO_ROW.fullmatch(record[0]):
            yield row


def _is_well_quoted(record: str, separator: str) -> bool:
    between = re.escape(separator)
    cell = rf' *+(?:"(?:[^"]++|"")*+" *+|(?!")[^{between}\n]*+)'
    return bool(re.fullmatch(rf"{cell}(?:{between}{cell})*+\n?", record))


def _row(number: int, cells: Sequence[str]) -> Row:
    trimmed = [cell.strip().strip("\ufeff\u200b") for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return Row(number, trimmed)


def _find_header(rows: Sequence[Row], recognise: Recogniser) -> tuple[int, int]:
    """The index of the row that names most known columns, and how many it names."""
    best, most = 0, 0
    widths: list[int] = []
    for index, row in enumerate(rows[:_HEADER_ROWS]):
        known = len(set(map(recognise, filter(None, row.cells))) - {None})
        filled = sum(map(bool, row.cells))
        # "term" or "name" may be an entry too. Below the top, one known word makes a header only
        # where what stands above it looks like a title.
        set_apart = 0 < index < 10 and _gaps(rows[: index + 2]) == [index]
        as_wide = sum(width >= filled for width in widths)
        on_top = as_wide <= 5 if known > 1 else (index < 10 and not as_wide) or set_apart
        if known > most and on_top:
            best, most = index, known
        widths.append(0 if row.cells[0].startswith("#") else filled)
    return best, most


def _gaps(rows: Sequence[Row]) -> list[int]:
    """The indexes of the rows that follow an empty one."""
    return [i for i in range(1, len(rows)) if rows[i].number > rows[i - 1].number + 1]


def _split_at_header(place: str, rows: list[Row], recognise: Recogniser) -> Table:
    start, known = _find_header(rows, recognise)
    if not known:
        return _below_title(place, rows)
    header = rows[start].cells
    # Joined files and paged exports repeat their header.
    body = [row for row in rows[start + 1 :] if known == 1 or row.cells != header]
    table = Table(place, body, header, rows[:start], header_row=rows[start])
    if start > 1 and known == 1:
        table.notices.append(
            f"{place}: row {rows[start].number} was read as the header, below a title."
        )
    return table


def _below_title(place: str, rows: list[Row]) -> Table:
    """A table with no header. Its title is one lone cell, or several above an empty row."""
    start = next((i for i, row in enumerate(rows[:10]) if len(row.cells) > 1), 0)
    if (
        not (start == 1 or start in _gaps(rows[: start + 1]))
        or any(len(row.cells) == 1 for row in rows[start:])
        or rows[start].cells[0] in ("", rows[start - 1].cells[0])  # the top of a table of levels
    ):
        return Table(place, rows)
    notice = f"{place}: what stands above row {rows[start].number} was read as a title."
    return Table(place, rows[start:], above=rows[:start], notices=[notice])
