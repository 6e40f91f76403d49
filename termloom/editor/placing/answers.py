"""The parents and categories that a new concept may have, each with its probability and reason."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from loaders.records import term_key
from termloom.editor.labels.catalogue import PREFERRED, Catalogue
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.matrices import incidence
from termloom.editor.placing.evidence import place_evidence
from termloom.editor.ranking.candidates import Candidate, Rejected, explained, ranked_columns
from termloom.editor.ranking.ranker import Evidence, shipped_ranker
from termloom.editor.threads import in_threads
from termloom.model.text.words import words


def place_terms(
    index: LabelIndex,
    terms: Sequence[str],
    definitions: Sequence[str],
    top: int,
    rejected: Rejected | None = None,
) -> list[list[Candidate]]:
    """For each term, its `top` parents and `top` categories, by score. Several can be right.

    A term that is a concept already is placed as if it were not, and never under itself.
    """
    catalogue, rejected = index.catalogue, rejected or {}
    keys = [term_key(term) for term in terms]

    def place(block: slice) -> list[list[Candidate]]:
        same = incidence([_concepts_called(catalogue, key) for key in keys[block]], len(catalogue))
        hidden = catalogue.with_descendants(same)
        evidence = place_evidence(index, keys[block], definitions[block], hidden)
        probabilities = place_probabilities(index, evidence)
        answers = []
        for row, key in enumerate(keys[block]):
            concepts, scores = evidence.concepts[row], probabilities[row] * bool(words(key))
            columns = ranked_columns(catalogue, concepts, scores, rejected.get(key, ()))
            heading = catalogue.heading[concepts[columns]]
            kept = columns[np.where(heading, heading.cumsum(), (~heading).cumsum()) <= top]
            answers.append(explained(catalogue, evidence, row, kept, scores, _reason))
        return answers

    return list(chain.from_iterable(in_threads(place, index.blocks(len(keys)))))


def place_probabilities(index: LabelIndex, evidence: Evidence) -> np.ndarray:
    return shipped_ranker("place", bool(index.encoder)).probabilities(evidence)


def _concepts_called(catalogue: Catalogue, key: str) -> list[int]:
    names = catalogue.names_by_key.get(key, [])
    return [catalogue.owners[name] for name in names if catalogue.kinds[name] == PREFERRED]


def _reason(catalogue: Catalogue, evidence: Evidence, cell: tuple[int, int]) -> str:
    name = evidence.names[cell]
    label = f"“{catalogue.written[name]}”"
    if evidence.features["genus"][cell] > 0.5:
        return "the definition opens with it"
    if catalogue.owners[name] != evidence.concepts[cell]:
        return f"is like {label}, which is filed there"
    if evidence.features["name in text by stem"][cell] > 0.99:
        return f"contains {label}"
    if evidence.features["mentioned"][cell]:
        return "the definition names it"
    return f"is near {label} in meaning"
