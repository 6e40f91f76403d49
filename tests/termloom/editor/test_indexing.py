import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loaders.records import Concept, Label, Thesaurus
from termloom.editor.indexing.subjects import agreement, find_subjects
from termloom.editor.indexing.tables import SubjectTables
from termloom.editor.labels.label_index import LabelIndex


@pytest.fixture(scope="module")
def tables(index):
    return SubjectTables.build(index)


def subjects(tables, text):
    [found] = find_subjects(tables, [text], 5)
    return {tables.index.catalogue.uris[subject.concept]: subject.words for subject in found}


@pytest.mark.parametrize(
    "text, concept, words",
    [
        ("Owls hunt at night.", "owls", "Owls"),
        ("A history of the cafe\u0301", "cafés", "café"),
        ("Counting birds of prey", "birds of prey", "birds of prey"),
        ("A railway-station clock", "railway stations", "railway-station"),
        ("The Dutch bicycle", "Netherlands", "Dutch"),
        ("Otters in the U.S.", "United States", "U.S."),
        ("Reform of the CAP", "Common Agricultural Policy", "CAP"),
        ("The wireless in wartime", "radio", "wireless"),
    ],
)
def test_a_subject_comes_with_the_words_that_led_to_it(tables, text, concept, words):
    assert subjects(tables, text)[concept] == (words,)


def test_a_common_word_is_not_the_acronym_that_it_spells(tables):
    found = subjects(tables, "Otters took the cap from us")
    assert "otters" in found and not found.keys() & {"Common Agricultural Policy", "United States"}


def test_a_heading_is_never_a_subject(tables):
    assert "zoology" not in subjects(tables, "Zoology")


def test_a_long_text_is_about_what_it_keeps_returning_to(tables):
    text = "Otters live by rivers. " * 20 + "We came by bus. " + "Otters eat fish. " * 20
    first, *others = find_subjects(tables, [text], 5)[0]
    assert tables.index.catalogue.uris[first.concept] == "otters"
    assert all(other.score < first.score / 2 for other in others)


def test_texts_without_words_get_no_subjects(tables):
    assert find_subjects(tables, ["", " \n ", "...", "of the"], 5) == [[], [], [], []]
    assert find_subjects(tables, [], 5) == []


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.lists(st.text(max_size=30) | st.sampled_from(["birds of", "prey", "Peru"]), max_size=4))
def test_no_text_bears_on_another(tables, texts):
    together = find_subjects(tables, texts, 5)
    alone = [find_subjects(tables, [text], 5)[0] for text in texts]
    assert [[(s.concept, s.words) for s in row] for row in together] == [
        [(s.concept, s.words) for s in row] for row in alone
    ]


def test_agreement_counts_the_first_five():
    scores = agreement([list("abcdef")], [set("af")])
    assert scores == {"precision@5": 0.2, "recall@5": 0.5, "f1@5": 0.2857}


def test_a_thesaurus_in_capitals_is_not_all_acronyms(general):
    concepts = [Concept(name, [Label(name)]) for name in ("RICE", "WHEAT", "IRRIGATION")]
    index = LabelIndex.build(Thesaurus("crops", concepts=concepts), "en", general, None)
    assert "RICE" in subjects(SubjectTables.build(index), "Growing rice")
