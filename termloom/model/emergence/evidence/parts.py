"""What the lexicon and the thesaurus's own usage say of the words by which two terms differ."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from rapidfuzz import fuzz
from rapidfuzz.distance import Prefix
from scipy.sparse import csr_array

from termloom.model.columns import tabulate
from termloom.model.emergence.evidence.pairs import Pairs, named
from termloom.model.emergence.scoring import Measures
from termloom.model.emergence.terms.dictionary import UNKNOWN
from termloom.model.emergence.terms.terminology import PREFERRED_NAME
from termloom.model.emergence.terms.wording import Wording, letters
from vectors.conceptual.operators import dot, normalise
from vectors.conceptual.pairwise import dots
from vectors.conceptual.rows import adjacency

_SAME_STEM = 5  # letters
_STEM_ECHO = 0.6


def exchanges(pairs: Pairs) -> Measures:
    """The evidence on each pair's exchanges. Of two, the weaker counts."""
    general, speller = pairs.general, pairs.speller
    swaps = sorted({exchange for found in pairs.exchanges for exchange in found})
    sides = [[exchange[side] for exchange in swaps] for side in (0, 1)]
    x, y = (np.array(list(map(speller.row, side)), dtype=np.int64) for side in sides)
    known = pairs.profiles.dictionary.compare(x, y)
    x, y = (np.array(list(map(speller.head_row, side)), dtype=np.int64) for side in sides)
    asked = (known["antonymy"] == UNKNOWN) & (np.minimum(x, y) >= 0)
    known["head_antonymy"] = known["antonymy"].copy()
    known["head_antonymy"][asked] = pairs.profiles.dictionary.scores(x[asked], y[asked]).antonymy
    bags = [_bags(pairs, side) for side in sides]
    for name, vectors in ("cosine", general.term_vectors), ("lexical", general.term_wordings):
        known[name] = dot(*(normalise(bag @ vectors) for bag in bags))
    shapes = [_morphology(pairs, *exchange) for exchange in swaps]
    known |= named(("spelling", "stem", "initials", "prefixes"), shapes)

    # Place -1 stands for no exchange at all.
    numbers = {exchange: number for number, exchange in enumerate(swaps)}
    places = [[numbers[exchange] for exchange in found] or [-1] for found in pairs.exchanges]
    first, last = (np.array([found[end] for found in places]) for end in (0, -1))
    measures = {}
    for name, values in known.items():
        values = np.append(values, UNKNOWN)
        measures[f"part_{name}"] = np.minimum(values[first], values[last])
        if name in ("synonymy", "antonymy"):
            measures[f"best_part_{name}"] = np.maximum(values[first], values[last])

    return measures | _exchanged_elsewhere(pairs)


def _exchanged_elsewhere(pairs: Pairs) -> Measures:
    """How often the same exchange keeps another label's concept, and how often it changes it."""
    usage = pairs.profiles.usage
    counts = [
        min((usage.exchanges(x, y, (a.meaning, b.meaning)) for x, y in found), default=(0, 0))
        for (a, b), found in zip(pairs.ends, pairs.exchanges, strict=True)
    ]
    kept, changed = np.array(counts, dtype=np.float32).T
    share = kept / (kept + changed + 1)
    return {"part_kept": kept, "part_changed": changed, "part_kept_share": share}


def additions(pairs: Pairs) -> Measures:
    """Whether the words that one term merely adds to the other say anything new."""
    general, drops = pairs.general, pairs.profiles.usage.drops

    @cache
    def is_abstract(word: str) -> bool:
        """A name can often do without a word like "theory" or "method"."""
        term = pairs.speller.term(word)
        senses = general.senses_of(term)[:1] if term >= 0 else ()
        return any(general.sense_domains[sense] == "noun.cognition" for sense in senses)

    added = [found.added for found in pairs.contrasts]
    rows = [(*drops(words), is_abstract(words[-1])) if words else (0, 0, 0) for words in added]
    measures = named(("drops_kept", "drops_changed", "added_abstract"), rows)
    own = np.array([a.meaning == b.meaning for a, b in pairs.ends])
    measures["drops_kept"] = np.maximum(measures["drops_kept"] - own, 0)
    shorter = np.where([bool(found.left) for found in pairs.contrasts], pairs.b, pairs.a)
    vectors = normalise(_bags(pairs, added) @ general.term_vectors)
    return measures | {"redundancy": dot(vectors, pairs.profiles.table.words[shorter])}


