"""Tables of word pairs to score, and the gold sets that scores are measured against."""

import math
from typing import Literal, NamedTuple

from loaders.errors import InputError
from loaders.files.source import Location, describe, file_name
from loaders.tables.table import Record, read_columns, read_records

_PAIR_COLUMNS = {
    "a": ("word1", "word 1", "term1", "term 1", "word a", "term a"),
    "b": ("word2", "word 2", "term2", "term 2", "word b", "term b"),
}
_POS_COLUMN = {"pos": ("part of speech",)}
_GOLD_COLUMNS = {
    **_PAIR_COLUMNS,
    "score": ("similarity", "rating", "simlex999", "human mean"),
    "antonym": (),
    **_POS_COLUMN,
    "word": (),
    "choices": (),
    "answer": (),
}
_TRUTH = {"1": 1.0, "true": 1.0, "yes": 1.0, "0": 0.0, "false": 0.0, "no": 0.0}


class Pairs(NamedTuple):
    a: list[str]
    b: list[str]
    pos: list[str]  # as written; empty where none is given


class GoldSet(NamedTuple):
    """Pairs with a rating each, with 1 for antonyms, or with 1 for the answer to a question."""

    name: str
    task: Literal["similarity", "antonymy", "closest opposite"]
    pairs: Pairs
    truth: list[float]
    questions: list[int]  # the question that each pair belongs to, if the set has questions


def read_pairs(location: Location) -> Pairs:
    """A table with the columns `a` and `b`, and perhaps `pos`."""
    return Pairs(**read_columns(location, _PAIR_COLUMNS | _POS_COLUMN, ["a", "b"]))


def read_gold(location: Location) -> GoldSet:
    """A table of `a`, `b` and `score` or `antonym`; or of `word`, `choices` and `answer`."""
    name = file_name(location).stem
    records = read_records(location, _GOLD_COLUMNS, [])
    filled = {column for record in records for column, value in record.values.items() if value}
    if filled >= {"word", "choices", "answer"}:
        return _questions(name, records)
    if filled >= {"a", "b"}:
        for place, values in records:
            if not values["a"] or not values["b"]:
                raise InputError(f"{place}: a pair needs a word in both a and b.")
    if filled >= {"a", "b", "score"}:
        return GoldSet(name, "similarity", _pairs(records), list(map(_rating, records)), [])
    if filled >= {"a", "b", "antonym"}:
        return GoldSet(name, "antonymy", _pairs(records), list(map(_verdict, records)), [])
    raise InputError(
        f"{describe(location)} is no gold set. It needs rows under the columns a, b and score; "
        "a, b and antonym; or word, choices and answer."
    )


def _pairs(records: list[Record]) -> Pairs:
    return Pairs(*([record.values[column] for record in records] for column in Pairs._fields))


def _rating(record: Record) -> float:
    text = record.values["score"]
    try:
        rating = float(text.replace(",", "."))
    except ValueError:
        rating = math.nan
    if not math.isfinite(rating):
        raise InputError(f"{record.place}: the score “{text}” is not a number.")
    return rating


def _verdict(record: Record) -> float:
    text = record.values["antonym"]
    if text.lower() not in _TRUTH:
        raise InputError(f"{record.place}: “antonym” must be 1 or 0, not “{text}”.")
    return _TRUTH[text.lower()]


def _questions(name: str, records: list[Record]) -> GoldSet:
    gold = GoldSet(name, "closest opposite", Pairs([], [], []), [], [])
    for number, (place, values) in enumerate(records):
        choices = [choice.strip() for choice in values["choices"].split("|")]
        if values["answer"] not in choices:
            raise InputError(f"{place}: the answer “{values['answer']}” is not among the choices.")
        gold.pairs.a.extend([values["word"]] * len(choices))
        gold.pairs.b.extend(choices)
        gold.pairs.pos.extend([values["pos"]] * len(choices))
        gold.truth.extend(float(choice == values["answer"]) for choice in choices)
        gold.questions.extend([number] * len(choices))
    return gold
