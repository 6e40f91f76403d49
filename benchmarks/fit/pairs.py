"""Fits the models that score word pairs, and prints their cross-validated figures.

python -m benchmarks.fit.pairs DATA_FOLDER [--model FOLDER]
"""

import json
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import spearmanr

from benchmarks.fit.pair_examples import Example, examples
from benchmarks.lexicon import options, starter_general
from benchmarks.measuring import print_markdown
from termloom.model.general import General
from termloom.model.pairs import network
from termloom.model.pairs.evidence import MEASURES
from termloom.model.pairs.network import Network, Scorer, Variant
from termloom.model.pairs.scoring import weigh_texts

FOLDS = 5
TAGGED_SHARE = 0.35  # of an example's weight goes to its reading in one part of speech


class Settings(NamedTuple):
    units: int
    direct_penalty: float
    hidden_penalty: float
    starts: int


SETTINGS = {
    "likeness": Settings(5, 30, 10, 2),
    "contrast": Settings(6, 10, 15, 3),
    "exactness": Settings(2, 15, 15, 1),
}


class Data(NamedTuple):
    """Each example twice: as it is, and in the part of speech that its two words most share."""

    measures: np.ndarray  # rows × MEASURES
    targets: np.ndarray  # rows × networks × (value, weight)
    sources: np.ndarray
    translated: np.ndarray
    tagged: np.ndarray
    folds: np.ndarray

    def take(self, rows: np.ndarray) -> "Data":
        return Data(*(column[rows] for column in self))

    def table(self, variant: Variant) -> np.ndarray:
        return self.measures[:, [list(MEASURES).index(name) for name in variant.measures]]


def measured(general: General, found: list[Example]) -> Data:
    parts = []
    for language in sorted({example.language for example in found}):
        own = [example for example in found if example.language == language]
        sides = [example.a for example in own], [example.b for example in own]
        plain = weigh_texts(general, *sides, language)
        in_one_pos = plain.in_pos(plain.shared_pos())
        known = plain.either(plain.readings.known, np.logical_and)
        # Both orders of a pair fall in one fold.
        _, pairs = np.unique(["\t".join(sorted([e.a, e.b])) for e in own], return_inverse=True)
        folds = np.random.default_rng(0).integers(FOLDS, size=len(own))[pairs]
        targets = np.array([(e.likeness, e.contrast, e.exactness) for e in own], float)
        for evidence, share in ((plain, 1 - TAGGED_SHARE), (in_one_pos, TAGGED_SHARE)):
            part = Data(
                evidence.table(list(MEASURES)),
                targets * [1, share],
                np.array([example.source for example in own]),
                np.full(len(own), language in general.translated),
                np.full(len(own), evidence is in_one_pos),
                folds,
            )
            parts.append(part.take(known))
    return Data(*map(np.concatenate, zip(*parts, strict=True)))


def fit(x: np.ndarray, targets: np.ndarray, scale: np.ndarray, settings: Settings) -> Network:
    """Minimise the weighted log loss of scale × network(x) by L-BFGS, on standardised inputs."""
    values, weights = targets.T
    x, scale, values, weights = (column[weights > 0] for column in (x, scale, values, weights))
    mean = np.average(x, axis=0, weights=weights)
    spread = np.maximum(np.sqrt(np.average((x - mean) ** 2, axis=0, weights=weights)), 0.1)
    x = ((x - mean) / spread).astype(np.float32)
    width, units = x.shape[1], settings.units
    sizes = [width, width * units, units, units, 1]
    penalty = np.repeat([settings.direct_penalty, settings.hidden_penalty, 0.1, 1, 0], sizes)

    def unpack(flat: np.ndarray) -> Network:
        direct, hidden, *rest = np.split(flat, np.cumsum(sizes)[:-1])
        return Network(direct, hidden.reshape(width, units), *rest)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        net = unpack(flat.astype(np.float32))
        hidden = np.tanh(x @ net.hidden + net.hidden_bias)
        raw = expit((x @ net.direct + hidden @ net.output + net.bias).astype(float))
        score = np.clip(scale * raw, 1e-9, 1 - 1e-9)
        value = -weights @ (values * np.log(score) + (1 - values) * np.log(1 - score))
        error = (weights * (score - values) * (1 - raw) / (1 - score)).astype(np.float32)
        inner = np.outer(error, net.output) * (1 - hidden**2)
        parts = error @ x, (x.T @ inner).ravel(), inner.sum(axis=0), error @ hidden, [error.sum()]
        return value + penalty @ flat**2 / 2, np.concatenate(parts) + penalty * flat

    def descend(seed: int) -> Network:
        start = 0.1 * np.random.default_rng(seed).standard_normal(sum(sizes))
        return unpack(
            minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 100}).x
        )

    net = averaged([descend(seed) for seed in range(settings.starts)])
    direct, hidden = net.direct / spread, net.hidden / spread[:, None]
    hidden_bias, bias = net.hidden_bias - mean @ hidden, net.bias - mean @ direct
    return Network(direct, hidden, hidden_bias, net.output, bias)


