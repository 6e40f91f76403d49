"""The concepts that a term may name, each with its probability and a reason."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from loaders.records import term_key
from termloom.editor.labels.catalogue import ALTERNATIVE, PREFERRED, RETIRED, VARIANT, Catalogue
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.matching.evidence import match_evidence
from termloom.editor.ranking.candidates import (
    NEGLIGIBLE,
    Candidate,
    Rejected,
    explained,
    ranked_columns,
)
from termloom.editor.ranking.ranker import Evidence, shipped_ranker
from termloom.editor.threads import in_threads
from termloom.model.text.words import words

LIKELY = 0.5  # below this, the answer to "which concept?" is "none"

# For a term that is a name as it stands: its claim against other such names, and what to say.
_CLAIMS = {PREFERRED: 9, ALTERNATIVE: 3, RETIRED: 1, VARIANT: 1}
_REASONS = {
    PREFERRED: "is already its preferred label",
    ALTERNATIVE: "is already one of its labels",
    RETIRED: "is the label of a retired concept that it replaced",
    VARIANT: "is a form of its label “{label}”",
}
_VARIANT_CONFIDENCE = 0.9


def match_terms(
    index: LabelIndex, terms: Sequence[str], top: int, rejected: Rejected | None = None
) -> list[list[Candidate]]:
    """For each term, the concepts that it may name, with the probability that it does."""
    catalogue, rejected = index.catalogue, rejected or {}
    keys = [term_key(term) for term in terms]
    known = {key: known_concepts(catalogue, key) for key in keys}
    doubts = {key: 1 - sum(found.score for found in known[key]) for key in known if words(key)}
    uncertain = [key for key, doubt in doubts.items() if doubt >= NEGLIGIBLE]

    def guess(block: slice) -> list[list[Candidate]]:
        evidence = match_evidence(index, uncertain[block])
        probabilities = match_probabilities(index, evidence)
        answers = []
        for row, key in enumerate(uncertain[block]):
            scores = doubts[key] * probabilities[row]
            excluded = [*rejected.get(key, ()), *(found.uri for found in known[key])]
            columns = ranked_columns(catalogue, evidence.concepts[row], scores, excluded)
            answers.append(explained(catalogue, evidence, row, columns[:top], scores, _reason))
        return answers

    guesses = chain.from_iterable(in_threads(guess, index.blocks(len(uncertain))))
    guessed = dict(zip(uncertain, guesses, strict=True))

    def best(key: str) -> list[Candidate]:
        allowed = [found for found in known[key] if found.uri not in rejected.get(key, ())]
        return sorted(allowed + guessed.get(key, []), key=lambda found: -found.score)[:top]

    return [best(key) for key in keys]


def match_probabilities(index: LabelIndex, evidence: Evidence) -> np.ndarray:
    """A term names one concept at most, so what its candidates leave is the chance of "none"."""
    scores = shipped_ranker("match", bool(index.encoder)).probabilities(evidence)
    return scores / np.maximum(scores.sum(axis=1, keepdims=True), 1)


def known_concepts(catalogue: Catalogue, key: str) -> list[Candidate]:
    """The concepts that have this very name, best first. Homonyms share the score."""
    kinds = {name: int(catalogue.kinds[name]) for name in catalogue.names_by_key.get(key, [])}
    total = sum(_CLAIMS[kind] for kind in kinds.values())
    found = [
        Candidate.of(
            catalogue,
            catalogue.owners[name],
            _CLAIMS[kind] / total * (_VARIANT_CONFIDENCE if kind == VARIANT else 1),
            _REASONS[kind].format(label=catalogue.written[name]),
            stated=kind != VARIANT,
        )
        for name, kind in kinds.items()
    ]
    return sorted(found, key=lambda candidate: -candidate.score)


def _reason(catalogue: Catalogue, evidence: Evidence, cell: tuple[int, int]) -> str:
    def shows(feature: str, least: float) -> bool:
        return evidence.features[feature][cell] >= least

    label = f"“{catalogue.written[evidence.names[cell]]}”"
    if shows("best name by stems", 0.99):
        return f"has the same words as {label}"
    if shows("opposed words", 1):
        return f"is near {label}, but may be its opposite"
    if shows("abbreviation", 0.99):
        return "the initials agree"
    if shows("best name by spelling", 0.7) or shows("letters alike", 0.85):
        return f"is spelled much like {label}"
    if shows("translation", 0.8):
        return "is spelled like its label in another language"
    if shows("best name by senses", 0.3):
        return f"shares a dictionary sense with {label}"
    if shows("text in name by any", 0.7) and shows("name in text by any", 0.7):
        return f"agrees word for word with {label}"
    if shows("name in text by stem", 0.99):
        return f"contains {label}, and may be narrower"
    return f"is near {label} in meaning"
