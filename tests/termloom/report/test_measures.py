import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from loaders.records import Term
from termloom.model import comparison, nearness
from termloom.report.measures import Measures, Terms, strongest
from termloom.report.overlay import branches
from vectors.conceptual.rows import adjacency


def test_the_report_s_figures_are_those_of_distribution_and_compare(demo):
    knowledge = demo.workspace.knowledge()
    general, speciality = knowledge.general, knowledge.speciality()
    texts = ["deflation", "inflation", "qqqzz", "wealthiness"]
    terms = Terms([Term.of(text, "en") for text in texts], texts, "en")
    measures = Measures.in_speciality(general, speciality, terms)
    distributions, places = measures.distributions()
    assert places[2] is None
    for term in (1, 3):  # one of the speciality's own, and one of G
        found = distributions[places[term]]
        expected = nearness.distribution(measures.space, texts[term], "en")
        errors = np.cumsum(found.counts) - np.cumsum(expected["histogram"]["counts"])
        assert np.abs(errors).max() <= 1 and sum(found.counts) == expected["terms"]
        assert found.within[1] == pytest.approx(expected["interval"][1], abs=0.02)
    for space in (measures, Measures.in_general(general, terms)):
        distance = comparison.compare(space.space, "deflation", "inflation", "en")["distance"]
        assert space.angles([0, 0], [1, 2]) == [pytest.approx(distance, abs=1e-3), None]


def test_the_strongest_components_come_first():
    vectors = csr_array([[0.1, 0, 0.9, 0.4], [0, 0, 0, 0], [0.001, 1, 0, 0]])
    assert strongest(vectors, 2) == [[2, 90, 3, 40], [], [1, 100]]


def test_a_single_top_is_opened_into_its_branches():
    labels = ["all", "birds", "fish", "owls", "stray", "eels"]
    names, members = branches(adjacency([(1, 0), (2, 0), (3, 1), (5, 2)], 6), labels, 3)
    assert names == ["birds", "fish", "All other concepts"]
    assert members.tolil().rows.tolist() == [[1, 3], [2, 5], [4]]


@given(st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=20))
def test_any_hierarchy_is_cut_into_few_branches_that_hold_every_leaf(links):
    names, members = branches(adjacency(links, 12), list("abcdefghijkl"), 4)
    assert 1 <= len(names) <= 5
    leaves = set(range(12)) - {parent for _, parent in links}
    assert leaves <= set(members.indices)
