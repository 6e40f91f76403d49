import numpy as np
import pytest
from numpy.testing import assert_allclose

from vectors.conceptual.operators import angle, normalise, norms
from vectors.conceptual.rows import as_rows
from vectors.conceptual.spaces import Extension, extension_share, fold, inverse_unfold, unfold

# Three general concepts; one speciality concept, mapped from the first.
NARROW = Extension(as_rows([[1], [0], [0]]), as_rows([[1]]))
WIDE = Extension(as_rows([[1, 0], [0, 1], [0, 1]]), normalise([[4, 1], [1, 4]]))


@pytest.mark.parametrize("share", [None, 0.3])
@pytest.mark.parametrize("extensions", [[], [NARROW], [NARROW, WIDE]])
def test_folding_undoes_unfolding(extensions, share):
    vectors = normalise(np.random.default_rng(0).random((50, 3)))
    unfolded = unfold(vectors, extensions, share)
    assert_allclose(norms(unfolded), 1)
    assert_allclose(fold(unfolded, 3).toarray(), vectors.toarray())


@pytest.mark.parametrize(
    ("other", "before", "after"), [([1, 0, 1], 1.047, 0.841), ([0, 1, 0], 0.785, 0.955)]
)
def test_unfolding_moves_distances_either_way(other, before, after):
    a, b = normalise([1, 1, 0]), normalise(other)
    assert angle(a, b) == pytest.approx(before, abs=1e-3)
    assert angle(unfold(a, [NARROW]), unfold(b, [NARROW])) == pytest.approx(after, abs=1e-3)


def test_a_share_fixes_the_weight_of_the_extensions():
    unfolded = unfold(normalise([[1, 1, 1], [5, 0, 1]]), [NARROW, WIDE], share=0.3)
    assert_allclose(extension_share(unfolded, 3), 0.3)


def test_inverse_unfolding_fills_the_kern_and_the_other_specialities():
    vector = inverse_unfold([1, 0], np.eye(3), [NARROW, WIDE], own=1)
    assert_allclose(vector.toarray(), normalise([1, 0, 0, 1, 1, 0]).toarray())
