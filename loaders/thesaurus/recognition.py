"""Which format a thesaurus is in, and what to say about a file that is something else."""

import re

from loaders.errors import InputError
from loaders.files.archive import is_archive
from loaders.files.formats import detect
from loaders.files.source import Location, decode, describe, file_name
from loaders.tables.columns import known_columns, recognise_column
from loaders.tables.rows import Table
from loaders.tables.table import TABLE_SUFFIXES, is_workbook, parse_text_table
from loaders.thesaurus.layouts import names_concepts, starts_with_ids
from loaders.thesaurus.outline import PATH_STEP
from loaders.thesaurus.roget import EBOOK

_SAMPLE_LINES = 300
_TITLE_LINES = 5
_RULE_COMMA = re.compile(r"(?<!\\),")
_OTHER_THINGS = {
    "html": "is a web page, not a thesaurus. Give the address of the file itself",
    "wn-lmf": "is a WN-LMF lexicon, not a thesaurus. Load it as a lexicon",
    "xml": "is XML, but neither RDF/XML nor TBX. Export it as one of those",
    "owl-syntax": "is OWL in a syntax that is not RDF. Save it as RDF/XML or Turtle",
    "json": "is JSON, but not JSON-LD. Export it as SKOS or as a table",
    "archive": "holds several files. Give one of them; save an OpenDocument sheet as XLSX",
    "empty": "is empty",
    "pdf": "is a PDF, not a thesaurus",
    "unknown": "does not hold what its suffix says, or any other format that termloom reads",
}


def recognise(data: bytes, location: Location) -> tuple[str, str]:
    """The name of a thesaurus's format, and its text unless it is a workbook or an archive."""
    kind, text = _format_and_text(data, location)
    if kind in _OTHER_THINGS:
        raise InputError(f"{describe(location)} {_OTHER_THINGS[kind]}.")
    return kind, text


def _format_and_text(data: bytes, location: Location) -> tuple[str, str]:
    if is_workbook(data):
        return "xlsx", ""
    if is_archive(data):
        return "roget" if EBOOK.encode() in data else "archive", ""
    if data.startswith(b"%PDF-"):
        return "pdf", ""
    text = decode(data, describe(location))
    if not text.strip():
        return "empty", ""
    return detect(text, file_name(location).suffix) or _plain_format(text, location), text


def _plain_format(text: str, location: Location) -> str:
    """Tell a table, a synonym file and an outline apart, none of which says what it is."""
    file = file_name(location)
    is_named_table = file.suffix.lower() in TABLE_SUFFIXES
    is_named_rules = "synonym" in file.stem.lower()
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    sample = "\n".join(lines[:_SAMPLE_LINES]).replace('"', "")
    table = parse_text_table(sample, describe(location), recognise_column)
    indented = sum(line[0].isspace() for line in lines)

    if all(len(row.cells) == 1 for row in table.rows) and '"' not in text and not table.above:
        has_steps = any(line.startswith(("  ", "\t")) for line in lines)
        is_nested = has_steps and len(lines) / 3 < indented < len(lines)
        if is_nested or sample.count(PATH_STEP) > len(table.rows) / 3:
            return "outline"
    if names_concepts(table) and (is_named_table or _has_header(table, is_named_rules)):
        return "csv"
    with_commas = sum(bool(_RULE_COMMA.search(line)) for line in lines)
    if any("=>" in line for line in lines) or (is_named_rules and with_commas):
        return "solr"
    if is_named_table or (starts_with_ids(table.rows) and not indented):
        return "csv"
    if with_commas > len(lines) / 2 and indented < len(lines) / 2:
        return "solr"
    return "csv" if sum("\t" in line.strip() for line in lines) > len(lines) / 2 else "outline"


def _has_header(table: Table, is_named_rules: bool) -> bool:
    """Columns of one kind are not enough: "label, name, title" could be a rule of synonyms."""
    columns = known_columns(table).values()
    if is_named_rules:
        return any(column.role in ("alternative", "use") for column in columns)
    kinds = {(column.role, column.language, column.level) for column in columns}
    return len(kinds) > 1 and len(table.above) < _TITLE_LINES
