"""Scores against gold sets. A pair with an unknown word counts, with 0 for both scores."""

from typing import Any

import numpy as np

from loaders.pairs.gold import GoldSet
from termloom.model.general import General
from termloom.model.pairs.network import EVERYTHING, LEVELS, WITHOUT_STATED, richest_level
from termloom.model.pairs.scoring import TextPairs

ANTONYMY_THRESHOLD = 0.5


def evaluate(
    general: General, gold: GoldSet, language: str, by_evidence: bool = False
) -> dict[str, Any]:
    """A gold set's figure with and without stated antonyms, and if asked at each level."""
    available = LEVELS[: LEVELS.index(richest_level(general)) + 1]
    unstated = WITHOUT_STATED if EVERYTHING in available else available[-1]
    pairs = TextPairs(general, gold.pairs.a, gold.pairs.b, language)
    synonymy, antonymy = pairs.scores()
    result = {
        "set": gold.name,
        "language": language,
        "measure": _measure_name(gold),
        "items": len(set(gold.questions)) or len(gold.truth),
        "known": float(np.mean(~np.isnan(synonymy))),
        "value": figure(gold, synonymy, antonymy),
        "on_known_items": figure(*_known_only(gold, synonymy, antonymy)),
        "without_stated_antonyms": figure(gold, *pairs.scores(unstated)),
    }
    if by_evidence:
        result["by_evidence"] = {level: figure(gold, *pairs.scores(level)) for level in available}
    return result


def _measure_name(gold: GoldSet) -> str:
    if gold.task == "antonymy":
        return "recall" if all(gold.truth) else "F1"
    return "Spearman" if gold.task == "similarity" else "accuracy"


def figure(gold: GoldSet, synonymy: np.ndarray, antonymy: np.ndarray) -> float | None:
    """The set's own measure, or None where it is undefined."""
    synonymy, antonymy = np.nan_to_num([synonymy, antonymy])
    truth = np.array(gold.truth)
    if not truth.size:
        return None
    if gold.task == "similarity":
        varied = np.ptp(synonymy) > 0 and np.ptp(truth) > 0
        return float(np.corrcoef(_ranks(synonymy), _ranks(truth))[0, 1]) if varied else None
    if gold.task == "closest opposite":
        return _accuracy(antonymy, truth, np.array(gold.questions))
    found = antonymy >= ANTONYMY_THRESHOLD
    hits = truth[found].sum()
    if truth.all():
        return float(hits / truth.size)
    return float(2 * hits / (found.sum() + truth.sum())) if truth.any() else None


def _known_only(
    gold: GoldSet, synonymy: np.ndarray, antonymy: np.ndarray
) -> tuple[GoldSet, np.ndarray, np.ndarray]:
    """The set without its unknown pairs, or without the questions that have one."""
    known = ~np.isnan(synonymy)
    questions = np.array(gold.questions, int)
    if gold.questions:
        known = ~np.isin(questions, questions[~known])
        questions = np.unique(questions[known], return_inverse=True)[1]
    rest = gold._replace(truth=np.array(gold.truth)[known].tolist(), questions=questions.tolist())
    return rest, synonymy[known], antonymy[known]


def _ranks(values: np.ndarray) -> np.ndarray:
    """Ties share their mean rank. Importing `scipy.stats` would take as long as the command."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[places]


def _accuracy(antonymy: np.ndarray, truth: np.ndarray, questions: np.ndarray) -> float:
    """Choices that tie share the credit; a question with no known choice earns none."""
    best = np.zeros(questions.max() + 1)
    np.maximum.at(best, questions, antonymy)
    chosen = antonymy == best[questions]
    credit = np.bincount(questions, chosen * truth) / np.bincount(questions, chosen)
    return float(np.mean(credit * (best > 0)))
