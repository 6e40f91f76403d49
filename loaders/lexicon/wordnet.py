"""Princeton WordNet's database files (data.noun, index.sense, ...), in a folder or an archive."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from loaders.errors import InputError
from loaders.files.archive import is_archive, members
from loaders.files.source import Location, describe, read_bytes
from loaders.records import Lexicon, Relation, Sense, Word, term_key

_FILE_SUFFIXES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_FILES = {
    "index.sense",
    *(f"{kind}.{suffix}" for kind in ("data", "index") for suffix in _FILE_SUFFIXES.values()),
}
_SENSE_KEY_POS = dict(zip("12345", "nvara", strict=True))

# The pointers that the model uses. Their inverses (hyponym, topic member) are implied.
_DIRECTED = {"@": "hypernym", "@i": "instance", ";c": "topic", "\\": "pertains"}
_SYMMETRIC = {"&": "similar", "$": "similar", "^": "also", "+": "derived", "!": "antonym"}

# The lexicographer files, by number.
_DOMAINS = (
    *("adj.all", "adj.pert", "adv.all"),
    *(
        f"noun.{name}"
        for name in "Tops act animal artifact attribute body cognition communication event "  # noqa: SIM905
        "feeling food group location motive object person phenomenon plant possession process "
        "quantity relation shape state substance time".split()
    ),
    *(
        f"verb.{name}"
        for name in "body change cognition communication competition consumption contact "  # noqa: SIM905
        "creation emotion motion perception possession social stative weather".split()
    ),
    "adj.ppl",
)
_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)$")
_FIRST_EXAMPLE = re.compile(r'[;:,]\s*(?:e\.g\.,?\s*)?"')

Usage = dict[tuple[str, str], tuple[int, int]]  # (lemma, synset) -> (rank, tagged count)


class _Synset(NamedTuple):
    sense: Sense
    words: list[str]  # in the file's order, by which pointers number them
    pointers: list[str]  # four fields to a pointer


def read_wordnet(location: Location, name: str = "wordnet") -> Lexicon:
    """Read the synsets as senses with ids such as `00001740-a`.

    Of several versions in one folder or archive, 3.0 is read: other wordnets are aligned with it.
    """
    place, folder = describe(location), Path(location).expanduser()
    if not folder.is_dir():
        return parse_wordnet(read_bytes(location), place, name)
    paths = (path for path in folder.rglob("*") if path.name in _FILES)
    contents = {PurePosixPath(*path.relative_to(folder).parts): read_bytes(path) for path in paths}
    return _lexicon(_database_files(contents, place), place, name)


def parse_wordnet(archive: bytes, place: str, name: str) -> Lexicon:
    contents = members(archive, place, _FILES.__contains__) if is_archive(archive) else {}
    return _lexicon(_database_files(contents, place), place, name)


def _lexicon(files: dict[str, str], place: str, name: str) -> Lexicon:
    try:
        usage = _usage(files)
    except (ValueError, IndexError, KeyError) as error:
        raise InputError(f"{place}: WordNet's index files are damaged.") from error
    synsets = []
    for pos, suffix in _FILE_SUFFIXES.items():
        for number, line in _entries(files[f"data.{suffix}"]):
            try:
                synsets.append(_synset(line, pos, usage))
            except (ValueError, IndexError) as error:
                raise InputError(
                    f"{place}: line {number} of data.{suffix} is not a WordNet synset."
                ) from error
    relations, dangling = _relations(synsets)
    notices = [f"{dangling:,} pointers lead to no synset and were left out."] if dangling else []
    return Lexicon(name, "dictionary", [synset.sense for synset in synsets], relations, notices)


def _database_files(contents: Mapping[PurePosixPath, bytes], place: str) -> dict[str, str]:
    folders = {member.parent for member in contents if member.name == "data.noun"}
    if not folders:
        raise InputError(f"{place}: no WordNet database (data.noun) was found.")
    folder = min(folders, key=lambda candidate: ("3.0" not in str(candidate), candidate))
    files = {
        member.name: content.decode("utf-8-sig", errors="replace")
        for member, content in contents.items()
        if member.parent == folder
    }
    if missing := sorted(_FILES - {"index.sense"} - set(files)):
        raise InputError(f"{place}: the WordNet database lacks {', '.join(missing)}.")
    return files


def _entries(text: str) -> Iterator[tuple[int, str]]:
    """Numbered lines, without the indented licence that opens each file."""
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.startswith(" "):
            yield number, line


def _usage(files: dict[str, str]) -> Usage:
    """Ranks and tagged counts from index.sense, or ranks alone where a copy lacks that file."""
    usage: Usage = {}
    if "index.sense" in files:
        for _, line in _entries(files["index.sense"]):
            key, offset, rank, count = line.split()
            lemma, _, code = key.partition("%")
            usage[lemma, f"{offset}-{_SENSE_KEY_POS[code[0]]}"] = int(rank), int(count)
        return usage
    for pos, suffix in _FILE_SUFFIXES.items():
        for _, line in _entries(files[f"index.{suffix}"]):
            fields = line.split()
            for position, offset in enumerate(fields[-int(fields[2]) :], 1):
                usage[fields[0], f"{offset}-{pos}"] = position, 0
    return usage


def _synset(line: str, pos: str, usage: Usage) -> _Synset:
    """A line is: offset, domain, type, the count of words, the words, that of pointers, those."""
    record, gloss = line.split("|", 1)
    offset, domain, _, word_count, *fields = record.split()
    identifier = f"{offset}-{pos}"
    end = 2 * int(word_count, 16)
    lemmas = [_POSITION_MARKER.sub("", lemma) if pos == "a" else lemma for lemma in fields[:end:2]]
    words: dict[str, Word] = {}
    texts = []
    for lemma in lemmas:
        text = lemma.replace("_", " ")
        word = Word(text, "en", *usage.get((lemma.lower(), identifier), (1, 0)))
        texts.append(words.setdefault(term_key(text), word).text)
    example = _FIRST_EXAMPLE.search(gloss)
    sense = Sense(
        identifier,
        tuple(sorted(words.values())),
        pos,
        definition=gloss[: example.start() if example else None].strip(),
        language="en",
        examples=gloss[example.end() - 1 :].strip() if example else "",
        domain=_DOMAINS[int(domain)],
    )
    pointers = fields[end + 1 : end + 1 + 4 * int(fields[end])]
    if len(pointers) % 4:
        raise ValueError("a pointer is cut short")
    return _Synset(sense, texts, pointers)


def _relations(synsets: list[_Synset]) -> tuple[list[Relation], int]:
    """Each relation once, and the number of pointers to nowhere. Antonyms keep their words."""
    words = {synset.sense.id: synset.words for synset in synsets}
    relations = set()
    dangling = 0
    for sense, _, fields in synsets:
        subject = sense.id
        for symbol, offset, pos, ends in zip(*(fields[i::4] for i in range(4)), strict=True):
            kind = _DIRECTED.get(symbol) or _SYMMETRIC.get(symbol)
            target = f"{offset}-{'a' if pos == 's' else pos}"
            if kind is None or target == subject:
                continue
            if target not in words:
                dangling += 1
                continue
            first, second = (subject, ""), (target, "")
            if kind == "antonym":
                first = subject, _numbered_word(words[subject], ends[:2])
                second = target, _numbered_word(words[target], ends[2:])
            if symbol in _SYMMETRIC and second < first:
                first, second = second, first
            relations.add(Relation(first[0], kind, second[0], first[1], second[1]))
    return sorted(relations), dangling


def _numbered_word(words: list[str], number: str) -> str:
    """The word that one end of a pointer names; none if it names the whole synset."""
    return {f"{i:02x}": word for i, word in enumerate(words, 1)}.get(number, "")
