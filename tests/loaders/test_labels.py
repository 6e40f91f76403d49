import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loaders.labels import Form, in_capitals, search_forms


@pytest.mark.parametrize(
    ("label", "texts"),
    [
        ("gross domestic product (GDP)", "gross domestic product|GDP"),
        ("European Union (EU)", "European Union|EU"),
        ("United States of America (USA)", "United States of America|USA"),
        ("KDD (Knowledge discovery in databases)", "Knowledge discovery in databases|KDD"),
        ("Tgf (transforming growth factor)", "transforming growth factor|Tgf"),
        ("aggregate demand (AD) curve", "aggregate demand curve|AD curve"),
        ("Big central bank (CB) loans", "Big central bank loans|Big CB loans"),
        ("factors of production (or inputs)", "factors of production|inputs"),
        ("balance of trade (trade balance)", "balance of trade|trade balance"),
        ("W.06.10  Textile industry", "Textile industry"),
        ("Acids, fatty", "fatty acids|Acids, fatty"),
        ("Korea, Republic of", "Republic of Korea|Korea, Republic of"),
        ("opérateur, -trice de marché", "opérateur de marché|opératrice de marché"),
        ("invité, -e privilégié, -e", "invité privilégié|invitée privilégiée"),
        ("caravanier, -ière", "caravanier|caravanière"),
        ("logisticien, -ienne", "logisticien|logisticienne"),
        ("écraser (s')", "s'écraser|écraser"),
        ("tariff(s)", "tariff|tariffs"),
        ("<milk by source>", "milk by source"),
    ],
)
def test_forms(label, texts):
    assert search_forms(label) == [Form(text) for text in texts.split("|")]


@pytest.mark.parametrize(
    "label",
    [
        *("O(N) symmetry", "2,4-D", "3D printing", "G7 countries", "Apple, Inc.", "Web 2.0"),
        *("Photon, lepton & quark production", "bâtir, œuvrer, transférer", "(untitled)"),
        *("first in, first out", "B.1.1.7", "poly(ethylene)", "iron (III) oxide"),
    ],
)
def test_labels_that_are_already_what_people_type(label):
    assert search_forms(label) == [Form(label)]


@pytest.mark.parametrize(
    ("label", "text", "qualifier"),
    [
        ("Tuition (USA)", "Tuition", "USA"),
        ("expert group (EU)", "expert group", "EU"),
        ("Education (EU)", "Education", "EU"),
        ("Unemployment statistics (USA)", "Unemployment statistics", "USA"),
        ("concours interne (CE)", "concours interne", "CE"),
        ("Plant (plan)", "Plant", "plan"),
        ("Georgia (Republic) (1991-)", "Georgia", "Republic, 1991-"),
        ("K (symbol)", "K", "symbol"),
        ("MERCURY (METAL)", "MERCURY", "METAL"),
        ("CRANES (CRS BIRDS)", "CRANES", "CRS BIRDS"),
    ],
)
def test_a_qualifier_is_context(label, text, qualifier):
    assert search_forms(label) == [Form(text, qualifier)]


def test_words_of_a_vocabulary_in_capitals_are_not_only_acronyms(read):
    assert in_capitals(read("TERM,BT\nRICE,CEREALS").concepts)
    assert not in_capitals(read("term,BT\nFAO,agencies").concepts)
    assert search_forms("RICE", capitals=True) == [Form("rice"), Form("RICE")]
    assert search_forms("GDP", capitals=True) == [Form("GDP")]


def test_a_one_letter_code_goes_only_if_it_is_the_notation():
    assert search_forms("V Economics", "V") == [Form("Economics")]
    assert search_forms("V engine") == [Form("V engine")]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from([*"ab()[]<>.-,'", " ", " (", ") ", ", ", "AB", "or ", ", -e"])))
def test_any_label_has_a_few_forms_and_none_is_blank(pieces):
    forms = search_forms("x" + "".join(pieces))
    assert 1 <= len(forms) <= 32
    assert all(form.text.strip() for form in forms)
