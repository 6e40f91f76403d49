import pytest

from termloom.model.pairs.lookup import related_words


def answers(general, relation, text, **options):
    links = related_words(general, relation, text, "en", **options)
    assert [link.score for link in links] == sorted((link.score for link in links), reverse=True)
    assert all(link.a < link.b and link.reason and link.because for link in links)
    return {link.a if link.b == text else link.b: link for link in links}


def test_context_changes_the_synonyms(general):
    river, money = (answers(general, "synonym", "bank", context=c) for c in ("river", "money"))
    assert "riverbank" in river and "riverbank" not in money
    assert "banking company" in money and "banking company" not in river


def test_context_changes_the_antonyms(general):
    assert next(iter(answers(general, "antonym", "light", context="weight"))) == "heavy"
    assert next(iter(answers(general, "antonym", "light", context="colour"))) == "dark"


def test_linked_senses_share_a_part_of_speech(general):
    for link in answers(general, "synonym", "buy", top=30).values():
        a, b = (general.sense_pos[general.sense_row(end)] for end in (link.sense_a, link.sense_b))
        assert a == b


def test_stated_antonyms_come_first_and_the_others_say_why(general):
    found = answers(general, "antonym", "hot")
    assert next(iter(found)) == "cold"
    assert found["cold"].stated and not found["icy"].stated
    assert "“icy” is close to “cold”" in found["icy"].reason


@pytest.mark.parametrize(
    ("word", "kind", "opposite"),
    [("hot", "scalar", "cold"), ("legal", "complementary", "illegal"), ("buy", "dual", "sell")],
)
def test_kinds_of_antonym(general, word, kind, opposite):
    found = answers(general, "antonym", word, kind=kind)
    assert opposite in found and {link.kind for link in found.values()} == {kind}


@pytest.mark.parametrize(
    ("word", "opposite"), [("supply", "demand"), ("bull", "bear"), ("far", "near")]
)
def test_a_stated_antonym_is_found_in_a_rarer_part_of_speech(general, word, opposite):
    link = answers(general, "antonym", word)[opposite]
    assert link.reason == "the dictionary gives them as antonyms"


def test_antonyms_stated_in_two_parts_of_speech_are_linked_in_the_usual_one(general):
    link = answers(general, "antonym", "friendly")["hostile"]
    assert general.sense_pos[general.sense_row(link.sense_a)] == "a"


def test_a_phrase_is_opposed_through_its_parts(general):
    assert next(iter(answers(general, "antonym", "urban population"))) == "rural population"


def test_no_answer_differs_from_an_unknown_word(general):
    assert related_words(general, "antonym", "oboe", "en") == []
    assert related_words(general, "antonym", "xqzt", "en") is None
