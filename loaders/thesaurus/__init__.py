"""Read a thesaurus in any format."""

import re

from loaders.errors import InputError
from loaders.files.archive import is_archive
from loaders.files.formats import detect
from loaders.files.rdf import RDF_FORMATS, Statements, parse_rdf
from loaders.files.source import Location, decode, describe, file_name, read_bytes
from loaders.naming import default_name
from loaders.records import Thesaurus
from loaders.tables.columns import known_columns, recognise_column
from loaders.tables.table import TABLE_SUFFIXES, is_workbook, parse_tables, parse_text_table
from loaders.thesaurus.layouts import names_concepts, parse_concept_tables, starts_with_ids
from loaders.thesaurus.obo import parse_obo
from loaders.thesaurus.outline import parse_outline
from loaders.thesaurus.roget import EBOOK, parse_roget
from loaders.thesaurus.skos import parse_skos
from loaders.thesaurus.solr import parse_solr
from loaders.thesaurus.tbx import parse_tbx
from loaders.thesaurus.tidy import tidy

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


def read_thesaurus(
    location: Location, name: str | None = None, language: str | None = None
) -> Thesaurus:
    """The thesaurus in a file or at a URL. `language` is that of the texts that have no tag."""
    return read_with_statements(location, name, language)[0]


def read_with_statements(
    location: Location, name: str | None = None, language: str | None = None
) -> tuple[Thesaurus, Statements]:
    """A thesaurus, and the RDF statements that it came from, if any."""
    data = read_bytes(location)
    kind, text = _format_and_text(data, location)
    if kind in _OTHER_THINGS:
        raise InputError(f"{describe(location)} {_OTHER_THINGS[kind]}.")
    return _parse(kind, data, text, location, name, language)


def reread(stored: Thesaurus, language: str | None = None) -> Thesaurus:
    """What a stored thesaurus's source says, without what was added to it since."""
    is_text = not (is_workbook(stored.source) or is_archive(stored.source))
    text = decode(stored.source, stored.name) if is_text else ""
    return _parse(stored.format, stored.source, text, stored.name, stored.name, language)[0]


def _parse(
    kind: str, data: bytes, text: str, location: Location, name: str | None, language: str | None
) -> tuple[Thesaurus, Statements]:
    place = describe(location)
    statements = Statements(parse_rdf(text, kind, place) if kind in RDF_FORMATS else ())
    if kind == "roget":
        return parse_roget(data, place, name or "roget")[0], statements
    if kind in RDF_FORMATS:
        if not statements:
            raise InputError(f"{place} holds no RDF statements.")
        thesaurus = parse_skos(statements, location, name)
    elif kind == "obo":
        thesaurus = parse_obo(text, location, name)
    elif kind in ("xlsx", "csv"):
        tables = parse_tables(data, place, recognise_column)
        thesaurus = parse_concept_tables(tables, name or default_name("", location), language)
    else:
        parse = {"tbx": parse_tbx, "solr": parse_solr, "outline": parse_outline}[kind]
        thesaurus = parse(text, place, name or default_name("", location))
    thesaurus.format, thesaurus.source = kind, data
    return tidy(thesaurus, place, language), statements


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
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith("#")]
    sample = "\n".join(lines[:300]).replace('"', "")
    table = parse_text_table(sample, describe(location), recognise_column)
    columns = known_columns(table).values()
    is_named_table = file.suffix.lower() in TABLE_SUFFIXES
    # "label, name, title" could as well be a rule of synonyms.
    kinds = {column[:3] for column in columns}
    is_named_rules = "synonym" in file.stem.lower()
    has_header = len(kinds) > 1 and len(table.above) < 5
    if is_named_rules:
        has_header = any(column.role in ("alternative", "use") for column in columns)
    indented = sum(line[0].isspace() for line in lines)
    is_one_column = all(len(row.cells) == 1 for row in table.rows) and '"' not in text
    is_nested = any(line.startswith(("  ", "\t")) for line in lines) and len(
        lines
    ) / 3 < indented < len(lines)
    if (
        is_one_column
        and not table.above
        and (is_nested or sample.count(" > ") > len(table.rows) / 3)
    ):
        return "outline"
    if names_concepts(table) and (is_named_table or has_header):
        return "csv"
    with_commas = sum(bool(re.search(r"(?<!\\),", line)) for line in lines)
    if any("=>" in line for line in lines) or (is_named_rules and with_commas):
        return "solr"
    if is_named_table or (starts_with_ids(table.rows) and not indented):
        return "csv"
    if with_commas > len(lines) / 2 and indented < len(lines) / 2:
        return "solr"
    return "csv" if sum("\t" in line.strip() for line in lines) > len(lines) / 2 else "outline"
