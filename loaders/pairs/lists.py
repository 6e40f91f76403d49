"""Lists of pairs: correspondences (a plain table or SSSOM) and opposites."""

import re
from typing import cast, get_args

from loaders.errors import InputError
from loaders.files.archive import is_zip
from loaders.files.source import Location, decode, describe, read_bytes
from loaders.records import Correspondence, Opposition, OppositionKind
from loaders.tables.table import Record, parse_records

_CORRESPONDENCE_COLUMNS = {
    "speciality": ("specialty", "subject_id", "subject", "source", "concept", "term", "from", "s"),
    "general": ("object_id", "object", "target", "head", "roget", "general concept", "to", "g"),
    "weight": ("confidence", "score", "strength"),
    "predicate_id": ("predicate", "relation"),
    "predicate_modifier": (),
}
_OPPOSITE_COLUMNS = {
    "a": ("term", "word", "concept", "term a", "term 1", "term1", "word 1", "word1", "mot"),
    "b": (
        *("opposite", "antonym", "term b", "term 2", "term2", "word 2", "word2"),
        *("opposites", "antonyms", "opposite of", "antonyme", "contraire"),
    ),
    "kind": ("type",),
    "context": ("domain", "contexte"),
}
# How far a speciality concept takes on the meaning of the general one that it is matched with.
_MATCH_WEIGHTS = {"closematch": 0.8, "broadmatch": 0.8, "subclassof": 0.8, "narrowmatch": 0.5}
_MATCH_WEIGHTS |= {"relatedmatch": 0.3, "differentfrom": 0.0, "disjointwith": 0.0}
_PREFIX = re.compile(r"""^"?#\s+["']?([\w.-]+)["']?:\s+["']?((?:https?|urn):[^\s"',;]*)""", re.M)
_METADATA = re.compile(r'\A(?:(?:"?#[^\n]*|[ \t,;]*)\n)+')


def read_correspondences(location: Location) -> list[Correspondence]:
    """Speciality concepts with their general ones, by URI or by label.

    A match that SSSOM negates has weight 0, which keeps it from being proposed.
    """
    place = describe(location)
    data = read_bytes(location)
    prefixes = {}
    if not is_zip(data) and (metadata := _METADATA.match(text := decode(data, place))):
        prefixes = dict(_PREFIX.findall(metadata[0]))
        data = ("\n" * metadata[0].count("\n") + text[metadata.end() :]).encode()

    def expanded(reference: str) -> str:
        prefix, colon, local = reference.partition(":")
        return prefixes[prefix] + local if colon and prefix in prefixes else reference.strip("<>")

    weights: dict[tuple[str, str], float] = {}
    for record in parse_records(data, place, _CORRESPONDENCE_COLUMNS, ("speciality", "general")):
        speciality, general = _ends(record, "speciality", "general")
        if "sssom:NoTermFound" not in (speciality, general):
            pair, weight = (expanded(speciality), expanded(general)), _weight(record)
            earlier = weights.get(pair, weight)
            weights[pair] = max(weight, earlier) if weight and earlier else 0.0
    if not weights:
        raise InputError(f"{place} holds no correspondences.")
    return [Correspondence(*pair, weight) for pair, weight in sorted(weights.items())]


def read_opposites(location: Location) -> list[Opposition]:
    """Pairs of terms or URIs, each with an optional kind and context."""
    place = describe(location)
    oppositions = set()
    for record in parse_records(read_bytes(location), place, _OPPOSITE_COLUMNS, ("a", "b")):
        if record.values["a"].startswith("#"):
            continue
        a, others = _ends(record, "a", "b")
        kind = record.values["kind"].lower() or "global"
        if kind not in get_args(OppositionKind):
            kinds = ", ".join(get_args(OppositionKind))
            raise InputError(f"{record.place}: “{kind}” is no kind of opposition. Use {kinds}.")
        for b in filter(None, map(str.strip, others.split("|"))):
            first, second = sorted((a, b))
            context = record.values["context"]
            oppositions.add(Opposition(first, second, cast(OppositionKind, kind), context))
    if not oppositions:
        raise InputError(f"{place} holds no opposites.")
    return sorted(oppositions)


def _ends(record: Record, first: str, second: str) -> tuple[str, str]:
    if not (record.values[first] and record.values[second]):
        raise InputError(f"{record.place}: one side of the pair is empty.")
    return record.values[first], record.values[second]


def _weight(record: Record) -> float:
    written = record.values["weight"] or "1"
    number = re.fullmatch(r"(\d*[.,]?\d+(?:[eE][-+]?\d+)?) ?(%?)", written)
    if not number:
        raise InputError(f"{record.place}: the weight “{written}” is not a number of 0 or more.")
    if record.values["predicate_modifier"].lower() == "not":
        return 0.0
    weight = float(number[1].replace(",", ".")) / (100 if number[2] else 1)
    predicate = re.split("[:#]", record.values["predicate_id"].lower())[-1]
    return round(weight * _MATCH_WEIGHTS.get(predicate, 1.0), 6)
