"""From the evidence on a pair to the probability that it is a right link.

P = σ((w·φ(x) + Σ tree(x)) / 2): the mean, in log-odds, of a logistic regression and of shallow
boosted trees (Friedman, 2001). The regression lets sure signs add up where examples are few; the
trees catch evidence that counts only together. Both are fitted on model-labelled pairs by
benchmarks/fit/links.py, and kept as plain numbers in weights.json.
"""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

import numpy as np

Relation = Literal["synonym", "antonym"]
Measures = dict[str, np.ndarray]  # a column of numbers for each kind of evidence

WEIGHTS = Path(__file__).with_name("weights.json")

THRESHOLD = 0.75  # the probability from which a link is stored

# What a corpus neighbour of score s adds to the log-odds of either relation: this times √s.
CORPUS_WEIGHT = 2.0

# The regression has its own weights for each of these; the last is a glossary's or a list's term.
SETTINGS = ("same_meaning", "general_word", "two_concepts", "other")


def settings(measures: Measures) -> np.ndarray:
    """Each pair's place in SETTINGS."""
    return np.select([measures[name] > 0 for name in SETTINGS[:-1]], range(3), default=3)


def terms(column: np.ndarray) -> np.ndarray:
    """φ: a column's damped value, its root (a little evidence is much more than none), its lack."""
    known = np.log1p(np.maximum(column, 0), dtype=np.float32)
    return np.stack([known, np.sqrt(known), column < 0], axis=1)


def probability(relation: Relation, measures: Measures) -> np.ndarray:
    odds = log_odds(_models()[relation], measures) + CORPUS_WEIGHT * np.sqrt(measures["corpus"])
    return 1 / (1 + np.exp(-odds))


def log_odds(model: Mapping[str, Any], measures: Measures) -> np.ndarray:
    setting = settings(measures)
    linear = np.array(model["intercepts"])[setting]
    for name, weights in model["weights"].items():
        linear += np.einsum("ij,ij->i", terms(measures[name]), np.array(weights)[setting])
    boosted = sum((_leaves(tree, measures) for tree in model["trees"]), model["bias"])
    return (linear + boosted) / 2


@cache
def _models() -> dict[str, Any]:
    return json.loads(WEIGHTS.read_text(encoding="utf-8"))


def _leaves(node: Any, measures: Measures) -> Any:
    """A node is a number, or [column, threshold, node at or below it, node above it]."""
    if not isinstance(node, list):
        return np.float32(node)
    name, threshold, low, high = node
    return np.where(measures[name] <= threshold, _leaves(low, measures), _leaves(high, measures))
