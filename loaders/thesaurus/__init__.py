"""Read a thesaurus in any format."""

from typing import NamedTuple

from pyoxigraph import Triple

from loaders.errors import InputError
from loaders.files.archive import is_archive
from loaders.files.rdf import RDF_FORMATS, Statements, parse_rdf
from loaders.files.source import Location, decode, describe, read_bytes
from loaders.languages import STARTER_LANGUAGE, guess_language
from loaders.naming import default_name
from loaders.records import UNDETERMINED, Thesaurus
from loaders.tables.columns import recognise_column
from loaders.tables.table import is_workbook, parse_tables, parse_text_table
from loaders.thesaurus.blank_nodes import named_triples
from loaders.thesaurus.layouts import parse_concept_tables
from loaders.thesaurus.obo import parse_obo
from loaders.thesaurus.outline import parse_outline
from loaders.thesaurus.recognition import recognise
from loaders.thesaurus.roget import parse_roget
from loaders.thesaurus.skos import parse_skos
from loaders.thesaurus.solr import parse_solr
from loaders.thesaurus.tbx import parse_tbx
from loaders.thesaurus.tidy import tag_texts, tidy

_TEXT_PARSERS = {"tbx": parse_tbx, "solr": parse_solr, "outline": parse_outline}


class Stated(NamedTuple):
    """What a file says. Only RDF has triples and prefixes."""

    thesaurus: Thesaurus
    triples: list[Triple]  # a concept that is a blank node has the URI that reading gave it
    prefixes: dict[str, str]


def read_thesaurus(
    location: Location, name: str | None = None, language: str | None = None
) -> Thesaurus:
    """The thesaurus in a file or at a URL.

    `language` is that of the texts that have no tag. If no label has one, their words may tell.
    """
    thesaurus, _ = read_with_statements(location, name, language)
    labels = [label for concept in thesaurus.concepts for label in concept.labels]
    if language or any(label.language != UNDETERMINED for label in labels):
        return thesaurus
    guess = guess_language(label.text for label in labels)
    if guess == UNDETERMINED:
        doubt = "are read as English, but few of their words are. Give --language."
    elif guess != STARTER_LANGUAGE:
        doubt = f"are read as “{guess}”, by their words. If that is wrong, give --language."
        tag_texts(thesaurus, guess)
    else:
        return thesaurus
    thesaurus.notices.append(f"{describe(location)}: the labels have no language tag, and {doubt}")
    return thesaurus


def read_with_statements(
    location: Location, name: str | None = None, language: str | None = None
) -> tuple[Thesaurus, Statements]:
    """A thesaurus as its file has it, and the RDF statements that it came from, if any."""
    data, place = read_bytes(location), describe(location)
    kind, text = recognise(data, location)
    if kind not in RDF_FORMATS:
        return _parse(kind, data, text, location, name, language), Statements(())
    statements = Statements(parse_rdf(text, kind, place))
    if not statements:
        raise InputError(f"{place} holds no RDF statements.")
    thesaurus, _ = parse_skos(statements, location, name)
    return _finished(thesaurus, kind, data, place, language), statements


def read_stated(stored: Thesaurus, language: str | None = None) -> Stated:
    """What a stored thesaurus's source says, without what was added to it since."""
    name, kind, data = stored.name, stored.format, stored.source
    text = "" if is_workbook(data) or is_archive(data) else decode(data, name)
    if kind not in RDF_FORMATS:
        return Stated(_parse(kind, data, text, name, name, language), [], {})
    prefixes: dict[str, str] = {}
    quads = list(parse_rdf(text, kind, name, prefixes))
    thesaurus, minted = parse_skos(Statements(quads), name, name)
    thesaurus = _finished(thesaurus, kind, data, name, language)
    return Stated(thesaurus, named_triples(quads, minted), prefixes)


def _parse(
    kind: str, data: bytes, text: str, location: Location, name: str | None, language: str | None
) -> Thesaurus:
    place = describe(location)
    if kind == "roget":
        return parse_roget(data, place, name or "roget")[0]
    if kind == "obo":
        return _finished(parse_obo(text, location, name), kind, data, place, language)
    name = name or default_name("", location)
    if kind == "xlsx":
        thesaurus = parse_concept_tables(
            parse_tables(data, place, recognise_column), name, language
        )
    elif kind == "csv":
        table = parse_text_table(text, place, recognise_column)
        thesaurus = parse_concept_tables([table], name, language)
    else:
        thesaurus = _TEXT_PARSERS[kind](text, place, name)
    return _finished(thesaurus, kind, data, place, language)


def _finished(
    thesaurus: Thesaurus, kind: str, data: bytes, place: str, language: str | None
) -> Thesaurus:
    thesaurus.format, thesaurus.source = kind, data
    return tidy(thesaurus, place, language)
