import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

from vectors.conceptual.operators import angle, normalise, norms
from vectors.conceptual.rows import adjacency
from vectors.conceptual.tree import concept_vectors, spread

PAIRS_OF_LEAVES = adjacency([(0, 4), (1, 4), (2, 5), (3, 5), (4, 6), (5, 6)], 7)


def test_a_balanced_tree_gives_the_ultrametric_weights():
    leaves = np.arange(81)
    pairs = [(node, 81 + node // 3) for node in range(120)]
    vectors = concept_vectors(adjacency(pairs, 121), axes=leaves, components=81)
    heights = sum(leaves[:, None] // 3**level != leaves // 3**level for level in range(4))
    assert_allclose(vectors[:81].toarray(), normalise(0.25**heights).toarray(), atol=1e-6)


def test_a_concept_that_is_no_axis_sums_its_children():
    vectors = concept_vectors(PAIRS_OF_LEAVES, axes=range(4)).toarray()
    assert_allclose(vectors[4], normalise(vectors[0] + vectors[1]).toarray()[0], atol=1e-6)
    assert_allclose(vectors[6], 0.5, atol=1e-6)


def test_a_cross_link_raises_its_target_and_the_targets_kin():
    link = csr_array(([0.5], ([0], [2])), shape=(7, 7))
    vector = concept_vectors(PAIRS_OF_LEAVES, link, axes=range(4)).toarray()[0]
    assert_allclose(vector / vector[0], [1, 0.25, 0.5, 0.125], atol=1e-6)


def test_a_concept_with_two_parents_is_near_both_families():
    vectors = concept_vectors(adjacency([(0, 3), (0, 4), (1, 3), (2, 4)], 5))
    first, second = angle(vectors[[1, 2]], vectors[[0]])
    assert first == pytest.approx(second)
    assert first < angle(vectors[[1]], vectors[[2]])


@pytest.mark.parametrize(
    "pairs",
    [
        [],
        [(0, 0), (1, 2), (2, 1)],
        [(node, node + 1) for node in range(5_000)],
        [(node, 0) for node in range(1, 20_001)],
        [(0, node) for node in range(1, 20_001)],
    ],
    ids=["no hierarchy", "cycles", "deep", "many children", "many parents"],
)
def test_any_hierarchy_gives_sparse_unit_vectors_led_by_their_own_axis(pairs):
    count = max(len(pairs) + 1, 3)
    vectors = concept_vectors(adjacency(pairs, count))
    assert_allclose(norms(vectors), 1, atol=1e-6)
    assert np.diff(vectors.indptr).max() <= 64
    assert (vectors.argmax(axis=1) == np.arange(count)).all()


def test_members_of_a_huge_family_meet_on_their_parent():
    vectors = concept_vectors(adjacency([(node, 0) for node in range(1, 1_000)], 1_000))
    assert vectors[[500]].indices.tolist() == [0, 500]


def test_spread_fills_what_a_path_reaches():
    chain = adjacency([(node, node + 1) for node in range(4)], 6)
    known = csr_array(([1.0, 1.0], ([0, 4], [0, 1])), shape=(6, 2))
    half = 0.5**0.5
    expected = [[1, 0], [1, 0], [half, half], [0, 1], [0, 1], [0, 0]]
    assert_allclose(spread(known, chain + chain.T).toarray(), expected, atol=1e-6)
