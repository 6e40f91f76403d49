"""Glossaries and plain term lists to a lexicon."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from loaders import limits
from loaders.errors import InputError
from loaders.files.formats import detect
from loaders.files.source import Location, decode, describe, file_name, read_bytes
from loaders.grouping import grouped
from loaders.languages import language_tag
from loaders.limits import tidy_text
from loaders.naming import default_name, digest
from loaders.records import Lexicon, Sense, Word, term_key
from loaders.tables.columns import Column, header_language, known_columns, recognise_column
from loaders.tables.rows import Row, Table
from loaders.tables.table import TABLE_SUFFIXES, is_workbook, parse_tables

_LIST = re.compile(r"[|;\n]")
_BULLET = re.compile(r"^(?:[-*•] +|\d+[.)] +)")
_DEFINED = re.compile(r"(.{1,100}?)(?: ?: | [-–—=] )(.+)")


class Entry(NamedTuple):
    words: tuple[Word, ...]  # the headword first
    definition: str = ""
    language: str = ""
    examples: str = ""
    domain: str = ""


def read_glossary(
    location: Location, name: str | None = None, language: str | None = None
) -> Lexicon:
    """Terms with their definitions, one sense a row. Terms are kept as written."""
    return _read(location, name, language, defined=True)


def read_terms(location: Location, name: str | None = None, language: str | None = None) -> Lexicon:
    """A list of terms, one a line or in a table's column."""
    return _read(location, name, language, defined=False)


def read_entries(location: Location, language: str | None = None) -> list[Entry]:
    """The rows of a term list in the file's order, repeats included."""
    return _read_entries(location, language, False, [])


def _read(location: Location, name: str | None, language: str | None, defined: bool) -> Lexicon:
    place = describe(location)
    lexicon = Lexicon(name or default_name("", location), "glossary")
    lexicon.senses = _senses(set(_read_entries(location, language, defined, lexicon.notices)))
    if not lexicon.senses:
        raise InputError(f"{place} holds no terms.")
    if defined and not any(sense.definition for sense in lexicon.senses):
        lexicon.notices.append(f"{place} has no definitions, so it was read as a list of terms.")
    return lexicon


def _read_entries(
    location: Location, language: str | None, defined: bool, notices: list[str]
) -> list[Entry]:
    place = describe(location)
    data = read_bytes(location)
    suffix = file_name(location).suffix
    text = "" if is_workbook(data) else decode(data, place)
    if detect(text, ""):
        raise InputError(f"{place} is not a table or a list of terms. Is it a thesaurus?")
    tables = parse_tables(data, place, recognise_column)
    if headed := [table for table in tables if _has_header(table, suffix)]:
        tables = headed
    elif [column.role for column in known_columns(tables[0]).values()] == ["definition"]:
        raise InputError(f"{place} has no column of terms. Head one “term”.")
    elif is_workbook(data):
        tables = [max(tables, key=lambda table: len(table.rows))]
    elif not _has_columns(tables[0], suffix, defined):
        tables = [Table(place, list(_lines(text, defined)))]
    if not headed and not defined:
        # With no header to mark its start, any lone cell of a list is a term.
        header = [tables[0].header_row] if tables[0].header_row else []
        tables = [Table(place, [*tables[0].above, *header, *tables[0].rows])]
    return [entry for table in tables for entry in _entries(table, language, defined, notices)]


def _columns(table: Table) -> dict[int, Column]:
    """The known columns by position, if one of them holds terms."""
    columns = known_columns(table)
    roles = {column.role for column in columns.values()}
    if "label" not in roles and "definition" in roles and 0 not in columns:
        return {0: Column("label")} | columns
    return columns if "label" in roles else {}


def _has_header(table: Table, suffix: str) -> bool:
    """A plain list may start with "name" or "German", so only a sure word is its header."""
    columns = _columns(table)
    if not columns or suffix.lower() in TABLE_SUFFIXES or not table.separator:
        return bool(columns)
    if len(table.header) == 1:
        return columns[0].name in ("term", "terme", "label", "preflabel", "preferredterm")
    return len(columns) > 1 or table.separator != ","


