import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termloom.model.text.analysis import analyse, read
from termloom.model.text.parsing import Parser
from termloom.model.text.syntax import FLAT
from vectors.conceptual.operators import angle, norms


@pytest.fixture(scope="module")
def nearest(general):
    def choose(text, *candidates, context=None):
        vector = analyse(general, [text], "en", context)
        return candidates[angle(analyse(general, candidates, "en"), vector).argmin()]

    return choose


def test_a_word_or_a_listed_phrase_alone_is_its_term(general):
    texts = ["bank", "Interest rate"]
    stored = general.term_vectors[general.term_rows(texts, "en")]
    assert angle(analyse(general, texts, "en"), stored).max() < 1e-3


def test_phrases_come_first_and_may_be_inflected(nearest):
    assert nearest("two hot dogs", "sausage", "puppy", "heat") == "sausage"


@pytest.mark.parametrize(
    ("word", "context", "definition"),
    [
        ("bank", "river", "sloping land"),
        ("bank", "money", "financial institution"),
        ("bond", "chemistry", "linking atoms"),
        ("bond", "finance", "certificate of debt"),
    ],
)
def test_a_context_chooses_the_sense(general, word, context, definition):
    parser = Parser(general, "en")
    _, senses, _ = read(parser, [parser.parse(word)], context).best_senses()
    assert definition in general.definitions[senses[0]]


def test_the_words_of_a_sentence_choose_each_others_senses(nearest):
    assert nearest("the bank lends money", "shore", "lender") == "lender"
    assert nearest("bank", "hillside", "lender", context="river") == "hillside"


def test_tax_law_is_not_law_tax(general, nearest):
    assert nearest("tax statute", "tax", "statute") == "statute"
    assert nearest("statute tax", "tax", "statute") == "tax"
    flat = analyse(general, ["tax statute", "statute tax"], "en", nominal=True, weights=FLAT)
    assert angle(flat[[0]], flat[[1]]) < 0.1


@pytest.mark.parametrize(
    ("text", "denied", "opposite"),
    [
        ("not happy", "happy", "sad"),
        ("isn't hot", "hot", "cold"),
        ("not legal", "legal", "illegal"),
    ],
)
def test_a_negation_gives_the_antonym_vector(nearest, text, denied, opposite):
    assert nearest(text, denied, opposite) == opposite


def test_a_word_that_the_lexicon_lacks_is_read_from_its_parts(general, nearest):
    assert general.term_row("cyberbullying", "en") < 0
    assert nearest("cyberbullying", "intimidation", "farming", "music") == "intimidation"


def test_nothing_known_gives_a_null_row(general):
    assert analyse(general, ["", "zzqx vvkp", "of the", "1984 ..."], "en").nnz == 0
    assert analyse(general, ["Brand", "Island"], "de").nnz == 0
    assert analyse(general, [], "en").shape == (0, len(general.axes))


WORDS = st.sampled_from(["bank", "not", "of", "rates", "GDP", ",", "non", "-", "zzqx", "interest"])


@settings(max_examples=25)
@given(st.lists(WORDS).map(" ".join) | st.text(max_size=30))
def test_a_text_is_a_unit_vector_whatever_is_analysed_with_it(general, text):
    alone = analyse(general, [text], "en")
    among = analyse(general, ["the river bank", text], "en")[[1]]
    assert alone.nnz <= 64 and np.isclose(norms(alone), bool(alone.nnz), atol=1e-5)
    assert angle(alone, among) < 1e-3
