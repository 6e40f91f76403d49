import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from termloom.model import comparison, nearness
from termloom.model.spaces import SpecialitySpace
from termloom.report.measures import Measures, strongest
from termloom.report.overlay import branches
from vectors.conceptual.rows import adjacency


def test_the_report_s_figures_are_those_of_distribution_and_compare(demo):
    knowledge = demo.workspace.knowledge()
    space = SpecialitySpace(knowledge.general, knowledge.speciality())
    measures = Measures(space, ["deflation", "inflation", "qqqzz"], ["en"] * 3, "en")
    _, found, unknown = measures.distributions()
    expected = nearness.distribution(space, "inflation", "en")
    assert (
        np.abs(np.cumsum(found["counts"]) - np.cumsum(expected["histogram"]["counts"])).max() <= 1
    )
    assert sum(found["counts"]) == expected["terms"] and unknown is None
    assert found["within"][1] == pytest.approx(expected["interval"][1], abs=0.02)
    distance = comparison.compare(space, "deflation", "inflation", "en")["distance"]
    assert measures.angles([0, 0], [1, 2]) == [pytest.approx(distance, abs=1e-3), None]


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
