"""Lexicons: WordNet's database, Open Multilingual Wordnet tab files and WN-LMF."""

import re
from pathlib import Path

from loaders.errors import InputError
from loaders.files.archive import is_archive
from loaders.files.formats import detect
from loaders.files.markup import parse_xml
from loaders.files.source import Location, decode, describe, read_bytes
from loaders.lexicon.lmf import parse_lmf
from loaders.lexicon.omw import parse_omw
from loaders.lexicon.wordnet import parse_wordnet, read_wordnet
from loaders.naming import default_name
from loaders.records import Lexicon


def read_lexicon(
    location: Location, name: str | None = None, language: str | None = None
) -> Lexicon:
    """A dictionary, or a translation that puts another language's words on WordNet's senses."""
    place = describe(location)
    if Path(location).expanduser().is_dir():
        return read_wordnet(location, name or "wordnet")
    data = read_bytes(location)
    if is_archive(data):
        return parse_wordnet(data, place, name or "wordnet")
    text = decode(data, place)
    if detect(text, "") == "wn-lmf":
        return parse_lmf(parse_xml(text, place), place, name)
    if re.search(r"(?m)^\W*\d{8}-[a-zA-Z]\b", text[:100_000]):
        return parse_omw(text, place, name or default_name("", location), language)
    raise InputError(
        f"{place} is not a WordNet database, an Open Multilingual Wordnet tab file or WN-LMF. "
        "Load terms with their definitions as a glossary."
    )
