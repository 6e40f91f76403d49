"""Roget's Thesaurus of 1911, as Project Gutenberg's e-book 10681 has it.

The heads are the general concepts, under classes, divisions, sections and groups. Each run of
words between semicolons is one sense of the kernel, which evokes its head.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator

from loaders.errors import InputError
from loaders.files.archive import is_archive, members
from loaders.files.source import Location, decode, describe, read_bytes
from loaders.records import (
    Concept,
    Label,
    Lexicon,
    Note,
    Opposition,
    Sense,
    Thesaurus,
    Word,
    clean_text,
    term_key,
)

EBOOK = "10681-body"  # how the name of the e-book's file starts

_NAMESPACE = "urn:termloom:roget:"
_HEAD = re.compile(r"(\d+[a-z]?)\.?\s(.{0,200}?)--(.*)", re.DOTALL)
_PART_OF_SPEECH = re.compile(r"(?<![\w.\[])(N|V|Adj|Adv|Phr|Int|Pref|Pron)\.(?=\s)")
_TAGS = {"N": "n", "V": "v", "Adj": "a", "Adv": "r"}
_CROSS_LINK = re.compile(r"&c\.?\s*(?:\([^)]*\)\s*)?(\d+[a-z]?)\b")
_ET_CETERA = re.compile(r"(?:&c|\betc)\b[^,;]*")
_ASIDE = re.compile(r"\[[^\]]*\]|\([^)]*\)|\{[^}]*\}")
_OPPOSITE = re.compile(r"\{(?:opp|ant)\.?\s+(?:of\s+|to\s+)?(\d+[a-z]?)\}")
_ENTRY = re.compile(r"[A-Za-z][A-Za-z'-]*(?: [A-Za-z][A-Za-z'-]*){0,3}")

# From the widest to the narrowest. A title that fits none, such as "Absolute", is narrower still.
_TITLES = [
    re.compile(pattern)
    for pattern in (
        r"CLASS [IVX]+\.? (.+)",
        r"DIVISION [IVX]+\.? (.+)",
        r"SECTION [IVX]+\.? (.+)",
        r"\d+\. ([^a-z]+)",
        r"\d+\.? (.+)",
        r"\(\d+\) (.+)",
        r"\([ivx]+\) (.+)",
        r"([A-Z].+)",
    )
]


def read_roget(location: Location, name: str = "roget") -> tuple[Thesaurus, Lexicon]:
    """Read the tree and its kernel from the e-book, or from an archive that holds it."""
    return parse_roget(read_bytes(location), describe(location), name)


def parse_roget(data: bytes, place: str, name: str) -> tuple[Thesaurus, Lexicon]:
    concepts: list[Concept] = []
    senses: list[Sense] = []
    oppositions = []
    open_titles: list[tuple[int, str]] = []
    for block in re.split(r"\n\s*\n", _body(data, place)):
        if head := _HEAD.fullmatch(block.strip()):
            number, title, entry = head.groups()
            concept = _head(number, title, entry)
            concept.broader = [uri for _, uri in open_titles[-1:]]
            concepts.append(concept)
            senses.extend(_senses(concept, entry))
            oppositions += [
                Opposition(min(concept.uri, other), max(concept.uri, other))
                for other in map(_head_uri, _OPPOSITE.findall(title + entry[:60]))
            ]
            continue
        for depth, text in _titles(block):
            open_titles = [(level, uri) for level, uri in open_titles if level < depth]
            uri = f"{_NAMESPACE}group-{sum(concept.heading for concept in concepts) + 1:03}"
            broader = [above for _, above in open_titles[-1:]]
            concepts.append(Concept(uri, [Label(text, "en")], broader=broader, heading=True))
            open_titles.append((depth, uri))
    if not senses:
        raise InputError(f"{place}: no head of Roget's Thesaurus was found.")

    concepts = _linked(concepts)
    known = {concept.uri for concept in concepts}
    oppositions = sorted({pair for pair in oppositions if {pair.a, pair.b} <= known})
    thesaurus = Thesaurus(name, "Roget's Thesaurus (1911)", concepts, oppositions, format="roget")
    return thesaurus, Lexicon(f"{name}-kernel", "kernel", _ranked(senses))


def _linked(concepts: list[Concept]) -> list[Concept]:
    """Without the titles that have nothing under them, and with each cross-link at both ends."""
    parents = {uri for concept in concepts for uri in concept.broader}
    concepts = [concept for concept in concepts if not concept.heading or concept.uri in parents]
    related: dict[str, set[str]] = {concept.uri: set() for concept in concepts}
    for concept in concepts:
        for other in (related.keys() & concept.related) - {concept.uri}:
            related[concept.uri].add(other)
            related[other].add(concept.uri)
    for concept in concepts:
        concept.related = sorted(related[concept.uri])
    return concepts


def _body(data: bytes, place: str) -> str:
    if is_archive(data):
        books = members(data, place, lambda name: name.startswith(EBOOK))
        data = books[min(books)] if books else b""
    text = html.unescape(decode(data, place))
    start = re.search(r"^\W*CLASS I\s*$", text, re.MULTILINE)
    if start is None:
        raise InputError(f"{place}: this is not Roget's Thesaurus (Project Gutenberg 10681).")
    return re.split(r"End of (?:of )?E-Thesaurus|\*\*\* ?END OF", text[start.start() :])[0]


def _titles(block: str) -> Iterator[tuple[int, str]]:
    """The titles in a block that is no head, each with its depth."""
    for part in re.split(r"\n\s*(?=\d)", block):
        for depth, pattern in enumerate(_TITLES):
            if title := pattern.fullmatch(clean_text(part)):
                yield depth, title[1].rstrip(".").capitalize()
                break


def _head_uri(number: str) -> str:
    """Padded, so that the axes sort in Roget's order."""
    digits = number.rstrip("abcdefghijklmnopqrstuvwxyz")
    return f"{_NAMESPACE}{digits.zfill(4)}{number.removeprefix(digits)}"


