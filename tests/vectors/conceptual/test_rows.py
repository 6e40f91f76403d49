import numpy as np
import pytest
from numpy.testing import assert_array_equal
from scipy.sparse import csr_array

from vectors.conceptual.rows import (
    adjacency,
    keep_strongest,
    matrix_of,
    row_range,
    strongest_columns,
    symmetric,
)


@pytest.mark.parametrize("count", [1, 5, 64])
def test_keep_strongest_agrees_with_a_stable_sort(count):
    random = np.random.default_rng(count)
    values = random.integers(0, 6, (200, 150)) * (
        random.random((200, 150)) < random.random((200, 1))
    )
    expected = values.copy()
    np.put_along_axis(expected, np.argsort(-values, kind="stable")[:, count:], 0, axis=1)
    assert_array_equal(keep_strongest(values, count).toarray(), expected)


def test_strongest_columns_come_in_order_of_strength():
    rows = csr_array([[1.0, 3, 0, 2], [0, 0, 0, 0], [0, 5, 5, 5]])
    assert strongest_columns(rows, 2) == [[1, 3], [], [1, 2]]


@pytest.mark.parametrize("span", [slice(0, 0), slice(1, 3), slice(0, 4)])
def test_a_range_of_rows_is_their_slice(span):
    rows = csr_array([[1.0, 2], [0, 0], [0, 3], [4, 0]])
    assert_array_equal(row_range(rows, span).toarray(), rows.toarray()[span])


def test_entries_add_up_but_pairs_do_not():
    assert matrix_of([(0, 1, 2), (0, 1, 3)], (1, 2)).toarray().tolist() == [[0, 5]]
    assert symmetric(adjacency([(0, 1), (0, 1)], 2)).toarray().tolist() == [[0, 1], [1, 0]]
