"""Logistic models that turn evidence into a confidence."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, log_expit

Features = Mapping[str, np.ndarray]

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_RIDGE = 0.1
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
        *slopes, bias = _regression(examples).round(3).tolist()
        weights = dict(zip(examples.features, slopes, strict=True))
        models = (cls(weights, bias, damping) for damping in _DAMPINGS)
        return max(models, key=lambda model: model.log_likelihood(examples))

    @classmethod
    def shipped(cls, name: str) -> Self:
        """A model that `benchmarks/fit/suggest.py` fitted."""
        return cls(**json.loads(WEIGHTS_FILE.read_bytes())[name])


def _regression(examples: Examples) -> np.ndarray:
    """The weights, then the bias, that minimise −log likelihood + ridge × ‖weights‖² / 2.

    scikit-learn does the same, but takes most of a second to import.
    """
    from scipy.optimize import minimize

    table = np.column_stack([*examples.features.values(), np.ones(len(examples.right))])
    ridge = np.append(np.full(len(examples.features), _RIDGE), 0)
    signs = np.where(examples.right, 1, -1)

    def loss(point: np.ndarray) -> float:
        return ridge @ point**2 / 2 - log_expit(signs * (table @ point)).sum()

    def gradient(point: np.ndarray) -> np.ndarray:
        return ridge * point + (expit(table @ point) - examples.right) @ table

    def hessian(point: np.ndarray) -> np.ndarray:
        chances = expit(table @ point)
        return np.diag(ridge) + (table.T * chances * (1 - chances)) @ table

    return minimize(loss, np.zeros_like(ridge), method="trust-exact", jac=gradient, hess=hessian).x
