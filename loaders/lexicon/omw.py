"""The Open Multilingual Wordnet's tab files: a language's words on WordNet 3.0's senses."""

import re
from collections import defaultdict

from loaders import limits
from loaders.errors import InputError
from loaders.languages import language_tag
from loaders.limits import tidy_text
from loaders.records import Lexicon, Sense, Word, clean_text
from loaders.tables.table import parse_text_table

_SYNSET = re.compile(r"(\d{8})-([nvasr])$", re.IGNORECASE)


def synset_id(written: str) -> str:
    """Princeton's id at the end of a synset's own, if there is one. A satellite is an adjective."""
    match = _SYNSET.search(written)
    return f"{match[1]}-{match[2].lower().replace('s', 'a')}" if match else ""


def parse_omw(text: str, place: str, name: str, language: str | None) -> Lexicon:
    header = re.match(r"\s*#[^\t\n]*\t(\w+)", text)
    usual = header[1] if header else language
    words: dict[str, set[Word]] = defaultdict(set)
    definitions: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for row in parse_text_table(text, place, lambda _: None).rows:
        synset = synset_id(row.cells[0])
        if row.cells[0].startswith("#") or not (synset or words):
            continue
        if not synset or len(row.cells) < 2:
            raise InputError(f"{place}, line {row.number}: expected a synset, a type and a word.")
        tag, _, kind = row.cells[1].lower().partition(":")
        if not kind:
            tag, kind = "", tag
        own = language_tag(tag or usual)
        if kind == "lemma" and row.cell(2):
            lemma = tidy_text(row.cells[2].replace("_", " "), limits.LABEL_CHARACTERS, place)
            words[synset].add(Word(lemma, own))
        elif kind == "def":
            definitions[synset].append((row.cell(2), clean_text(row.cells[-1]), own))
    if not words:
        raise InputError(f"{place} has no lemma rows.")
    senses = []
    for synset, own_words in sorted(words.items()):
        sense = Sense(synset, tuple(sorted(own_words)), synset[-1])
        if parts := sorted(definitions.get(synset, ())):
            _, texts, languages = zip(*parts, strict=True)
            sense = sense._replace(definition="; ".join(texts), language=languages[0])
        senses.append(sense)
    return Lexicon(name, "translation", senses)
