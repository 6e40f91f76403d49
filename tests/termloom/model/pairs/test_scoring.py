import numpy as np
import pytest

from termloom.model.pairs import score_pairs
from termloom.model.pairs.network import WITHOUT_STATED


def scores(general, a, b, **options):
    return tuple(side[0] for side in score_pairs(general, [a], [b], "en", **options))


@pytest.mark.parametrize(
    "pair", ["wage/salary", "Automobiles/cars", "price rise/price increase", "not happy/unhappy"]
)
def test_synonyms(general, pair):
    synonymy, antonymy = scores(general, *pair.split("/"))
    assert synonymy > 0.65 and antonymy < 0.3


@pytest.mark.parametrize(
    "pair",
    [
        *("inflation/deflation", "thrifty/wasteful", "urban population/rural population"),
        *("bankable/unbankable", "taxable income/non-taxable income", "happy/not happy"),
    ],
)
def test_antonyms_are_no_synonyms(general, pair):
    synonymy, antonymy = scores(general, *pair.split("/"))
    assert synonymy < 0.35 and antonymy > 0.6


@pytest.mark.parametrize(
    "pair", ["table/idea", "tariff/penguin", "purple/honest", "swim/calculate"]
)
def test_unrelated_words_are_neither(general, pair):
    assert max(scores(general, *pair.split("/"))) < 0.25


def test_phrases_that_share_a_head_are_not_thereby_synonyms(general):
    assert scores(general, "tobacco market", "bond market")[0] < 0.5


def test_antonyms_emerge_without_the_stated_ones(general):
    assert scores(general, "brave", "cowardly", level=WITHOUT_STATED)[1] > 0.5


def test_context_and_part_of_speech_choose_the_sense(general):
    def likeness(other, **options):
        return scores(general, "bank", other, **options)[0]

    assert likeness("shore", context="river") > likeness("shore", context="money") + 0.2
    assert likeness("treasury", context="money") > likeness("treasury", context="river") + 0.2
    assert likeness("rely", pos="verb") > likeness("rely", pos="n") + 0.2


def test_unknown_words_have_no_score(general):
    assert np.isnan(score_pairs(general, ["xqzt", "", "car"], ["car", "car", "?"], "en")).all()
    assert np.isnan(score_pairs(general, ["Brand"], ["Island"], "de")).all()
    assert scores(general, "Car", "car") == (1, 0)


def test_scores_are_symmetric_bounded_and_blind_to_the_batch(general):
    random = np.random.default_rng(0)
    common = np.flatnonzero(general.term_frequency > 20)
    a, b = ([general.term_texts[row] for row in random.choice(common, 6000)] for _ in "ab")
    forward = np.array(score_pairs(general, a, b, "en"))
    assert forward.min() >= 0 and forward.max() <= 1
    assert (forward > 0.5).mean() < 0.02
    assert np.allclose(forward[:, :50], score_pairs(general, b[:50], a[:50], "en"), atol=1e-4)
