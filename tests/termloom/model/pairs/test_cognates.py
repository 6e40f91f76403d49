import pytest

from loaders.records import Concept, Label, Lexicon, Sense, Thesaurus, Word
from termloom.model.general import learn_general
from termloom.model.pairs import cognates as module

WORDS = {"nihilism": "néant", "motel": "auberge", "pain": "douleur", "emotion": "émotionnel"}


@pytest.fixture(scope="module")
def translated():
    tree = Thesaurus("tree", concepts=[Concept("thing", [Label("thing", "en")])])
    english = [Sense(word, (Word(word, "en"),), "n", "a thing", "en") for word in WORDS]
    french = [Sense(sense, (Word(word, "fr"),)) for sense, word in WORDS.items()]
    lexicons = Lexicon("english", "dictionary", english), Lexicon("french", "translation", french)
    return learn_general(tree, lexicons)


def guesses(general, word, language="fr"):
    return [general.term_keys[found.term] for found in module.cognates(general, word, language)]


def test_a_long_word_is_guessed_from_its_stem(translated):
    assert guesses(translated, "nihilisme") == ["nihilism"]
    assert guesses(translated, "émotionnellement") == ["émotionnel"]
    assert guesses(translated, "nihilisme", "en") == guesses(translated, "nihilisme", "de") == []


def test_a_short_word_is_a_loanword_only_beside_a_broad_translation(translated, monkeypatch):
    assert guesses(translated, "motel") == []
    monkeypatch.setattr(module, "_BROAD", len(WORDS))
    assert guesses(translated, "motel") == ["motel"]
    assert guesses(translated, "pain") == []
