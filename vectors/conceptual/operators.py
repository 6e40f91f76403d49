"""The operators and measures of the conceptual-vector model, row by row over whole matrices.

Each argument is a vector or a matrix of vectors, dense or sparse; a single row is paired with every
row of the other argument. Vectors come back as CSR rows, measures as one number a row.

Source: Lafourcade, Prince and Schwab, "Vecteurs conceptuels et structuration émergente de
terminologies", TAL 43(1), 2002.
"""

import numpy as np
from scipy.sparse import csr_array

from vectors.conceptual.rows import (
    COMPONENTS,
    Vectors,
    as_rows,
    divide,
    keep_strongest,
    paired,
    row_sums,
    scale_rows,
)

CLOSE = np.pi / 4  # up to this angle, two vectors are thematically close


def norms(vectors: Vectors) -> np.ndarray:
    rows = as_rows(vectors)
    return np.sqrt(row_sums(rows, np.square(rows.data)))


def normalise(vectors: Vectors) -> csr_array:
    """N(X) = X / ‖X‖, and N(0) = 0.

    >>> normalise([[3, 4], [0, 0]]).toarray().round(2).tolist()
    [[0.6, 0.8], [0.0, 0.0]]
    """
    rows = as_rows(vectors)
    return scale_rows(rows, divide(1.0, norms(rows)))


def compact(vectors: Vectors, count: int = COMPONENTS) -> csr_array:
    """A vector as it is stored: its strongest components, of unit length, in single precision."""
    return normalise(keep_strongest(vectors, count)).astype(np.float32, copy=False)


def dot(x: Vectors, y: Vectors) -> np.ndarray:
    """X·Y, which is Sim(X,Y) for unit vectors."""
    x_rows, y_rows = as_rows(x), as_rows(y)
    if x_rows.shape[0] == y_rows.shape[0]:
        return row_sums(x_rows.multiply(y_rows))
    if y_rows.shape[0] == 1:
        return (x_rows @ y_rows.toarray()[0]).astype(np.float64)
    if x_rows.shape[0] == 1:
        return dot(y_rows, x_rows)
    raise ValueError(f"Cannot pair {x_rows.shape[0]} rows with {y_rows.shape[0]}.")


def similarity(x: Vectors, y: Vectors) -> np.ndarray:
    """Sim(X,Y) = X·Y / (‖X‖‖Y‖), or 0 if either is null."""
    return np.clip(divide(dot(x, y), norms(x) * norms(y)), -1, 1)


def angle(x: Vectors, y: Vectors) -> np.ndarray:
    """The angular distance D(X,Y) = arccos Sim(X,Y), in radians; D(0,0) = 0 and D(X,0) = π/2.

    >>> angle([[1, 0], [1, 1], [0, 0]], [0, 1]).round(3).tolist()
    [1.571, 0.785, 1.571]
    """
    # Near 1, arccos turns single precision's rounding into a visible angle.
    x, y = (as_rows(operand).astype(np.float64, copy=False) for operand in (x, y))
    return np.where(norms(x) + norms(y) == 0, 0.0, np.arccos(similarity(x, y)))


def normed_sum(x: Vectors, y: Vectors) -> csr_array:
    """X ⊕ Y = N(X + Y)."""
    x_rows, y_rows = paired(x, y)
    return normalise(x_rows + y_rows)


def normed_difference(x: Vectors, y: Vectors) -> csr_array:
    """X ⊖ Y = N(X − Y), whose components may be negative."""
    x_rows, y_rows = paired(x, y)
    return normalise(x_rows - y_rows)


def product(x: Vectors, y: Vectors) -> csr_array:
    """The term-to-term product (X ⊗ Y)ᵢ = √(xᵢ yᵢ). It is not rescaled: its norm is √Sim(X,Y)."""
    x_rows, y_rows = paired(x, y)
    return x_rows.multiply(y_rows).sqrt()


def contextualise(x: Vectors, context: Vectors) -> csr_array:
    """Weak contextualisation Γ(X,C) = X ⊕ (X ⊗ C): what X shares with C grows stronger.

    >>> contextualise([0.6, 0.8], [1, 0]).toarray().round(2).tolist()
    [[0.86, 0.5]]
    """
    return normed_sum(x, product(x, context))


def conceptuality(vectors: Vectors) -> np.ndarray:
    """CV(X) = standard deviation / mean of the components: 0 if flat, √(n − 1) on a single axis."""
    rows = as_rows(vectors)
    moment = divide(rows.shape[1] * norms(rows) ** 2, row_sums(rows) ** 2)
    return np.sqrt(np.maximum(moment - 1, 0))


def relative_synonymy(a: Vectors, b: Vectors, pivot: Vectors) -> np.ndarray:
    """SynR(A,B,C) = D(Γ(A,C), Γ(B,C)), in radians: smaller is closer."""
    return angle(contextualise(a, pivot), contextualise(b, pivot))


def absolute_synonymy(a: Vectors, b: Vectors) -> np.ndarray:
    """SynA(A,B) = SynR(A,B, A ⊕ B): the pair is its own context."""
    return relative_synonymy(a, b, normed_sum(a, b))
