import pytest

from loaders.languages import guess_language
from loaders.records import UNDETERMINED
from loaders.thesaurus import read_with_statements

FRENCH = "id,label,definition\n1,chômage,Sans emploi.\n2,salaire minimum,\n3,marché du travail,"


def test_an_untagged_french_table_is_read_as_with_the_option(read):
    guessed = read(FRENCH)
    assert guessed.concepts == read(FRENCH, language="fr").concepts
    assert "read as “fr”" in guessed.notices[0]


def test_the_option_and_any_tag_win_over_a_guess(read):
    assert read(FRENCH, language="en").concepts[0].labels[0].language == "en"
    partly = read("id,label,label_de\n1,chômage,\n2,salaire,Lohn\n3,marché du travail,")
    assert partly.concepts[0].labels[0].language == UNDETERMINED


def test_a_check_sees_the_file_as_it_is(write):
    thesaurus, _ = read_with_statements(write(FRENCH))
    assert thesaurus.concepts[0].labels[0].language == UNDETERMINED


def test_english_stays_untagged(read):
    thesaurus = read("label\nlaissez faire\nminimum wage\nentrepreneur\nlabour market")
    assert {concept.labels[0].language for concept in thesaurus.concepts} == {UNDETERMINED}
    assert thesaurus.notices == []


def test_capitals_do_not_hide_a_language():
    assert guess_language(["MERCADO DE TRABAJO", "DESEMPLEO", "IMPUESTO", "AHORRO"]) == "es"


@pytest.mark.parametrize("texts", [[], ["42"], ["Quercus robur"], ["chat", "pain", "coin"]])
def test_too_little_evidence_is_english(texts):
    assert guess_language(texts) == "en"


def test_words_of_no_known_language_draw_a_notice(read):
    words = [stem + ending for stem in ("налог", "доход", "рынок", "товар") for ending in "аеуыои"]
    assert "few of their words are" in read("\n".join(["label", *words])).notices[0]
