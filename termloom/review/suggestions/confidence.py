"""Logistic models that turn evidence into a confidence."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit

Features = Mapping[str, np.ndarray]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_KNEE = -3.0
_DAMPINGS = (0.0, -0.1, -0.2, -0.3, -0.4, -0.5, -0.6)


class Examples(NamedTuple):
    features: Features
    right: np.ndarray


class Logistic(NamedTuple):
    """p = σ(z + damping × max(z − knee, 0)), where z = bias + Σ weight × feature.

    Where right answers are rare, the many hopeless cases set the slope, which is then too steep
    for the few good ones. The damping corrects that.
    """

    weights: dict[str, float]
    bias: float
    damping: float = 0.0

    def confidence(self, features: Features) -> np.ndarray:
        z = self.bias + sum(weight * features[name] for name, weight in self.weights.items())
        return expit(z + self.damping * np.maximum(z - _KNEE, 0))

    def log_likelihood(self, examples: Examples) -> float:
        chances = self.confidence(examples.features)
        return np.log(np.where(examples.right, chances, 1 - chances)).sum()

    @classmethod
    def fit(cls, examples: Examples) -> Self:
        from sklearn.linear_model import LogisticRegression

        table = np.column_stack(list(examples.features.values()))
        fitted = LogisticRegression(C=10, max_iter=500).fit(table, examples.right)
        weights = dict(zip(examples.features, fitted.coef_[0].round(3).tolist(), strict=True))
        bias = round(float(fitted.intercept_[0]), 3)
        models = (cls(weights, bias, damping) for damping in _DAMPINGS)
        return max(models, key=lambda model: model.log_likelihood(examples))

    @classmethod
    def shipped(cls, name: str) -> Self:
        """A model that `benchmarks/fit/suggest.py` fitted."""
        return cls(**json.loads(WEIGHTS_FILE.read_bytes())[name])
