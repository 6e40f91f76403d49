"""Fits a `Ranker` by gradient descent, in NumPy."""

import json
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from termloom.editor.ranking.ranker import Ranker, logistic


class Examples(NamedTuple):
    """Lists of candidates. `judged` marks those whose truth is known."""

    table: np.ndarray
    valid: np.ndarray
    right: np.ndarray
    judged: np.ndarray

    @classmethod
    def joined(cls, parts: list["Examples"]) -> "Examples":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, rows: np.ndarray | slice) -> "Examples":
        return Examples(*(array[rows] for array in self))


class Settings(NamedTuple):
    units: int = 48
    epochs: int = 12
    rate: float = 0.004
    decay: float = 0.15
    listwise: float = 0.5  # the weight of the ranking loss beside the log loss
    noise: float = 0.2  # added to the standardised features
    batch: int = 64


def fit(examples: Examples, columns: list[str], settings: Settings, seed: int = 0) -> Ranker:
    """AdamW with a falling rate. The features' scaling is folded into the first layer."""
    random = np.random.default_rng(seed)
    sample = examples.table[::5][examples.valid[::5]]
    mean, spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.05)
    units = settings.units
    shapes = {"first": (len(columns), units), "second": (units, units), "rivals": (units, units)}
    weights = {
        name: (random.standard_normal(shape) * 0.7 / shape[0] ** 0.5).astype(np.float32)
        for name, shape in (shapes | {"last": (units,)}).items()
    }
    weights |= {name: np.zeros(units, np.float32) for name in ("first bias", "second bias")}
    weights["last bias"] = np.full(1, -3, np.float32)
    ranker = Ranker(columns, weights)
    moments = {name: np.zeros((2, *value.shape), np.float32) for name, value in weights.items()}

    count = len(examples.table)
    # One stock of noise, read at random places, is far cheaper than fresh noise.
    shape = (4 * settings.batch, *examples.table.shape[1:])
    noise = settings.noise * random.standard_normal(shape, np.float32)
    batches = [
        rows
        for _ in range(settings.epochs)
        for rows in np.array_split(random.permutation(count), -(-count // settings.batch))
    ]
    for step, rows in enumerate(batches, 1):
        batch = examples.take(rows)
        table = (batch.table - mean) / spread + noise[random.integers(len(noise), size=len(rows))]
        rate = settings.rate * (1 - (step - 1) / len(batches))
        for name, gradient in _gradients(ranker, batch._replace(table=table), settings).items():
            first, second = moments[name]
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            change = first / (1 - 0.9**step) / (np.sqrt(second / (1 - 0.99**step)) + 1e-7)
            weights[name] -= rate * (change + settings.decay * weights[name] * ("bias" not in name))

    weights["first"] /= spread[:, None]
    weights["first bias"] -= mean @ weights["first"]
    weights["low"], weights["high"] = sample.min(axis=0), sample.max(axis=0)
    return ranker


def sharpened(ranker: Ranker, examples: Examples) -> Ranker:
    """Platt scaling for lists with one answer at most: the noise in fitting leaves them too timid.

    The slope and shift are those that give the first answers the least log loss.
    """
    logits = ranker.layers(examples.table, examples.valid).logits
    first = np.where(examples.valid, logits, -np.inf).argmax(axis=1)
    right = examples.right[np.arange(len(first)), first]

    def loss(line: np.ndarray) -> float:
        scores = logistic(line[0] * logits + line[1]) * examples.valid
        best = scores.max(axis=1) / np.maximum(scores.sum(axis=1), 1)
        return -np.log(np.where(right, best, 1 - best) + 1e-6).mean()

    slope, shift = minimize(loss, [1.1, 0.3], method="Nelder-Mead", tol=1e-3).x
    w = ranker.weights
    last = {"last": slope * w["last"], "last bias": slope * w["last bias"] + shift}
    return Ranker(ranker.columns, w | last)


def _gradients(ranker: Ranker, batch: Examples, settings: Settings) -> dict[str, np.ndarray]:
    """Of the log loss, plus -ln(the softmax's share for the right candidates) where any is."""
    w = ranker.weights
    own, rivals, mixed, logits = ranker.layers(batch.table, batch.valid)
    counted = batch.valid & batch.judged
    error = (logistic(logits) - batch.right) * counted
    odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -30)) * counted
    answerable = (batch.right & counted).any(axis=1, keepdims=True)
    error += settings.listwise * answerable * (_shares(odds) - _shares(odds * batch.right))
    error = (error / len(error)).astype(np.float32)

    units = own.shape[1]
    to_mixed = error[..., None] * w["last"] * (mixed > 0)
    to_list = to_mixed.sum(axis=1)
    to_own = (to_mixed.reshape(-1, units) @ w["second"].T).reshape(mixed.shape)
    to_own += (own.reshape(mixed.shape) == rivals[:, None]) * (to_list @ w["rivals"].T)[:, None]
    to_own = to_own.reshape(-1, units) * (own > 0)
    return {
        "first": batch.table.reshape(len(own), -1).T @ to_own,
        "first bias": to_own.sum(axis=0),
        "second": own.T @ to_mixed.reshape(-1, units),
        "rivals": rivals.T @ to_list,
        "second bias": to_list.sum(axis=0),
        "last": error.ravel() @ mixed.reshape(-1, units),
        "last bias": error.sum().reshape(1),
    }


def _shares(values: np.ndarray) -> np.ndarray:
    return values / np.maximum(values.sum(axis=1, keepdims=True), 1e-30)


def as_json(ranker: Ranker) -> str:
    """One line for the features' names, and one for each array."""
    content = {"columns": ranker.columns} | {
        name: np.round(value.astype(float), 4).tolist() for name, value in ranker.weights.items()
    }
    lines = (f'"{name}": {json.dumps(x, separators=(",", ":"))}' for name, x in content.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
