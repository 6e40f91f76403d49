"""Suspects as findings, with a confidence and a reason.

The rankers assume a term that is new, whereas most of a thesaurus is right as it stands. So a
logistic model fitted on planted faults turns their answers into confidences.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from termloom.editor.audit.suspects import Suspects, counterparts, misfits, twins
from termloom.editor.labels.catalogue import Catalogue
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.ranking.ranker import logistic
from termloom.model.text.grammar import grammar
from termloom.model.text.words import words
from vectors.conceptual.rows import row_sizes

COEFFICIENTS = Path(__file__).with_name("confidence.json")
_LEAST_CONFIDENCE = 0.03


class Finding(NamedTuple):
    """`subject` and `target` are URIs. `replaces` is the parent that a misplaced concept leaves."""

    subject: str
    target: str
    confidence: float
    reason: str
    replaces: str = ""


def misplaced_concepts(index: LabelIndex) -> list[Finding]:
    """Concepts that have little to do with their parent, each with a better one."""
    uris, labels = index.catalogue.uris, index.catalogue.labels
    return [
        Finding(
            uris[concept],
            uris[new],
            confidence,
            f"has little in common with “{labels[old]}” and its other narrower terms;"
            f" “{labels[new]}” fits better",
            uris[old],
        )
        for (concept, new, old), confidence in _ranked("misplaced", index, misfits(index))
    ]


def likely_duplicates(index: LabelIndex) -> list[Finding]:
    """Pairs that seem to be one concept. The target is the one that the thesaurus says more of."""
    catalogue = index.catalogue
    weight = row_sizes(catalogue.named) + row_sizes(catalogue.surroundings)
    findings = []
    for pair, confidence in _ranked("duplicates", index, twins(index)):
        one, other = catalogue.keys(np.array(pair))
        if _negates(one, other, index.language):
            continue
        lesser, greater = sorted(pair, key=weight.__getitem__)
        reason = _likeness_reason(catalogue, lesser, catalogue, greater)
        findings.append(
            Finding(catalogue.uris[lesser], catalogue.uris[greater], confidence, reason)
        )
    return findings


def mappings(index: LabelIndex, other: LabelIndex) -> list[Finding]:
    """For concepts of one thesaurus, the concept of another that means the same."""
    return [
        Finding(
            index.catalogue.uris[ours],
            other.catalogue.uris[theirs],
            confidence,
            _likeness_reason(index.catalogue, ours, other.catalogue, theirs),
        )
        for (ours, theirs), confidence in _ranked("mappings", index, counterparts(index, other))
    ]


def model_name(task: str, with_encoder: bool) -> str:
    return task if with_encoder else f"{task} without the encoder"


def _ranked(task: str, index: LabelIndex, suspects: Suspects) -> list[tuple[list[int], float]]:
    if not len(suspects.concepts):
        return []
    models = json.loads(COEFFICIENTS.read_bytes())
    *slopes, intercept = models[model_name(task, bool(index.encoder))]
    confidences = logistic(suspects.evidence @ slopes + intercept).round(4)
    return [
        (suspects.concepts[row].tolist(), float(confidences[row]))
        for row in np.argsort(-confidences, kind="stable")
        if confidences[row] >= _LEAST_CONFIDENCE
    ]


def _negates(one: str, other: str, language: str) -> bool:
    """Whether two labels differ by a negation, as in "non-profit" or "unskilled"."""
    rules = grammar(language)
    odd = set(words(one)) ^ set(words(other))
    negated = {prefix + word for prefix in rules.negative_prefixes for word in odd}
    return bool(odd & (rules.negators | negated))


def _likeness_reason(ours: Catalogue, a: int, theirs: Catalogue, b: int) -> str:
    if shared := ours.label_keys(a) & theirs.label_keys(b):
        return "both have the label " + " and ".join(f"“{key}”" for key in sorted(shared)[:2])
    return f"“{ours.labels[a]}” reads as another name for “{theirs.labels[b]}”"