def averaged(nets: list[Network]) -> Network:
    """One wider network, whose logit is the mean of theirs."""
    direct, hidden, hidden_bias, output, bias = zip(*nets, strict=True)
    return Network(
        np.mean(direct, axis=0),
        np.hstack(hidden),
        np.hstack(hidden_bias),
        np.hstack(output) / len(nets),
        np.mean(bias, axis=0),
    )


def fit_scorer(data: Data, variant: Variant) -> Scorer:
    x, targets = network.inputs(data.table(variant)), data.targets.copy()
    targets[data.translated, :, 1] *= variant.translated
    of_likeness, of_contrast, of_exactness = targets.swapaxes(0, 1)
    whole = np.ones(len(x))
    contrast = fit(x, of_contrast, whole, SETTINGS["contrast"])
    # A translation's wrong senses leave only the vectors, which average them, a guide to likeness.
    trusted = Variant("lexical vectors", True).measures if variant.translated else variant.measures
    used = np.tile(np.isin(variant.measures, trusted), 2)
    left = network.likeness_left(contrast(x))
    likeness = fit(x * used, of_likeness, left, SETTINGS["likeness"])
    return Scorer(
        likeness._replace(direct=likeness.direct * used, hidden=likeness.hidden * used[:, None]),
        contrast,
        fit(x, of_exactness, whole, SETTINGS["exactness"]),
    )


def cross_validate(data: Data, variant: Variant) -> dict[str, float]:
    scores = np.zeros((2, len(data.folds)))
    for fold in range(FOLDS):
        held = data.folds == fold
        scores[:, held] = fit_scorer(data.take(~held), variant).scores(data.table(variant)[held])
    synonymy, antonymy = scores
    likeness, contrast, exact = data.targets[:, :, 0].T

    def rows(source: str) -> np.ndarray:
        return (data.sources == source) & ~data.tagged & (data.translated == variant.translated)

    def correlation(source: str) -> float:
        return spearmanr(synonymy[rows(source)], likeness[rows(source)]).statistic

    figures = {
        "unrelated pairs with synonymy ≥ 0.5": np.mean(synonymy[rows("unrelated")] >= 0.5),
        "unrelated pairs with antonymy ≥ 0.5": np.mean(antonymy[rows("unrelated")] >= 0.5),
    }
    if variant.translated:
        return {"model-labelled French, Spearman": correlation("labelled fr")} | figures
    found, truth = antonymy[rows("AntSynNET")] >= 0.5, contrast[rows("AntSynNET")]
    hard = rows("labelled opposites")
    graded = spearmanr(antonymy[hard], (contrast + exact)[hard])
    return {
        "SimVerb dev, Spearman": correlation("SimVerb"),
        "model-labelled English, Spearman": correlation("labelled en"),
        "AntSynNET train, F1": 2 * truth @ found / (truth.sum() + found.sum()),
        "model-labelled opposites, Spearman": graded.statistic,
    } | figures


def as_json(scorer: Scorer) -> str:
    rounded = {
        name: {part: np.round(value, 3).tolist() for part, value in net._asdict().items()}
        for name, net in scorer._asdict().items()
    }
    return json.dumps(rounded, separators=(",", ":"))


def main() -> None:
    given = options(__doc__).parse_args()
    general = starter_general(given.data, given.model)
    data = measured(general, examples(general, given.data / "gold"))
    variants = [
        Variant(level, translated) for translated in (False, True) for level in network.LEVELS
    ]
    lines = [f'"{variant.name}": {as_json(fit_scorer(data, variant))}' for variant in variants]
    network.WEIGHTS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")

    everything = Variant(network.EVERYTHING, False)
    for variant in (
        Variant(network.WITHOUT_STATED, False),
        everything,
        everything._replace(translated=True),
    ):
        figures = cross_validate(data, variant)
        print_markdown([f"Cross-validated, up to {variant.name}", ""], figures.items())


if __name__ == "__main__":
    main()
