"""The answers of `match` and `place`: concepts with a score and a reason."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

import numpy as np

from termloom.editor.labels.catalogue import Catalogue
from termloom.editor.ranking.ranker import Evidence

NEGLIGIBLE = 0.0005

Rejected = Mapping[str, Collection[str]]  # a term's key, and the URIs that an editor turned down


class Candidate(NamedTuple):
    uri: str
    label: str
    score: float
    reason: str
    heading: bool = False
    stated: bool = False  # the thesaurus already says so

    @classmethod
    def of(
        cls, catalogue: Catalogue, concept: int, score: float, reason: str, stated: bool = False
    ) -> "Candidate":
        uri, label = catalogue.uris[concept], catalogue.labels[concept]
        heading = bool(catalogue.heading[concept])
        return cls(uri, label, round(float(score), 4), reason, heading, stated)

    def without(self, field: str) -> dict[str, Any]:
        return {name: value for name, value in self._asdict().items() if name != field}


def ranked_columns(
    catalogue: Catalogue, concepts: np.ndarray, scores: np.ndarray, excluded: Collection[str]
) -> np.ndarray:
    """The places in one text's shortlist that are worth an answer, best first."""
    kept = scores >= NEGLIGIBLE
    for uri in excluded:
        kept &= concepts != catalogue.uris.find(uri)
    columns = np.flatnonzero(kept)
    return columns[np.argsort(-scores[columns].round(4), kind="stable")]


def explained(
    catalogue: Catalogue,
    evidence: Evidence,
    row: int,
    columns: np.ndarray,
    scores: np.ndarray,
    reason: Callable[[Catalogue, Evidence, tuple[int, int]], str],
) -> list[Candidate]:
    """Some of one text's shortlist, as answers."""
    concepts = evidence.concepts[row].tolist()
    return [
        Candidate.of(catalogue, concepts[n], scores[n], reason(catalogue, evidence, (row, n)))
        for n in columns.tolist()
    ]
