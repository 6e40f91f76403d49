"""What the lexicon and the thesaurus's usage say of the runs of words that two terms exchange."""

from typing import NamedTuple

import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import Prefix

from termloom.model.emergence.evidence.pairs import Pairs, tabulated
from termloom.model.emergence.scoring import Measures
from termloom.model.emergence.terms.dictionary import UNKNOWN, Scores
from termloom.model.emergence.terms.wording import Wording, letters
from vectors.conceptual.operators import dot, normalise


def exchanged(pairs: Pairs) -> Measures:
    """The evidence on each pair's exchanges. Of two, the weaker counts."""
    general, swaps = pairs.general, pairs.distinct_exchanges
    known = pairs.in_lexicon.exchanges | tabulated(_Shape, (_shape(pairs, *e) for e in swaps))
    bags = [pairs.bags([exchange[side] for exchange in swaps]) for side in (0, 1)]
    for name, vectors in ("cosine", general.term_vectors), ("lexical", general.term_wordings):
        known[name] = dot(*(normalise(bag @ vectors) for bag in bags))

    # Place -1 stands for no exchange at all.
    numbers = {exchange: number for number, exchange in enumerate(swaps)}
    places = [[numbers[exchange] for exchange in found] or [-1] for found in pairs.exchanges]
    first, last = (np.array([found[end] for found in places]) for end in (0, -1))
    measures = {}
    for name, values in known.items():
        values = np.append(values, UNKNOWN)
        measures[f"part_{name}"] = np.minimum(values[first], values[last])
        if name in Scores._fields:
            measures[f"best_part_{name}"] = np.maximum(values[first], values[last])
    return measures


def exchanged_elsewhere(pairs: Pairs) -> Measures:
    """How often the same exchange keeps another label's concept, and how often it changes it."""
    usage = pairs.profiles.usage
    counts = [
        min((usage.exchanges(x, y, (a.meaning, b.meaning)) for x, y in found), default=(0, 0))
        for (a, b), found in zip(pairs.ends, pairs.exchanges, strict=True)
    ]
    kept, changed = np.array(counts, dtype=np.float32).T
    share = kept / (kept + changed + 1)
    return {"part_kept": kept, "part_changed": changed, "part_kept_share": share}


class _Shape(NamedTuple):
    spelling: float
    stem: float
    initials: bool
    prefixes: int  # how many of the dictionary's antonyms differ by the same ones


def _shape(pairs: Pairs, left: Wording, right: Wording) -> _Shape:
    dictionary = pairs.profiles.dictionary
    x, y = letters(left), letters(right)
    short, long = sorted((left, right), key=len)
    turned = dictionary.reversal(x, y)
    return _Shape(
        spelling=fuzz.ratio(x, y) / 100,
        stem=Prefix.similarity(x, y) / min(len(x), len(y)),
        initials=len(long) > 1 and letters(short).lower() == "".join(word[0] for word in long),
        prefixes=dictionary.prefixes[turned.old][turned.new] if turned else 0,
    )