def _with_definitions(table: Table, columns: dict[int, Column]) -> dict[int, Column]:
    """Under a header of any other name, the definitions are the column of sentences."""
    words = {
        position: sum(len(row.cell(position).split()) for row in table.rows)
        for position in range(len(table.header))
        if position not in columns
    }
    longest = max(words, key=words.__getitem__, default=None)
    is_named = any(column.role == "definition" for column in columns.values())
    if is_named or longest is None or words[longest] < 2 * len(table.rows):
        return columns
    return columns | {longest: Column("definition")}


def _has_columns(table: Table, suffix: str, defined: bool) -> bool:
    """Whether a text with no header is a table, and not lines such as "acids, fatty"."""
    cut = sum(len(row.cells) > 1 for row in table.rows)
    if table.separator == "\t":
        return cut > 0
    if suffix.lower() != ".csv" and all(_DEFINED.match(row.cells[0]) for row in table.rows):
        return False
    return defined and cut > 0.8 * len(table.rows)


def _lines(text: str, defined: bool) -> Iterator[Row]:
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        line = _BULLET.sub("", line.rstrip(",;"))
        if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', line):
            line = quoted[1].replace('""', '"')
        if line and not line.startswith(("# ", "```")):
            parts = _DEFINED.fullmatch(line) if defined else None
            yield Row(number, list(parts.groups()) if parts else [line])


def _entries(
    table: Table, language: str | None, defined: bool, notices: list[str]
) -> Iterator[Entry]:
    columns = _columns(table) or {0: Column("label"), 1: Column("definition")}
    if defined:
        columns = _with_definitions(table, columns)
    by_role = grouped((column.role, (position, column)) for position, column in columns.items())
    by_role["domain"] += by_role["group"]
    _, headword = by_role["label"][0]
    usual = language or headword.language or header_language(headword)
    notices += table.notices
    last = (len(table.header) or 2) - 1
    # A definition typed by hand has its commas and no quotes.
    runs_on = table.separator == "," and last in columns and columns[last].role == "definition"
    for row in table.rows:
        place = f"{table.place}, row {row.number}"
        if runs_on and len(row.cells) > last:
            row = Row(row.number, [*row.cells[:last], ", ".join(row.cells[last:])])
        if entry := _entry(row, by_role, usual, place):
            yield entry
        else:
            notices.append(f"{place} has no term and is left out.")


def _entry(
    row: Row, by_role: dict[str, list[tuple[int, Column]]], usual: str, place: str
) -> Entry | None:
    own = next((row.cell(position) for position, _ in by_role["language"]), "") or usual

    def cells(role: str) -> list[tuple[str, str]]:
        """The texts that are not empty, with their languages."""
        return [(row.cell(i), column.language or own) for i, column in by_role[role] if row.cell(i)]

    def note(text: str) -> str:
        return tidy_text(text, limits.NOTE_CHARACTERS, place)

    synonyms = [(text, tag) for cell, tag in cells("alternative") for text in _LIST.split(cell)]
    words = tuple(
        dict.fromkeys(
            Word(text, language_tag(tag))
            for written, tag in (*cells("label"), *synonyms)
            if (text := tidy_text(written, limits.LABEL_CHARACTERS, place))
        )
    )
    if not words:
        return None
    definition, tag = next(iter(cells("definition")), ("", words[0].language))
    examples = " ".join(text for text, _ in cells("example"))
    domain = " | ".join(text for text, _ in cells("domain"))
    return Entry(words, note(definition), language_tag(tag), note(examples), note(domain))


def _senses(entries: set[Entry]) -> list[Sense]:
    """A sense's id is its term, so it outlives an edit of its definition. Homonyms add a digest."""
    homonyms = grouped((term_key(entry.words[0].text), entry) for entry in sorted(entries))
    senses = [
        Sense(key if len(group) == 1 else f"{key}#{digest(entry)}", **entry._asdict())
        for key, group in homonyms.items()
        for entry in group
    ]
    return sorted(senses)
