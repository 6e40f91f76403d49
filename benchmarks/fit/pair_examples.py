"""What the models that score word pairs learn from.

SimVerb's development pairs, AntSynNET's training pairs, the model-labelled pairs beside this file,
and pairs drawn from the lexicon. Any pair of a set that is only measured (SimLex-999 and the
others) is left out, in either order.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.lexicon import PARTS_OF_SPEECH, unordered_pairs
from loaders.pairs.gold import read_gold
from loaders.tables.table import read_records
from termloom.model.general import General

# `score` runs from 0 to 9. `opposition` is 2 for antonyms and 1 for words that lean opposite ways.
LABELLED = Path(__file__).with_name("model-labelled-pairs.tsv")
MEASURED_ONLY = [
    *("simlex-999", "wordsim-353-sim", "men-dev", "gre-dev"),
    *("multisimlex-fr", "rg-65-fr", "antonyms-fr"),
    *(f"antsynnet-{pos}-val" for pos in PARTS_OF_SPEECH),
]

Target = tuple[float, float]  # a value and its weight
NONE = (0.0, 0.0)


class Example(NamedTuple):
    source: str
    a: str
    b: str
    likeness: Target
    contrast: Target
    exactness: Target = NONE
    language: str = "en"


def examples(general: General, gold: Path) -> list[Example]:
    opposed = list(_antonyms_and_synonyms(gold))
    found = [*_labelled(), *_verbs(gold), *opposed, *_drawn(general, opposed)]
    measured = (read_gold(gold / f"{name}.tsv") for name in MEASURED_ONLY)
    unseen = {pair for gold_set in measured for pair in unordered_pairs(gold_set)}
    return [
        example
        for example in found
        if frozenset([example.a, example.b]) not in unseen
        and example.a.lower() != example.b.lower()
    ]


def _labelled() -> Iterator[Example]:
    columns = dict.fromkeys(["a", "b", "language", "score", "opposition"], ())
    for _, row in read_records(LABELLED, columns, list(columns)):
        opposition, rated = int(row["opposition"]), bool(row["score"])
        yield Example(
            f"labelled {row['language']}" if rated else "labelled opposites",
            row["a"],
            row["b"],
            likeness=(0.03 + 0.92 * float(row["score"]) / 9, 1) if rated else (0.08, 0.1),
            contrast=((0, 0.75, 1)[opposition], 2),
            exactness=(opposition == 2, 1 if opposition else 0.1 if rated else 0.5),
            language=row["language"],
        )


def _verbs(gold: Path) -> Iterator[Example]:
    verbs = read_gold(gold / "simverb-dev.tsv")
    for a, b, rating in zip(verbs.pairs.a, verbs.pairs.b, verbs.truth, strict=True):
        yield Example("SimVerb", a, b, (rating / 10, 1.5), (0, rating > 4))


def _antonyms_and_synonyms(gold: Path) -> Iterator[Example]:
    for pos in PARTS_OF_SPEECH:
        listed = read_gold(gold / f"antsynnet-{pos}-train.tsv")
        for a, b, opposed in zip(listed.pairs.a, listed.pairs.b, listed.truth, strict=True):
            likeness = 0.1 if opposed else 0.8, 0.03
            yield Example("AntSynNET", a, b, likeness, (opposed, 1), (0.8, 0.05 * opposed))


def _drawn(general: General, listed: list[Example]) -> Iterator[Example]:
    """Rated pairs are of common words that have to do with each other. Most pairs are neither."""
    random = np.random.default_rng(0)
    texts = general.term_texts
    for _ in range(4000):
        # Neighbours in the files share a part of speech.
        first = int(random.integers(len(listed)))
        second = (first + int(random.integers(1, 500))) % len(listed)
        a, b = listed[first].a, listed[second].b
        yield Example("unrelated", a, b, (0.04, 0.03), (0.01, 1.5), (0, 0.02))
    for a, _, b, _ in random.choice(general.antonyms, 300, replace=False):
        yield Example("antonyms", texts[a], texts[b], (0.08, 0.05), (1, 0.3), (1, 0.5))

    def relative(sense: int, kind: str) -> int:
        relatives = general.relation(kind)[[sense]].indices
        return int(random.choice(relatives)) if relatives.size else sense

    for language in ("en", "fr"):
        for a, b in random.integers(*general.languages[language], (700, 2)):
            yield Example("unrelated", texts[a], texts[b], (0.01, 0.1), (0, 1), NONE, language)
        for sense in random.choice(np.flatnonzero(~general.sense_is_kernel), 1000).tolist():
            parent = relative(sense, "hypernym")
            sibling = relative(parent, "hyponym") if parent != sense else sense
            others = [("synset", sense, 0.92)]
            if parent != sense:
                others.append(("hypernym", parent, 0.5))
            if sibling != sense and not general.relation("antonym")[sense, sibling]:
                others.append(("sibling", sibling, 0.33))
            for source, other, likeness in others:
                words = [general.words_of(end, language) for end in (sense, other)]
                if words[0].size and words[1].size:
                    a, b = (texts[random.choice(choices)] for choices in words)
                    yield Example(source, a, b, (likeness, 0.1), (0.01, 0.4), NONE, language)