def echoes(pairs: Pairs) -> Measures:
    """How well each word that only one term has is echoed by some word of the other."""
    general, term = pairs.general, cache(pairs.speller.term)
    couples: dict[tuple[str, str], int] = {}
    cells: list[int] = []  # for each unshared word in turn, its couples with the other's words
    starts, owners, unshared = [], [], []
    for row, ((a, b), found) in enumerate(zip(pairs.ends, pairs.contrasts, strict=True)):
        sides = (found.left, found.right or b.wording), (found.right, found.left or a.wording)
        for words, others in sides:
            for word in words:
                starts.append(len(cells))
                owners.append(row)
                unshared.append(term(word))
                cells += [couples.setdefault((word, other), len(couples)) for other in others]

    x, y = (tabulate(int, (term(couple[side]) for couple in couples)) for side in (0, 1))
    lexical, known = np.zeros(len(couples)), np.minimum(x, y) >= 0
    lexical[known] = dots(general.term_wordings, x[known], general.term_wordings, y[known])
    stems = [_STEM_ECHO * (a[:_SAME_STEM] == b[:_SAME_STEM]) for a, b in couples]
    echo = np.maximum.reduceat(np.maximum(lexical, stems)[cells], starts) if cells else np.zeros(0)

    # A concept's own labels are no evidence of the thesaurus's usage elsewhere.
    own = np.array(
        [a.meaning == b.meaning and PREFERRED_NAME in (a.rank, b.rank) for a, b in pairs.ends]
    )
    discount = np.repeat(own[owners], np.diff([*starts, len(cells)]))
    together = pairs.profiles.usage.swaps(couples)[cells] - discount
    x, y = (pairs.profiles.usage.swapped(couple[side] for couple in couples) for side in (0, 1))
    apart = np.sqrt(x * y)[cells] - discount
    shares = np.maximum(together, 0) / (np.maximum(apart, 0) + 3)
    usage = np.maximum.reduceat(shares, starts) if cells else np.zeros(0)

    terms = np.array(unshared, dtype=np.int64)
    rarity = np.where(terms >= 0, general.term_idf[terms], general.term_idf.max(initial=0))

    def over_words(combine: np.ufunc, start: float, values: ArrayLike) -> np.ndarray:
        column = np.full(len(pairs.ends), start)
        combine.at(column, np.array(owners, dtype=np.int64), np.asarray(values, dtype=float))
        return column

    return {
        "weakest_echo": over_words(np.minimum, 1.0, echo),
        "weakest_usage": over_words(np.minimum, 1.0, usage),
        "weakest_support": over_words(np.minimum, 1.0, echo + 3 * usage),
        "strongest_echo": over_words(np.maximum, 0.0, echo),
        "rarest_word": over_words(np.maximum, 0.0, rarity),
        "lost_information": over_words(np.add, 0.0, rarity * np.maximum(1 - 2 * echo, 0)),
        "unshared_names": over_words(np.add, 0.0, pairs.profiles.dictionary.are_names(terms)),
    }


def _morphology(pairs: Pairs, left: Wording, right: Wording) -> tuple[float, ...]:
    dictionary = pairs.profiles.dictionary
    x, y = letters(left), letters(right)
    short, long = sorted((left, right), key=len)
    prefixes = dictionary.reversal(x, y)
    return (
        fuzz.ratio(x, y) / 100,
        Prefix.similarity(x, y) / min(len(x), len(y)),
        len(long) > 1 and letters(short).lower() == "".join(word[0] for word in long),
        dictionary.prefixes[prefixes[0]][prefixes[1]] if prefixes else 0,
    )


def _bags(pairs: Pairs, wordings: Sequence[Wording]) -> csr_array:
    """Each run of words as the general term that it is, or else as the terms of its words."""
    row_of = pairs.speller.row
    entries = [
        (place, row)
        for place, wording in enumerate(wordings)
        if wording
        for part in ([wording] if row_of(wording) >= 0 else zip(wording))
        if (row := row_of(part)) >= 0
    ]
    return adjacency(entries, (len(wordings), len(pairs.general.term_keys)))
