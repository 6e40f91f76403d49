"""A quick test that spares the full weighing of most pairs of distinct concepts."""

import numpy as np

from termloom.model.codes import fingerprints
from termloom.model.emergence.evidence.pairs import Pairs
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.wording import NEGATION, letters

_SOME_ANTONYMY = 0.2
_PAIRS_AT_ONCE = 50_000


def screened(profiles: Profiles, pairs: np.ndarray) -> np.ndarray:
    """The pairs, less those of two concepts that show no sign of being opposed or duplicates."""
    table = profiles.table
    meanings = table.meaning[pairs]
    is_doubtful = profiles.meanings.are_concepts[meanings].all(axis=1) & np.not_equal(*meanings.T)
    doubtful = pairs[is_doubtful]
    keys = fingerprints(*fingerprints(table.code, table.term, table.sense)[doubtful.T])
    signs = profiles.memo.rows(
        "signs", keys, lambda rows: _signs(Pairs(profiles, doubtful[rows])), _PAIRS_AT_ONCE
    )
    return np.concatenate([pairs[~is_doubtful], doubtful[signs]])


def _signs(pairs: Pairs) -> np.ndarray:
    dictionary, table, head = (
        pairs.profiles.dictionary,
        pairs.profiles.table,
        pairs.speller.head_row,
    )
    signs = (table.sense[pairs.a] == table.sense[pairs.b]) & (table.sense[pairs.a] >= 0)
    heads = []
    for row, ((a, b), found) in enumerate(zip(pairs.ends, pairs.contrasts, strict=True)):
        x, y = letters(found.left), letters(found.right)
        negated = found.added == (NEGATION,)
        if x == y or negated or dictionary.reversal(x, y) or (a.definition and b.definition):
            signs[row] = True
        heads += [(row, head(left), head(right)) for left, right in pairs.exchanges[row]]

    wholes = np.c_[np.arange(signs.size), table.term[pairs.a], table.term[pairs.b]]
    rows, first, second = np.concatenate([wholes, np.array(heads, int).reshape(-1, 3)]).T
    asked = (np.minimum(first, second) >= 0) & ~signs[rows]
    antonymy = dictionary.scores(first[asked], second[asked]).antonymy
    signs[rows[asked][antonymy >= _SOME_ANTONYMY]] = True
    return signs
