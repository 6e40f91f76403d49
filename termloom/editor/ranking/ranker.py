"""The small networks that weigh the evidence. `benchmarks.fit.editor` fits their numbers."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

Features = dict[str, np.ndarray]  # each has a row for a text and a column for a candidate


class Evidence(NamedTuple):
    """What is known of each text's candidates. `names` is the name that speaks for each."""

    concepts: np.ndarray
    valid: np.ndarray
    features: Features
    names: np.ndarray

    def table(self, columns: list[str]) -> np.ndarray:
        """Texts by candidates by features."""
        table = np.empty((len(columns), *self.concepts.shape), np.float32)
        for layer, column in zip(table, columns, strict=True):
            layer[:] = self.features[column]
        return np.ascontiguousarray(table.transpose(1, 2, 0))


class Layers(NamedTuple):
    own: np.ndarray
    rivals: np.ndarray
    mixed: np.ndarray
    logits: np.ndarray


class Ranker(NamedTuple):
    """Gives each candidate the probability that it is right, seeing its rivals too.

    h = relu(x·W₁ + b₁) for each candidate's features x, and g = the greatest h of any candidate,
    unit by unit. Then p = σ(relu(h·W₂ + g·W₃ + b₂)·w + b).
    """

    columns: list[str]
    weights: dict[str, np.ndarray]

    def layers(self, table: np.ndarray, valid: np.ndarray) -> Layers:
        w = self.weights
        flat = table.reshape(-1, table.shape[2])
        own = np.maximum(flat @ w["first"] + w["first bias"], 0) * valid.reshape(-1, 1)
        rivals = own.reshape(*valid.shape, -1).max(axis=1)
        mixed = (own @ w["second"]).reshape(*valid.shape, -1)
        mixed = np.maximum(mixed + (rivals @ w["rivals"] + w["second bias"])[:, None], 0)
        return Layers(own, rivals, mixed, mixed @ w["last"] + w["last bias"])

    def probabilities(self, evidence: Evidence) -> np.ndarray:
        # A thesaurus unlike any in the fit must not push a feature past what the network has seen.
        table = np.clip(evidence.table(self.columns), self.weights["low"], self.weights["high"])
        logits = self.layers(table, evidence.valid).logits
        return evidence.valid * logistic(logits.astype(np.float64))


def logistic(logits: np.ndarray) -> np.ndarray:
    """SciPy's `expit`, whose import would take longer than answering a few terms."""
    return (1 + np.tanh(logits / 2)) / 2


def weights_file(task: str, with_encoder: bool) -> Path:
    name = f"{task}.json" if with_encoder else f"{task}-no-encoder.json"
    return Path(__file__).with_name("weights") / name


@cache
def shipped_ranker(task: str, with_encoder: bool) -> Ranker:
    content = json.loads(weights_file(task, with_encoder).read_bytes())
    columns = content.pop("columns")
    return Ranker(columns, {name: np.array(x, np.float32) for name, x in content.items()})
