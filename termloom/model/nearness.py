"""A term among the others of a space: its nearest neighbours and its lexical distribution."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from loaders.records import term_key
from termloom.model.spaces import GeneralSpace, Space, SpecialitySpace, StoredSpace
from vectors.conceptual.distribution import distances, histogram, proximity_interval
from vectors.conceptual.operators import angle, dot, product, relative_synonymy
from vectors.conceptual.rows import highest, row_sizes

_SHORTLIST = 5  # times the neighbours wanted, for a second look in context or in the joint space
_REASONS = 3


def neighbours(
    space: Space, text: str, language: str, context: str | None = None, top: int = 10
) -> list[dict[str, Any]] | None:
    """The terms nearest a term or phrase, or None if the space cannot read it.

    Each has `term`, `space`, `angle`, `score` (the angle's cosine) and `because` (shared concepts).
    A context chooses the text's senses, and the angle is then the synonymy relative to it. In the
    joint space, the candidates come from G and from each speciality.
    """
    vector = space.vectors([text], language, context)
    if not vector.nnz:
        return None
    count = _SHORTLIST * max(top, 10)
    if isinstance(space, StoredSpace):
        terms, vectors = _nearest(space, vector, text, language, count)
        homes = [space.name] * len(terms)
    else:
        found = _candidates(space, text, language, context, max(top, count // 2))
        terms, homes = [term for term, _ in found], [home for _, home in found]
        vectors = space.vectors(terms, language)
    if not terms:
        return []

    if context:
        angles = relative_synonymy(vectors, vector, space.vectors([context], language))
    else:
        angles = angle(vectors, vector)
    return [
        {
            "term": terms[i],
            "space": homes[i],
            "score": round(float(np.cos(angles[i])), 4),
            "angle": round(float(angles[i]), 4),
            "because": space.strongest(product(vectors[[i]], vector), _REASONS),
        }
        for i in np.argsort(angles, kind="stable")[:top]
    ]


def distribution(
    space: StoredSpace, text: str, language: str, fraction: float = 0.5, bins: int = 30
) -> dict[str, Any] | None:
    """The histogram of a text's distances to the space's terms, their interval and concentration.

    None if the space cannot read the text, or has no other term in its language.
    """
    vector = space.vectors([text], language)
    rows, vectors = space.lexicon(language)
    others = (rows != space.row(text, language)) & (row_sizes(vectors) > 0)
    if not vector.nnz or not others.any():
        return None
    angles = distances(vector, vectors)[0, others].astype(float)
    interval = proximity_interval(angles, fraction)
    concentration = float(interval.concentration)
    counts, edges = histogram(angles, bins)
    return {
        "space": space.name,
        "terms": int(angles.size),
        "fraction": fraction,
        "interval": [round(float(interval.low), 4), round(float(interval.high), 4)],
        "concentration": round(concentration, 4) if np.isfinite(concentration) else None,
        "median": round(float(np.median(angles)), 4),
        "histogram": {"edges": edges.round(4).tolist(), "counts": counts.tolist()},
    }


def _nearest(
    space: StoredSpace, vector: csr_array, text: str, language: str, count: int
) -> tuple[list[str], csr_array]:
    rows, vectors = space.lexicon(language)
    cosines = dot(vectors, vector) * (rows != space.row(text, language))
    best = highest(cosines, count)
    return [space.text(int(row)) for row in rows[best]], vectors[best]


def _candidates(
    joint: Space, text: str, language: str, context: str | None, count: int
) -> list[tuple[str, str]]:
    """The nearest terms of each member space, with the first space that has each."""
    members: list[StoredSpace] = [SpecialitySpace(joint.general, s) for s in joint.specialities]
    found: dict[str, tuple[str, str]] = {}
    for space in [*members, GeneralSpace(joint.general)]:
        vector = space.vectors([text], language, context)
        terms, _ = _nearest(space, vector, text, language, count)
        for term in terms:
            found.setdefault(term_key(term), (term, space.name))
    return list(found.values())
