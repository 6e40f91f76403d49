import pytest

from termloom.corpus.extraction.terms import extract
from tests.termloom.corpus.texts import small_general

TEXT = """The inflation rate is the change in prices over a year, such as 2.5% in the U.S. in 2019.
Inflation rates differ between countries. The rate of inflation fell in the spring.
The gross domestic product (GDP) is the value of all output. When GDP falls, the inflation rate
often falls with it. A long-term bond pays more than a bill. Long term bonds are risky.
"""


@pytest.fixture
def terms(tmp_path):
    def terms(content=TEXT, top=1000, **options):
        (tmp_path / "a.txt").write_text(content, encoding="utf-8")
        known = {"en": {"long-term bonds"}}
        rows = extract([tmp_path / "a.txt"], small_general(), known, None, top, **options)
        assert [row["score"] for row in rows] == sorted(
            (row["score"] for row in rows), reverse=True
        )
        return {
            spelling.lower(): row for row in rows for spelling in (row["term"], *row["variants"])
        }

    return terms


def test_variants_are_grouped(terms):
    found = terms()
    assert found["inflation rate"] is found["inflation rates"] is found["rate of inflation"]
    assert found["inflation rate"]["frequency"] == 4
    assert found["gdp"] is found["gross domestic product"]
    assert found["gdp"]["term"] == "gross domestic product"
    assert found["long-term bond"] is found["long term bonds"]


def test_the_example_is_a_sentence_as_written(terms):
    assert terms()["inflation rate"]["example"] == TEXT.splitlines()[0]


def test_no_term_crosses_a_mark_or_starts_with_a_function_word(terms):
    assert not {"the inflation", "rate of", "countries the", "product gdp"} & terms().keys()


def test_known_and_short_terms_can_be_left_out(terms):
    assert terms()["long-term bond"]["known"]
    assert not terms()["inflation rate"]["known"]
    assert "long-term bond" not in terms(new_only=True)
    assert "bill" in terms().keys() - terms(min_words=2).keys()


def test_french_terms_keep_their_links(terms):
    found = terms(
        "Le taux d’intérêt est bas. Les taux d'intérêt et la politique monétaire de la banque."
    )
    assert found["taux d'intérêt"]["frequency"] == 2
    assert "politique monétaire" in found


def test_a_text_with_no_noun_phrase_has_no_terms(terms):
    assert terms("It is as it was.") == {}
