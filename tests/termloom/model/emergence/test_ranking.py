import pytest

from termloom.model.emergence import THRESHOLD, Lookup


@pytest.mark.parametrize(
    ("relation", "text", "answer"),
    [
        ("antonym", "Urban population", "rural population"),
        ("antonym", "privatization", "nationalization"),
        ("antonym", "riches", "poverty"),
        ("antonym", "unskilled workers", "skilled worker"),
        ("synonym", "rates of exchange", "exchange rate"),
    ],
)
def test_terms_and_other_phrases(example, relation, text, answer):
    assert answer in example.answers(relation, text)[:2]


def test_answers_go_below_the_stored_threshold_best_first(example):
    links = Lookup(example.meanings, "en").related("antonym", "boom")
    scores = [link.score for link in links]
    assert scores == sorted(scores, reverse=True) and scores[-1] < THRESHOLD
    assert all("boom" in (link.a, link.b) for link in links)


def test_a_language_without_a_lexicon_asks_through_its_concepts(example):
    assert example.answers("antonym", "pauvreté", language="fr")[0] == "richesse"


@pytest.mark.parametrize("text", ["", "?!", "zzxqy"])
def test_nothing_for_nonsense(example, text):
    assert example.answers("antonym", text) == []


def test_a_context_chooses_between_homonyms(field):
    made = field(
        "chemistry\n mercury = quicksilver\n metal\nastronomy\n mercury = planet Mercury\n comet"
    )
    assert made.answers("synonym", "mercury", "chemistry")[0] == "quicksilver"
    assert "quicksilver" not in made.answers("synonym", "mercury", "astronomy")[:1]
