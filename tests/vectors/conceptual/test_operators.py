from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from vectors.conceptual.operators import (
    absolute_synonymy,
    angle,
    compact,
    conceptuality,
    contextualise,
    normalise,
    normed_difference,
    normed_sum,
    norms,
    product,
    relative_synonymy,
    similarity,
)

ARCCOS_ERROR = 1e-7

# Fitted by least squares to the paper's three tables; they are not the authors' own vectors.
WORDS = {
    "trier": [70, 106, 107, 845, 341, 148, 163, 57, 235, 187],
    "ranger": [47, 492, 162, 754, 28, 158, 183, 0, 263, 180],
    "choisir": [129, 0, 0, 756, 39, 144, 2, 579, 162, 165],
    "ordonner": [169, 127, 56, 634, 26, 217, 224, 0, 666, 92],
    "ventiler": [128, 169, 214, 719, 19, 527, 72, 0, 247, 219],
    "classer": [8, 159, 242, 771, 24, 217, 391, 0, 283, 203],
    "répartir": [109, 146, 360, 755, 28, 201, 91, 0, 359, 298],
}
# The paper's figures for each pair, in thousandths of a radian: D, D after mutual
# contextualisation, and synonymy relative to "trier".
PUBLISHED = """
    517/269/402 662/363/500 611/322/478 551/288/435 441/228/369 462/239/376
    829/474/623 600/316/430 523/273/365 409/211/283 444/230/309
    848/485/636 770/434/575 796/451/607 758/425/570
    595/313/435 523/272/385 519/270/383
    471/244/344 391/201/272
    360/185/268
"""


def assert_same(x, y):
    assert_allclose(x.toarray(), y.toarray(), atol=1e-12)


def assert_at_most(smaller, larger):
    assert (smaller <= larger + ARCCOS_ERROR).all()


@pytest.fixture(params=[(2, 1.0), (10, 0.5), (200, 0.05), (200, 1.0)], ids=str)
def triples(request):
    """Three matrices of random unit vectors, of a given dimension and density."""
    size, density = request.param
    random = np.random.default_rng(size)
    values = random.random((3, 300, size)) * (random.random((3, 300, size)) < density)
    values[:, np.arange(300), random.integers(size, size=300)] += 0.01
    return [normalise(matrix) for matrix in values]


def test_the_papers_three_tables():
    vectors = normalise(list(WORDS.values()))
    first, second = map(list, zip(*combinations(range(len(WORDS)), 2), strict=True))
    x, y = vectors[first], vectors[second]
    computed = [
        angle(x, y),
        angle(contextualise(x, y), contextualise(y, x)),
        relative_synonymy(x, y, vectors[[0]]),
    ]
    published = np.array([cell.split("/") for cell in PUBLISHED.split()], dtype=float) / 1000
    assert_allclose(np.transpose(computed), published, atol=0.008)


def test_the_angle_is_a_distance(triples):
    x, y, z = triples
    assert_allclose(angle(x, x), 0, atol=ARCCOS_ERROR)
    assert_allclose(angle(x, y), angle(y, x))
    assert_at_most(angle(x, z), angle(x, y) + angle(y, z))
    assert_allclose(angle(-2 * x, -3 * y), angle(x, y), atol=ARCCOS_ERROR)
    assert_allclose(angle(2 * x, -3 * y), np.pi - angle(x, y), atol=ARCCOS_ERROR)


def test_the_null_vector():
    assert angle([[0, 0], [1, 0]], [0, 0]).tolist() == [0, np.pi / 2]
    assert normalise([0, 0]).nnz == 0
    assert conceptuality([0, 0]) == 0


def test_sum_and_product(triples):
    x, y, _ = triples
    null = np.zeros(x.shape[1])
    for operator in normed_sum, product:
        assert_same(operator(x, y), operator(y, x))
        assert_same(operator(x, x), x)
    assert_same(normed_sum(x, null), x)
    assert product(x, null).nnz == normed_difference(x, x).nnz == 0
    assert_allclose(norms(product(x, y)) ** 2, similarity(x, y), atol=1e-12)


def test_a_difference_is_signed():
    assert_same(normed_difference([1, 0], [0, 1]), normalise([1, -1]))


def test_a_sum_brings_vectors_closer(triples):
    x, y, z = triples
    assert_allclose(angle(x, normed_sum(x, y)), angle(x, y) / 2, atol=ARCCOS_ERROR)
    assert_at_most(angle(normed_sum(x, z), normed_sum(y, z)), angle(x, y))


def test_contextualisation_brings_vectors_closer(triples):
    x, y, _ = triples
    assert_same(contextualise(x, x), x)
    assert_same(contextualise(x, np.zeros(x.shape[1])), x)
    assert_at_most(angle(contextualise(x, y), contextualise(y, x)), angle(contextualise(x, y), y))
    assert_at_most(angle(contextualise(x, y), y), angle(x, y))


def test_relative_synonymy_is_a_distance_for_one_pivot(triples):
    x, y, z = triples
    pivot = normed_sum(x[[0]], y[[1]])

    def apart(a, b):
        return relative_synonymy(a, b, pivot)

    assert_allclose(apart(x, x), 0, atol=ARCCOS_ERROR)
    assert_allclose(apart(x, y), apart(y, x))
    assert_at_most(apart(x, z), apart(x, y) + apart(y, z))
    assert_allclose(relative_synonymy(x, y, np.zeros(x.shape[1])), angle(x, y), atol=ARCCOS_ERROR)
    assert_at_most(absolute_synonymy(x, y), angle(x, y))


def test_a_pivot_can_drive_two_vectors_apart():
    a, b = [1, 0], normalise([4, 1])
    assert angle(a, b) == pytest.approx(0.245, abs=1e-3)
    assert relative_synonymy(a, b, [0, 1]) == pytest.approx(0.648, abs=1e-3)


def test_conceptuality_runs_from_flat_to_one_axis():
    values = conceptuality([[1, 1, 1, 1], [3, 0, 2, 1], [0, 0, 1, 0]])
    assert_allclose(values, [0, 0.7454, 3**0.5], atol=1e-4)


def test_a_stored_vector_depends_on_its_own_row_alone(triples):
    x = triples[0]
    assert_array_equal(compact(x, 5)[[7]].toarray(), compact(x[[7]], 5).toarray())
    assert compact(x[:0]).shape == (0, x.shape[1])
