"""The small network that turns the evidence on a pair of words into a score."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from vectors.distributional.evidence import CONTEXT_VIEWS, Evidence
from vectors.distributional.neighbours import NOBODY, Neighbours
from vectors.distributional.search import best_of

_BLOCK = 32


class Ranker(NamedTuple):
    """score = σ(output · max(hidden · f + hidden_bias, 0) + bias + prior · (f₀ + f₁ − 2)).

    Dictionaries list many variant spellings, so a network fitted on one overrates look-alikes.
    The last term, which is not fitted, holds back those whose contexts differ.
    """

    hidden: np.ndarray  # units × features
    hidden_bias: np.ndarray
    output: np.ndarray
    bias: np.ndarray
    prior: np.ndarray

    def activations(self, features: np.ndarray) -> np.ndarray:
        units = self.hidden @ features.reshape(len(features), -1)
        units += self.hidden_bias[:, None]
        return np.maximum(units, 0, out=units)

    def scores(self, features: np.ndarray) -> np.ndarray:
        logits = self.output @ self.activations(features) + self.bias
        shortfall = features[:CONTEXT_VIEWS].sum(axis=0) - CONTEXT_VIEWS
        return expit(logits.reshape(features.shape[1:]) + self.prior * shortfall)


def rerank(evidence: Evidence, ranker: Ranker, count: int, rows: range) -> Neighbours:
    """The `count` best of each row's candidates."""
    parts = []
    for start in range(0, len(rows), _BLOCK):
        block = np.array(rows[start : start + _BLOCK])
        others = evidence.candidates.rows[block]
        scores = ranker.scores(evidence.features(block)) * (others != NOBODY)
        parts.append(best_of(scores, count, others))
    return Neighbours.stack(parts)
