import pytest

from termloom.editor.matching.answers import LIKELY, match_terms


def best(index, term, **options):
    return match_terms(index, [term], 5, **options)[0]


@pytest.mark.parametrize(
    "term, concept",
    [
        ("motorcars", "automobiles"),
        ("Holland", "Netherlands"),
        ("railway-station", "railway stations"),
        ("conservation of nature", "nature conservation"),
        ("newspapres", "newspapers"),
        ("cafe\u0301s", "cafés"),
    ],
)
def test_a_term_finds_the_concept_that_it_names(index, term, concept):
    found = best(index, term)[0]
    assert found.uri == concept and found.score >= LIKELY


@pytest.mark.parametrize("term", ["quantum chromodynamics", "xqzvw", "???"])
def test_a_stranger_names_none(index, term):
    assert all(candidate.score < LIKELY for candidate in best(index, term))


def test_a_retired_label_leads_along_the_chain_to_its_replacement(index):
    assert [(found.uri, found.score) for found in best(index, "Wireless")] == [("radio", 1)]


def test_homonyms_share_the_confidence(index):
    assert {c.uri: c.score for c in best(index, "crane")} == {
        "crane bird": 0.5,
        "crane machine": 0.5,
    }


def test_a_heading_is_never_a_match(index):
    for term in ("Zoology", "N.01 Zoology"):
        assert "zoology" not in [found.uri for found in match_terms(index, [term], 99)[0]]


def test_a_rejected_answer_is_not_given_again(index):
    found = best(index, "Motorcars", rejected={"motorcars": {"automobiles"}})
    assert "automobiles" not in [candidate.uri for candidate in found]


def test_a_repeated_term_is_answered_each_time(index):
    first, _, again = match_terms(index, ["motorcars", "owls", "Motorcars"], 3)
    assert first == again and first[0].uri == "automobiles"


def test_an_acronym_finds_the_phrase_that_it_abbreviates(index):
    found = match_terms(index, ["BOP"], 1)[0][0]
    assert (found.uri, found.reason) == ("birds of prey", "the initials agree")
