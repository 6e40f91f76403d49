"""What is known of the words that only one term of a pair has."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from termloom.model.columns import Lists, tabulate
from termloom.model.emergence.evidence.pairs import Pairs, as_pairs, tabulated
from termloom.model.emergence.scoring import Measures
from termloom.model.emergence.terms.terminology import PREFERRED_NAME
from vectors.conceptual.operators import dot, normalise
from vectors.conceptual.pairwise import dots

_SAME_STEM = 5  # letters
_STEM_ECHO = 0.6
_UNSEEN_SWAPS = 3  # so that one concept alone proves little


class _Addition(NamedTuple):
    drops_kept: int = 0
    drops_changed: int = 0
    added_abstract: bool = False


class _Unshared(NamedTuple):
    """Each word that only one term has, coupled with each word that may answer it in the other."""

    owners: np.ndarray  # its pair
    words: list[str]
    couples: Lists  # of places in `distinct`
    distinct: list[tuple[str, str]]

    def best(self, values: np.ndarray) -> np.ndarray:
        """For each word, the greatest of its couples' values."""
        return np.maximum.reduceat(values, self.couples.offsets[:-1]) if self.words else values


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
    rows = (
        _Addition(*drops(words), is_abstract(words[-1])) if words else _Addition()
        for words in added
    )
    measures = tabulated(_Addition, rows)
    own = np.array([a.meaning == b.meaning for a, b in pairs.ends])
    measures["drops_kept"] = np.maximum(measures["drops_kept"] - own, 0)
    shorter = np.where([bool(found.left) for found in pairs.contrasts], pairs.b, pairs.a)
    vectors = normalise(pairs.bags(added) @ general.term_vectors)
    return measures | {"redundancy": dot(vectors, pairs.profiles.table.words[shorter])}


def echoes(pairs: Pairs) -> Measures:
    """How well each word that only one term has is echoed by some word of the other."""
    general, unshared = pairs.general, _unshared(pairs)
    echo, usage = _in_lexicon(pairs, unshared), _in_usage(pairs, unshared)
    terms = tabulate(int, map(cache(pairs.speller.term), unshared.words))
    rarity = np.where(terms >= 0, general.term_idf[terms], general.term_idf.max(initial=0))

    def over_words(combine: np.ufunc, start: float, values: ArrayLike) -> np.ndarray:
        column = np.full(len(pairs.ends), start)
        combine.at(column, unshared.owners, np.asarray(values, dtype=float))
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


def _unshared(pairs: Pairs) -> _Unshared:
    numbers: dict[tuple[str, str], int] = {}
    owners, words, couples = [], [], []
    for row, ((a, b), found) in enumerate(zip(pairs.ends, pairs.contrasts, strict=True)):
        sides = (found.left, found.right or b.wording), (found.right, found.left or a.wording)
        for own, others in sides:
            for word in own:
                owners.append(row)
                words.append(word)
                couples.append([numbers.setdefault((word, x), len(numbers)) for x in others])
    return _Unshared(tabulate(int, owners), words, tabulate(list[int], couples), list(numbers))


def _in_lexicon(pairs: Pairs, unshared: _Unshared) -> np.ndarray:
    """The cosine of the words that the dictionary puts around two words; or their common stem."""
    term, wordings = cache(pairs.speller.term), pairs.general.term_wordings
    x, y = as_pairs((term(a), term(b)) for a, b in unshared.distinct).T
    lexical, known = np.zeros(x.size), np.minimum(x, y) >= 0
    lexical[known] = dots(wordings, x[known], wordings, y[known])
    stems = [_STEM_ECHO * (a[:_SAME_STEM] == b[:_SAME_STEM]) for a, b in unshared.distinct]
    return unshared.best(np.maximum(lexical, stems)[unshared.couples.items])


def _in_usage(pairs: Pairs, unshared: _Unshared) -> np.ndarray:
    """The concepts in whose labels two words swap, against those in which each swaps with any."""
    usage, couples = pairs.profiles.usage, unshared.couples
    # A concept's own labels are no evidence of the thesaurus's usage elsewhere.
    own = [a.meaning == b.meaning and PREFERRED_NAME in (a.rank, b.rank) for a, b in pairs.ends]
    discount = np.array(own)[unshared.owners[couples.owners]]
    x, y = (usage.swapped(couple[side] for couple in unshared.distinct) for side in (0, 1))
    together = usage.swaps(unshared.distinct)[couples.items] - discount
    apart = np.sqrt(x * y)[couples.items] - discount
    return unshared.best(np.maximum(together, 0) / (np.maximum(apart, 0) + _UNSEEN_SWAPS))