def _head(number: str, title: str, entry: str) -> Concept:
    plain = _ASIDE.sub("", title).replace(" etc.", "")
    names = [name for part in re.split(r"[.,]", plain) if (name := clean_text(part))]
    return Concept(
        _head_uri(number),
        [Label(name, "en", "alternative" if i else "preferred") for i, name in enumerate(names)],
        [Note(clean_text(note), "en", "scope") for note in re.findall(r"\[([^\]]+)\]", title)],
        related=[_head_uri(other) for other in _CROSS_LINK.findall(entry)],
        notation=number,
    )


def _senses(head: Concept, entry: str) -> Iterator[Sense]:
    """A sense for each run of words. Its id is `head.paragraph.run`, its domain the paragraph."""
    entry = _ASIDE.sub("", entry)
    parts = _PART_OF_SPEECH.split(entry)
    paragraph_number = 0
    for tag, text in zip(["N", *parts[1::2]], parts[::2], strict=True):
        if tag not in _TAGS:
            continue
        paragraphs = [text for text in re.split(r"\.[.;\s]*\n", text) if text.strip()]
        for position, paragraph in enumerate(paragraphs):
            paragraph_number += 1
            domain = f"{head.notation}.{paragraph_number}"
            for run_number, run in enumerate(paragraph.split(";"), 1):
                if words := _words(run):
                    # Roget starts each part of speech at the heart of the idea and drifts from it.
                    weight = round(0.6 + 0.4 / (1 + 0.5 * position + 0.1 * (run_number - 1)), 2)
                    yield Sense(
                        f"{domain}.{run_number}",
                        words,
                        _TAGS[tag],
                        domain=domain,
                        evokes=((head.uri, weight),),
                    )


def _words(run: str) -> tuple[Word, ...]:
    """The words and short phrases of a run. Longer ones are sayings rather than terms."""
    texts = (clean_text(text).strip(" .!?") for text in _ET_CETERA.sub("", run).split(","))
    words = {term_key(text): Word(text, "en") for text in texts if _ENTRY.fullmatch(text)}
    return tuple(sorted(words.values()))


def _ranked(senses: list[Sense]) -> list[Sense]:
    """Rank each word's senses by how central it is to their heads."""
    seen: Counter[str] = Counter()
    ranked = []
    for sense in sorted(senses, key=lambda sense: (-sense.evokes[0][1], sense.id)):
        keys = [term_key(word.text) for word in sense.words]
        seen.update(keys)
        words = (word._replace(rank=seen[key]) for word, key in zip(sense.words, keys, strict=True))
        ranked.append(sense._replace(words=tuple(words)))
    return sorted(ranked)
