import pytest

THESAURUS = """
vegetables = cabbage = lettuce = onions
automobile = motorcar
labour costs = labor costs = Arbeitskosten@de = Lohnnebenkosten@de
employment = unemployment
option trading = long position = short position = trading of options
Gross domestic product = GDP
"""


@pytest.fixture(scope="module")
def made(field):
    return field(THESAURUS)


@pytest.fixture(scope="module")
def classes(made):
    return made.classes()


@pytest.mark.parametrize(
    ("label", "relation"),
    [
        ("cabbage", "narrower"),
        ("Lohnnebenkosten", "narrower"),
        ("motorcar", "equivalent"),
        ("labor costs", "equivalent"),
        ("trading of options", "equivalent"),
        ("GDP", "equivalent"),
        ("unemployment", "opposite"),
    ],
)
def test_a_label_against_its_concept(classes, label, relation):
    assert classes[label].relation == relation


def test_labels_that_oppose_each_other(classes):
    assert classes["long position"].relation == "narrower"
    assert [label.text for label in classes["long position"].opposites] == ["short position"]
    assert classes["cabbage"].opposites == ()


def test_only_the_labels_of_the_language_asked_for_are_classed(made):
    assert set(made.classes(languages=["de"])) == {"Lohnnebenkosten"}


def test_only_equivalent_labels_become_synonym_links(made):
    assert made.relation("cabbage", "vegetables") is None
    assert made.relation("employment", "unemployment") == "antonym"
    assert [link.stated for link in made.between("labor costs", "labour costs")] == [True]


def test_labels_and_concepts_that_were_added_after_learning(made, field):
    grown = field.outline(THESAURUS + "interest rate = rate of interest = mortgage")
    classes = made.classes(grown)
    assert classes["rate of interest"].relation == "equivalent"
    assert classes["mortgage"].relation == "narrower"
