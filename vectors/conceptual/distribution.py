"""How a lexicon lies around a term (Lafourcade, Prince and Schwab, 2002)."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from vectors.conceptual.rows import Vectors, as_rows, divide


class Interval(NamedTuple):
    """The proximity interval I(E,f,t): how far away a term's closest share f of all terms lie."""

    fraction: float
    low: np.ndarray
    high: np.ndarray

    @property
    def concentration(self) -> np.ndarray:
        """δ = f / (high − low), infinite if the interval has no width."""
        width = np.asarray(self.high - self.low)
        return np.where(width == 0, np.inf, divide(self.fraction, width))


def distances(terms: Vectors, lexicon: Vectors) -> np.ndarray:
    """D(t,u) between unit vectors, as a dense array of terms × lexicon."""
    cosines = as_rows(lexicon) @ as_rows(terms).toarray().T
    return np.arccos(np.clip(cosines.T, -1, 1))


def histogram(angles: ArrayLike, bins: int = 30) -> tuple[np.ndarray, np.ndarray]:
    """The lexical distribution: how many terms lie at each distance, and the bins' edges."""
    return np.histogram(np.minimum(np.asarray(angles, float), np.pi / 2), bins, (0, np.pi / 2))


def proximity_interval(angles: ArrayLike, fraction: float = 0.5) -> Interval:
    """The span of the nearest ⌈f·m⌉ of m distances, along the last axis.

    The distances are to the *other* terms: leave the term's own out.

    >>> float(proximity_interval([0.25, 0.91, 1.2, 1.5]).concentration.round(2))
    0.76
    """
    values = np.asarray(angles)
    last = max(math.ceil(round(fraction * values.shape[-1], 9)), 1) - 1
    return Interval(fraction, values.min(axis=-1), np.partition(values, last, axis=-1)[..., last])


def concentration_change(in_general: Interval, in_speciality: Interval) -> np.ndarray:
    """ln(δ_G / δ_GS): its size is the paper's confidence that a term belongs to the speciality.

    It is normally positive. Below 0, the word is loose but has many exact compounds.
    """
    general, special = in_general.concentration, in_speciality.concentration
    with np.errstate(invalid="ignore"):
        return np.where(general == special, 0.0, np.log(general) - np.log(special))
