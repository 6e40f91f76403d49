"""Pairs of entries with their probability of being synonyms, and of being antonyms."""

from collections.abc import Mapping
from typing import get_args

import numpy as np

from termloom.model.codes import fingerprints
from termloom.model.columns import Lists, cells, tabulate
from termloom.model.emergence.evidence import evidence
from termloom.model.emergence.evidence.pairs import Pairs
from termloom.model.emergence.findings import Finding
from termloom.model.emergence.reasons import Explanation
from termloom.model.emergence.scoring import THRESHOLD, Measures, Relation, probability
from termloom.model.emergence.terms.meanings import Tie
from termloom.model.emergence.terms.profiles import Profiles

Nearness = Mapping[tuple[str, str], float]  # in a corpus, by sorted pair of keys

_BY_DICTIONARY = 0.8
_SUREST = 0.99  # only what a source states scores 1
_PAIRS_AT_ONCE = 20_000


class Weighing:
    """`pairs` are as `distinct` gives them. `corpus` has each one's nearness in a corpus."""

    def __init__(
        self, profiles: Profiles, pairs: np.ndarray, corpus: np.ndarray | None = None
    ) -> None:
        self.pairs = Pairs(profiles, pairs)
        self.measures = measures = evidence(self.pairs)
        self.scores: dict[Relation, np.ndarray] = {"synonym": np.zeros(0), "antonym": np.zeros(0)}
        if len(pairs):
            measures["corpus"] = np.zeros(len(pairs)) if corpus is None else corpus
            self.scores = _scores(measures)

    def findings(self, relation: Relation, threshold: float) -> list[Finding]:
        rows = np.flatnonzero(self.scores[relation] >= threshold).tolist()
        return [self.finding(relation, row) for row in rows]

    def finding(self, relation: Relation, row: int) -> Finding:
        explanation = Explanation(self.pairs, self.measures, row)
        return Finding(
            relation,
            self.pairs.a.item(row),
            self.pairs.b.item(row),
            self.scores[relation].item(row),
            explanation.reason(relation),
            explanation.is_stated(relation),
            explanation.kind() if relation == "antonym" else "",
        )


def sure_findings(profiles: Profiles, pairs: np.ndarray, corpus: Nearness) -> list[Finding]:
    """The pairs that reach the threshold. One is weighed again only if its evidence has changed."""
    table = profiles.table
    nearness = np.zeros(len(pairs))
    if corpus:
        keys = table.key.decoded
        nearness[:] = [
            corpus.get((min(keys[a], keys[b]), max(keys[a], keys[b])), 0) for a, b in pairs.tolist()
        ]

    def weigh(rows: np.ndarray) -> Lists:
        weighing = Weighing(profiles, pairs[rows], nearness[rows])
        found: list[list[Finding]] = [[] for _ in rows]
        for relation, scores in weighing.scores.items():
            for row in np.flatnonzero(scores >= THRESHOLD).tolist():
                found[row].append(weighing.finding(relation, row))
        return tabulate(list[Finding], found)

    ties = profiles.meanings.ties(*table.meaning[pairs.T])
    tie_codes = [ties == tie for tie in get_args(Tie)]
    found = profiles.memo.rows(
        "findings",
        fingerprints(*profiles.keys()[pairs.T], *tie_codes, nearness),
        weigh,
        _PAIRS_AT_ONCE,
    )
    # The entries may have been numbered otherwise when the pairs were weighed.
    found.items.a, found.items.b = pairs[found.owners].T
    return [Finding(*row) for row in cells(found.items)]


def _scores(measures: Measures) -> dict[Relation, np.ndarray]:
    """The fitted models' probabilities, overruled where a rule knows better."""
    antonymy = probability("antonym", measures)
    # A corpus finds opposites as alike as synonyms, so the one probability limits the other.
    synonymy = np.minimum(probability("synonym", measures), 1 - antonymy)
    synonymy = np.maximum(synonymy, _BY_DICTIONARY * _nearly_always_alike(measures))
    # The editor has already said how these are related, and it is not by synonymy.
    placed = measures["ancestor"] | measures["sibling"] | measures["related"]
    synonymy[placed | (measures["other_pos"] & (measures["same_letters"] == 0))] = 0
    # The white pine is one more species, and no opposite of the black.
    species = measures["species"] & ~measures["antonym_senses"] & (measures["negated"] == 0)
    antonymy[species | measures["ancestor"]] = 0
    return {"synonym": np.minimum(synonymy, _SUREST), "antonym": np.minimum(antonymy, _SUREST)}


def _nearly_always_alike(measures: Measures) -> np.ndarray:
    """Current words whose shared sense is the main one of both, as with "car" and "automobile".

    Mature thesauri leave few such pairs unjoined, so the fitted models have seen too few of them.
    """
    return np.logical_and.reduce(
        [
            measures["same_sense"] & measures["literal"] & ~measures["translated"],
            measures["whole_synset"] >= 0.75,
            measures["confidence"] >= 0.5,
            measures["guest_frequency"] != 0,
            measures["names"] + measures["two_concepts"] == 0,
        ]
    )
