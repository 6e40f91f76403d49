"""The small fitted models that turn evidence into scores."""

import json
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from termloom.model.general import General

WEIGHTS = Path(__file__).with_name("weights.json")
_PAIRS_AT_ONCE = 1000  # few enough to stay in the processor's cache

# Each level of evidence adds measures to those before it, and has models fitted on just those.
_ADDED = {
    "vectors": ("theme", "opposed concepts"),
    "lexical vectors": ("wording", "mention"),
    "structure": (
        *("same run", "same paragraph", "same head", "same sense", "same domain"),
        *("same part of speech", "hypernym", "sibling", "similar", "cluster", "derived"),
        *("ancestors", "defines"),
        *("least polysemy", "most polysemy", "least familiar", "most familiar", "nouns", "verbs"),
    ),
    "contrasts": (
        *("negative affix", "denied", "near contrast", "contrast vector"),
        "least contrasted",
    ),
    "stated antonyms": (
        *("listed concepts", "antonym senses", "antonym words", "near antonym", "antonym vector"),
        *("antonym wording", "least opposable", "relatives' antonyms"),
    ),
}
LEVELS = tuple(_ADDED)
WITHOUT_STATED, EVERYTHING = LEVELS[-2:]

# A translated word has no place in the definitions or the kernel, and some of its senses are wrong,
# so that a single link between two senses says less than the vectors, which average them.
_NATIVE_ONLY = {*_ADDED["structure"], "mention", "denied", "antonym words"}
_NATIVE_ONLY -= {"same part of speech", "ancestors"}


class Variant(NamedTuple):
    """Which models to use."""

    level: str
    translated: bool

    @classmethod
    def of(cls, general: General, language: str, level: str | None = None) -> "Variant":
        return cls(level or richest_level(general), language in general.translated)

    @property
    def name(self) -> str:
        return self.level + ", translated" * self.translated

    @property
    def measures(self) -> list[str]:
        names = (name for level in LEVELS[: LEVELS.index(self.level) + 1] for name in _ADDED[level])
        return [name for name in names if not (self.translated and name in _NATIVE_ONLY)]


def richest_level(general: General) -> str:
    """The most evidence that this lexicon has. A model would misread a missing kind as a no."""
    if not general.relations:
        return "lexical vectors"
    return EVERYTHING if len(general.antonyms) else WITHOUT_STATED


def inputs(measures: np.ndarray) -> np.ndarray:
    """Each measure and its root, as a little evidence is much more than none."""
    return np.hstack([measures, np.sqrt(measures)]).astype(np.float64)


class Network(NamedTuple):
    """σ(x·direct + tanh(x·hidden + hidden_bias)·output + bias)."""

    direct: np.ndarray
    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    bias: np.ndarray

    def __call__(self, x: np.ndarray) -> np.ndarray:
        logits = x @ self.direct + np.tanh(x @ self.hidden + self.hidden_bias) @ self.output
        return 1 / (1 + np.exp(-logits - self.bias))


class Scorer(NamedTuple):
    likeness: Network
    contrast: Network  # whether two words lean opposite ways, as "buy" and "vendor" do
    exactness: Network  # whether two that do are each other's opposite, as "buy" and "sell" are

    def scores(self, measures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Synonymy and antonymy.

            synonymy = likeness · (1 − 0.7 contrast²)
            antonymy = min(contrast, 0.5) + max(contrast − 0.5, 0) · (0.2 + 0.8 exactness)

        So contrast takes antonymy up to 0.5, and only exactness takes it much further. The surer
        the contrast, the less of the likeness counts as synonymy.
        """
        blocks = np.array_split(measures, 1 + len(measures) // _PAIRS_AT_ONCE)
        # On products this small, BLAS's threads mostly wait for each other.
        with threadpool_limits(1) if len(blocks) > 1 else nullcontext():
            synonymy, antonymy = np.hstack([self._scores(inputs(block)) for block in blocks])
        return synonymy, antonymy

    def _scores(self, x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        contrast = self.contrast(x)
        beyond_half = np.maximum(contrast - 0.5, 0) * (0.2 + 0.8 * self.exactness(x))
        return self.likeness(x) * likeness_left(contrast), np.minimum(contrast, 0.5) + beyond_half


def likeness_left(contrast: np.ndarray) -> np.ndarray:
    return 1 - 0.7 * contrast**2


@cache
def scorer(variant: Variant) -> Scorer:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))[variant.name]
    networks = ({part: np.array(x) for part, x in stored[name].items()} for name in Scorer._fields)
    return Scorer(*(Network(**parts) for parts in networks))
