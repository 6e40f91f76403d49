import pytest

from termloom.model.emergence.terms.wording import Speller, contrast


@pytest.fixture(scope="module")
def wording(general):
    return Speller(general, "en").wording


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Rate of interest", "interest rates"),
        ("labour market", "Labor markets"),
        ("Economics of the family", "family economics"),
        ("noncooperative game", "non-cooperative games"),
        ("privatisation", "privatization"),
        ("R&amp;D", "R & D"),
        ("Okun's law", "Okun law"),
    ],
)
def test_what_makes_no_difference(wording, a, b):
    assert wording(a) == wording(b)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("developing countries", "developed countries"),
        ("tax law", "law tax"),
        ("income before tax", "income after tax"),
        ("C++", "C"),
        ("vitamin A", "vitamin"),
        ("AIDS", "aid"),
        ("economics", "economic"),
    ],
)
def test_what_does(wording, a, b):
    assert wording(a) != wording(b)


def test_a_head_first_language_puts_its_head_last_too(general):
    assert Speller(general, "fr").wording("taux de change fixe")[-1] == "taux"


def test_contrast():
    found = contrast(("net", "tax", "law"), ("law", "tax"))
    assert (found.added, found.shared, found.reordered) == (("net",), ("tax", "law"), True)
