"""Lexicons: WordNet's database, Open Multilingual Wordnet tab files and WN-LMF."""

import re
from collections import defaultdict
from pathlib import Path
from xml.etree.ElementTree import Element

from loaders import limits
from loaders.errors import InputError
from loaders.files.archive import is_archive
from loaders.files.formats import detect
from loaders.files.markup import parse_xml
from loaders.files.source import Location, decode, describe, read_bytes
from loaders.languages import language_tag
from loaders.lexicon.wordnet import parse_wordnet, read_wordnet
from loaders.limits import tidy_text
from loaders.naming import default_name
from loaders.records import Lexicon, Relation, Sense, Word, clean_text
from loaders.tables.table import parse_text_table

_SYNSET = re.compile(r"(\d{8})-([nvasr])$", re.IGNORECASE)
# WN-LMF's relations under the names that WordNet's reader gives them. "<" marks an inverse.
_RELATIONS = {"hypernym": "hypernym", "hyponym": "<hypernym", "pertainym": "pertains"}
_RELATIONS |= {"instance_hypernym": "instance", "instance_hyponym": "<instance"}
_RELATIONS |= {"domain_topic": "topic", "has_domain_topic": "<topic"}
_SYMMETRIC = {"similar": "similar", "also": "also", "derivation": "derived", "antonym": "antonym"}
_SYMMETRIC |= dict.fromkeys(("anto_gradable", "anto_simple", "anto_converse"), "antonym")


def read_lexicon(
    location: Location, name: str | None = None, language: str | None = None
) -> Lexicon:
    """A dictionary, or a translation that puts another language's words on WordNet's senses."""
    place = describe(location)
    if Path(location).is_dir():
        return read_wordnet(location, name or "wordnet")
    data = read_bytes(location)
    if is_archive(data):
        return parse_wordnet(data, place, name or "wordnet")
    text = decode(data, place)
    if detect(text, "") == "wn-lmf":
        return _parse_lmf(parse_xml(text, place), place, name)
    if re.search(r"(?m)^\W*\d{8}-[a-zA-Z]\b", text[:100_000]):
        return _parse_omw(text, place, name or default_name("", location), language)
    raise InputError(
        f"{place} is not a WordNet database, an Open Multilingual Wordnet tab file or WN-LMF. "
        "Load terms with their definitions as a glossary."
    )


def _synset_id(written: str) -> str:
    """Princeton's id at the end of a synset's own, if there is one. A satellite is an adjective."""
    match = _SYNSET.search(written)
    return f"{match[1]}-{match[2].lower().replace('s', 'a')}" if match else ""


def _parse_omw(text: str, place: str, name: str, language: str | None) -> Lexicon:
    header = re.match(r"\s*#[^\t\n]*\t(\w+)", text)
    usual = header[1] if header else language
    words: dict[str, set[Word]] = defaultdict(set)
    definitions: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    for row in parse_text_table(text, place, lambda _: None).rows:
        synset = _synset_id(row.cells[0])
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
            sense = sense._replace(definition="; ".join(p[1] for p in parts), language=parts[0][2])
        senses.append(sense)
    return Lexicon(name, "translation", senses)


def _parse_lmf(root: Element, place: str, name: str | None) -> Lexicon:
    lexicons = [element for element in root if element.tag in ("Lexicon", "LexiconExtension")]
    words: dict[str, list[Word]] = defaultdict(list)
    uses: dict[str, tuple[str, str]] = {}  # the synset and the lemma of each of the file's senses
    for lexicon in lexicons:
        language = language_tag(lexicon.get("language"))
        for entry in lexicon.iter("LexicalEntry"):
            lemma = entry.find("Lemma")
            written = "" if lemma is None else lemma.get("writtenForm", "")
            if not (text := tidy_text(written, limits.LABEL_CHARACTERS, place)):
                raise InputError(f"{place}: the entry {entry.get('id')} has no written form.")
            for rank, use in enumerate(entry.iter("Sense"), 1):
                counts = [(count.text or "").strip() for count in use.iter("Count")]
                frequency = sum(int(count) for count in counts if count.isdecimal())
                words[use.get("synset", "")].append(Word(text, language, rank, frequency))
                uses[use.get("id", "")] = use.get("synset", ""), text
    senses = {
        synset.get("id", ""): _lmf_sense(synset, words, language_tag(lexicon.get("language")))
        for lexicon in lexicons
        for synset in lexicon.iter("Synset")
    }
    for synset in words.keys() - senses.keys():
        senses[synset] = Sense(synset, tuple(sorted(set(words[synset]))))
    if not words:
        raise InputError(f"{place} has no lexical entries.")
    name = name or lexicons[0].get("id") or default_name("", place)
    relations = _lmf_relations(root, uses, set(senses))
    # The Open Multilingual Wordnet's lexicons have no structure of their own, only Princeton's ids.
    expands = root.find(".//Requires") is not None or not any(s.definition for s in senses.values())
    if expands and not relations and all(map(_synset_id, senses)):
        aligned = [sense._replace(id=_synset_id(sense.id)) for sense in senses.values()]
        return Lexicon(name, "translation", sorted(sense for sense in aligned if sense.words))
    return Lexicon(name, "dictionary", sorted(senses.values()), relations)


def _lmf_sense(synset: Element, words: dict[str, list[Word]], language: str) -> Sense:
    identifier = synset.get("id", "")
    pos = synset.get("partOfSpeech", "").replace("s", "a")
    return Sense(
        identifier,
        tuple(sorted(set(words.get(identifier, ())))),
        pos if pos in ("n", "v", "a", "r") else "",
        clean_text(synset.findtext("Definition", "")),
        language,
        "; ".join(clean_text(example.text or "") for example in synset.iter("Example")),
        synset.get("lexfile") or synset.get("subject", ""),
    )


def _lmf_relations(
    root: Element, uses: dict[str, tuple[str, str]], synsets: set[str]
) -> list[Relation]:
    relations = set()
    for owner in (*root.iter("Synset"), *root.iter("Sense")):
        for link in (child for child in owner if child.tag.endswith("Relation")):
            written = link.get("relType", "")
            kind = _RELATIONS.get(written) or _SYMMETRIC.get(written)
            ends = [
                uses.get(end, (end, "")) for end in (owner.get("id", ""), link.get("target", ""))
            ]
            if not kind or ends[0][0] == ends[1][0] or not {end[0] for end in ends} <= synsets:
                continue
            if kind != "antonym":
                ends = [(synset, "") for synset, _ in ends]
            if kind.startswith("<") or (written in _SYMMETRIC and ends[1] < ends[0]):
                ends.reverse()
            relations.add(
                Relation(ends[0][0], kind.lstrip("<"), ends[1][0], ends[0][1], ends[1][1])
            )
    return sorted(relations)
