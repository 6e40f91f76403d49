import numpy as np
import pytest
from scipy.stats import spearmanr

from loaders.pairs.gold import GoldSet, Pairs
from termloom.model.pairs.evaluation import figure


def measured(task, truth, values, questions=()):
    gold = GoldSet("", task, Pairs([], [], []), list(truth), list(questions))
    return figure(gold, np.array(values), np.array(values))


def test_unknown_pairs_count_against_a_figure():
    assert measured("similarity", [1, 2, 3], [0.1, 0.2, np.nan]) == pytest.approx(-0.5)
    assert measured("antonymy", [1, 1, 0], [0.9, np.nan, 0.2]) == pytest.approx(2 / 3)
    assert (
        measured("closest opposite", [1, 0, 1, 0], [0.9, 0.1, np.nan, np.nan], [0, 0, 1, 1]) == 0.5
    )
    assert measured("similarity", [1, 2], [np.nan, np.nan]) is None


def test_spearman_is_scipys_with_ties():
    truth, values = np.random.default_rng(0).integers(5, size=(2, 60))
    assert measured("similarity", truth, values) == pytest.approx(
        spearmanr(truth, values).statistic
    )
