"""WN-LMF, the Global Wordnet Association's XML."""

from collections import defaultdict
from typing import NamedTuple
from xml.etree.ElementTree import Element

from loaders import limits
from loaders.errors import InputError
from loaders.languages import language_tag
from loaders.lexicon.omw import synset_id
from loaders.limits import tidy_text
from loaders.naming import default_name
from loaders.records import Lexicon, Relation, Sense, Word, clean_text

# WN-LMF's relations under the names that WordNet's reader gives them. "<" marks an inverse.
_RELATIONS = {"hypernym": "hypernym", "hyponym": "<hypernym", "pertainym": "pertains"}
_RELATIONS |= {"instance_hypernym": "instance", "instance_hyponym": "<instance"}
_RELATIONS |= {"domain_topic": "topic", "has_domain_topic": "<topic"}
_SYMMETRIC = {"similar": "similar", "also": "also", "derivation": "derived", "antonym": "antonym"}
_SYMMETRIC |= dict.fromkeys(("anto_gradable", "anto_simple", "anto_converse"), "antonym")


class _End(NamedTuple):
    """One end of a relation."""

    synset: str
    word: str = ""


def parse_lmf(root: Element, place: str, name: str | None) -> Lexicon:
    lexicons = [element for element in root if element.tag in ("Lexicon", "LexiconExtension")]
    words, uses = _entries(lexicons, place)
    senses = {
        synset.get("id", ""): _sense(synset, words, language_tag(lexicon.get("language")))
        for lexicon in lexicons
        for synset in lexicon.iter("Synset")
    }
    for synset in words.keys() - senses.keys():
        senses[synset] = Sense(synset, tuple(sorted(set(words[synset]))))
    if not words:
        raise InputError(f"{place} has no lexical entries.")
    name = name or lexicons[0].get("id") or default_name("", place)
    relations = _relations(root, uses, set(senses))
    # The Open Multilingual Wordnet's lexicons have no structure of their own, only Princeton's ids.
    expands = root.find(".//Requires") is not None or not any(s.definition for s in senses.values())
    if expands and not relations and all(map(synset_id, senses)):
        aligned = [sense._replace(id=synset_id(sense.id)) for sense in senses.values()]
        return Lexicon(name, "translation", sorted(sense for sense in aligned if sense.words))
    return Lexicon(name, "dictionary", sorted(senses.values()), relations)


def _entries(lexicons: list[Element], place: str) -> tuple[dict[str, list[Word]], dict[str, _End]]:
    """The words of each synset, and the synset and word of each of the file's senses."""
    words: dict[str, list[Word]] = defaultdict(list)
    uses = {}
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
                uses[use.get("id", "")] = _End(use.get("synset", ""), text)
    return words, uses


def _sense(synset: Element, words: dict[str, list[Word]], language: str) -> Sense:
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


def _relations(root: Element, uses: dict[str, _End], synsets: set[str]) -> list[Relation]:
    relations = set()
    for owner in (*root.iter("Synset"), *root.iter("Sense")):
        for link in (child for child in owner if child.tag.endswith("Relation")):
            written = link.get("relType", "")
            kind = _RELATIONS.get(written) or _SYMMETRIC.get(written)
            a, b = (
                uses.get(end, _End(end)) for end in (owner.get("id", ""), link.get("target", ""))
            )
            if not kind or a.synset == b.synset or not {a.synset, b.synset} <= synsets:
                continue
            if kind != "antonym":
                a, b = _End(a.synset), _End(b.synset)
            if kind.startswith("<") or (written in _SYMMETRIC and b < a):
                a, b = b, a
            relations.add(Relation(a.synset, kind.lstrip("<"), b.synset, a.word, b.word))
    return sorted(relations)
