"""How a passage words each of its candidate subjects."""

import numpy as np

from termloom.editor.indexing.passages import Tokens
from termloom.editor.indexing.tables import SubjectTables, word_digests
from termloom.editor.ranking.ranker import Features
from termloom.editor.ranking.shortlist import Shortlist

_MISSING = -1


class Wording:
    """Each candidate's best phrase, and the `places` of its words among the tokens, or -1."""

    def __init__(
        self, tables: SubjectTables, tokens: Tokens, stems: np.ndarray, shortlist: Shortlist
    ) -> None:
        """`stems` has each token's number in the tables, or -1."""
        self.tokens, self._phrases = tokens, tables.phrases
        phrases, linked = tables.phrases, shortlist.follow(tables.phrases.of_concepts)
        # Written last to first, so that each stem keeps its first place in its passage.
        first = np.full((len(tokens.counts), len(tables.stems) + 1), _MISSING, np.int32)
        first[tokens.owners[::-1], stems[::-1]] = np.arange(len(stems))[::-1]
        first[:, _MISSING] = _MISSING

        targets = linked.targets
        places = first[linked.texts[:, None], phrases.stems[targets]]
        places[phrases.acronym[targets] & (_at(tokens.capitals, places[:, 0]) == 0)] = _MISSING
        shares = np.einsum("pw,pw->p", places >= 0, phrases.weights[targets])
        preference = 1 + 0.01 * phrases.sizes[targets] - 0.02 * phrases.derived[targets]
        best = linked.argmax(shares * preference)

        self.places = places[best]
        self.names = phrases.names[targets[best]]
        self._phrase, self._coverage = targets[best], shares[best]
        self._all_found = linked.sum(shares**3)

    def features(self) -> Features:
        tokens, phrases, phrase, places = self.tokens, self._phrases, self._phrase, self.places
        found, size = places >= 0, phrases.sizes[phrase]
        count, last = found.sum(axis=2), places.max(axis=2)
        start = np.where(found, places, last[..., None]).min(axis=2)
        whole = count == size
        one_clause = _at(tokens.clauses, start) == _at(tokens.clauses, last)
        together = whole & (last - start < size) & one_clause
        digests = np.array(word_digests(tokens.words), np.int32)[tokens.forms]
        exact = found & (_at(digests, places) == phrases.digests[phrase])
        offset = (count > 0) * (start - tokens.starts[:, None])
        return self._rivalry(size, together) | {
            "coverage": self._coverage,
            "whole": whole,
            "together": together,
            "together and long": together & (size > 1),
            "words found": count,
            "words missing": size - count,
            "exact": exact.sum(axis=2) / size,
            "opens a phrase": whole * _at(tokens.opens, start),
            "closes a phrase": whole * _at(tokens.closes, last),
            "place": offset / np.maximum(tokens.counts, 1)[:, None],
            "preferred": whole * phrases.preferred[phrase],
            "derived": whole * phrases.derived[phrase],
            "rarity": self._coverage * phrases.rarity[phrase],
            "everyday": whole * phrases.everyday[phrase],
            "other names found": np.log1p(self._all_found),
        }

    def _rivalry(self, size: np.ndarray, together: np.ndarray) -> Features:
        """Whether the words of a phrase also spell those of other candidates."""
        places, found = self.places, self.places >= 0
        count = found.sum(axis=2)
        longest = np.zeros(len(self.tokens.forms) + 1, np.int32)  # the phrase at each token
        np.maximum.at(longest, places[together], size[together, None].astype(np.int32))
        longest[_MISSING] = 0
        claims = np.bincount(places[together][found[together]], minlength=len(longest))
        return {
            "within a longer name": (longest[places].max(axis=2) > count) & (count > 0),
            "words unclaimed": (found & (longest[places] == 0)).sum(axis=2),
            "rivals for its words": np.log1p(claims[places].max(axis=2) - together),
        }


def _at(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """The tokens' values, and 0 for a word that is missing."""
    return np.append(values, 0)[places]
