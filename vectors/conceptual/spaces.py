"""Moving vectors between the general space G and the spaces GS = [Kern | Ext₁ | … | Extₙ].

Source: Lafourcade, Prince and Schwab (2002), who describe one speciality.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse import csr_array

from vectors.conceptual.operators import normalise
from vectors.conceptual.rows import Vectors, as_rows, scale_rows


class Extension(NamedTuple):
    """What a speciality adds to G."""

    correspondences: csr_array  # general concepts × speciality concepts
    concept_vectors: csr_array  # V_S: speciality concepts × speciality concepts


def join(kern: Vectors, extensions: Sequence[Vectors], share: ArrayLike | None = None) -> csr_array:
    """N([Kern | Ext₁ | … | Extₙ]).

    With `share` (one, or one a row), the blocks are normalised apart, and the extensions together
    get that share of the squared length. Without it they count as they come, as in the paper.
    """
    kern_rows, blocks = as_rows(kern), [as_rows(extension) for extension in extensions]
    if share is not None and blocks:
        shares = np.broadcast_to(np.asarray(share, dtype=float), kern_rows.shape[0])
        kern_rows = scale_rows(normalise(kern_rows), np.sqrt(1 - shares))
        together = sparse.hstack([normalise(block) for block in blocks], format="csr")
        blocks = [scale_rows(normalise(together), np.sqrt(shares))]
    return normalise(sparse.hstack([kern_rows, *blocks], format="csr"))


def extend(vectors: Vectors, extension: Extension) -> csr_array:
    """Ext = Σ pₛ · V_S(s), pₛ being the total intensity of the general concepts mapped to s."""
    return as_rows(vectors) @ extension.correspondences @ extension.concept_vectors


def unfold(
    vectors: Vectors, extensions: Sequence[Extension], share: float | None = None
) -> csr_array:
    """U(v) = N([v | Ext₁ | … | Extₙ]): from G to GS, adding no information."""
    return join(vectors, [extend(vectors, extension) for extension in extensions], share)


def fold(vectors: Vectors, general_size: int) -> csr_array:
    """F(w) = N(Kern): from GS to G, losing what only the specialities can say."""
    return normalise(as_rows(vectors)[:, :general_size])


def inverse_unfold(
    vectors: Vectors,
    general_concept_vectors: Vectors,
    extensions: Sequence[Extension],
    own: int = 0,
    share: float | None = None,
) -> csr_array:
    """U′(u) = N([Σ q_g · V_G(g) | u]): from the space S of `extensions[own]` to GS.

    q_g is the total intensity of the speciality concepts mapped from g. The other specialities'
    blocks are filled by unfolding the Kern.
    """
    rows = as_rows(vectors)
    kern = rows @ extensions[own].correspondences.T @ as_rows(general_concept_vectors)
    blocks = [
        rows if number == own else extend(kern, extension)
        for number, extension in enumerate(extensions)
    ]
    return join(kern, blocks, share)


def extension_share(vectors: Vectors, general_size: int) -> np.ndarray:
    """‖Ext‖² of unit vectors of GS: how much of each lies in the specialities."""
    return np.asarray(as_rows(vectors)[:, general_size:].power(2).sum(axis=1))
