"""CSV, TSV and XLSX to rows of text under a header, wherever that header is."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from loaders.errors import InputError
from loaders.files.archive import is_zip
from loaders.files.source import Location, decode, describe, read_bytes
from loaders.records import clean_text, unaccented
from loaders.tables.header import HEADER_ROWS, Recogniser, find_header, split_at_header
from loaders.tables.rows import Table, text_rows, trimmed_row

Columns = Mapping[str, Collection[str]]  # each with the other names that a header may give it

TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_SEPARATORS = "\t;,|"
_SAMPLE_CHARACTERS = 200_000
_EXCEL_97 = b"\xd0\xcf\x11\xe0"


class Record(NamedTuple):
    place: str  # "terms.csv, row 7"
    values: dict[str, str]  # every column asked for; "" if it is empty or absent


def read_records(location: Location, columns: Columns, required: Sequence[str]) -> list[Record]:
    """The rows of a table with known columns, in the file's order.

    A table with no header is taken to hold the `columns` in their order.
    """
    return parse_records(read_bytes(location), describe(location), columns, required)


def read_columns(
    location: Location, columns: Columns, required: Sequence[str]
) -> dict[str, list[str]]:
    """What `read_records` gives, column by column."""
    return _parse_columns(read_bytes(location), describe(location), columns, required)[1]


def parse_records(
    data: bytes, place: str, columns: Columns, required: Sequence[str]
) -> list[Record]:
    table, values = _parse_columns(data, place, columns, required)
    return [
        Record(f"{table.place}, row {row.number}", dict(zip(values, cells, strict=True)))
        for row, *cells in zip(table.rows, *values.values(), strict=True)
    ]


def _parse_columns(
    data: bytes, place: str, columns: Columns, required: Sequence[str]
) -> tuple[Table, dict[str, list[str]]]:
    names = {column_key(name): own for own, others in columns.items() for name in (own, *others)}

    def recognise(cell: str) -> str | None:
        return names.get(column_key(cell))

    tables = parse_tables(data, place, recognise)
    table = max(tables, key=lambda table: len(set(required) & set(map(recognise, table.header))))
    named = set(map(recognise, table.header)) - {None}
    if len(named) == 1 and named.isdisjoint(required) and table.header_row:
        # "kind, unkind" is a pair, although one column may be called "kind".
        table = Table(table.place, [*table.above, table.header_row, *table.rows])
    found = [recognise(cell) for cell in table.header]
    if not found:
        found += list(columns)[: max((len(row.cells) for row in table.rows), default=len(columns))]
    if missing := [column for column in required if column not in found]:
        raise InputError(
            f"{table.place} has no column “{missing[0]}”. It needs {', '.join(required)}."
        )
    values = {column: [""] * len(table.rows) for column in columns}
    for column in values.keys() & found:
        position = found.index(column)
        values[column] = [clean_text(row.cell(position)) for row in table.rows]
    return table, values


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
        rows = [row for number, cells in sheet.rows if (row := trimmed_row(number, cells)).cells]
        table = split_at_header(where, rows, recognise)
        first = table.rows[0].number if table.rows else 0
        table.notices += [f"{where}, {doubt}" for row, doubt in sheet.doubts if row >= first]
        tables.append(table)
    return tables


def is_workbook(data: bytes) -> bool:
    return data.startswith(_EXCEL_97) or (is_zip(data) and b"xl/workbook" in data)


def parse_text_table(text: str, place: str, recognise: Recogniser) -> Table:
    separator = find_separator(text, recognise)
    rows = list(text_rows(text, separator, place))
    table = split_at_header(place, rows, recognise)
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

    sample = text[:_SAMPLE_CHARACTERS]

    def merit(separator: str) -> tuple[int, float]:
        rows = list(islice(text_rows(sample, separator), HEADER_ROWS))
        start, known = find_header(rows, recognise)
        if known and len(rows[start].cells) == 1:
            # One column: take the separator that trails it, or one that its cells do not hold.
            if rows[start].cells[0][-1] in _SEPARATORS:
                return known, -HEADER_ROWS
            return known, -sum(len(row.cells) > 1 for row in rows)
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        # No one types a tab in a label, and few a semicolon, so they need less evidence.
        weight = {"\t": 4, ";": 1.01, ",": 1, "|": 0.5}[separator]
        return known, weight * max(widths.values(), default=0)

    return max(_SEPARATORS, key=merit)
