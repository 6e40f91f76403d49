import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse

from vectors.conceptual.operators import dot, normalise
from vectors.conceptual.pairwise import dots, dots_with_normed_sums


def random_rows(count, width, density):
    return sparse.random_array((count, width), density=density, format="csr", rng=count)


@pytest.mark.parametrize("pairs", [0, 1, 30_000], ids=["none", "one", "several blocks"])
def test_blocks_agree_with_the_plain_products(pairs):
    x, vectors = random_rows(500, 1000, 0.03), random_rows(200, 1000, 0.03)
    weights = random_rows(3000, 200, 0.01)  # some of its rows are empty
    y = normalise(weights @ vectors)
    random = np.random.default_rng(0)
    x_rows, y_rows = random.integers(500, size=pairs), random.integers(3000, size=pairs)
    expected = dot(x[x_rows], y[y_rows])
    assert_allclose(dots(x, x_rows, y, y_rows), expected)
    assert_allclose(dots_with_normed_sums(x, x_rows, weights, y_rows, vectors), expected)
