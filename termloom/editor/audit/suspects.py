"""The concepts and pairs that deserve a close look, with the evidence on each.

Each question is put to the rankers of `match` or `place`, with the concept itself hidden.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from termloom.editor.audit.nearest import nearest_concepts
from termloom.editor.labels.catalogue import ALTERNATIVE, Catalogue
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.matching.answers import match_probabilities
from termloom.editor.matching.evidence import match_evidence
from termloom.editor.matrices import dots, dots_with, unit
from termloom.editor.placing.answers import place_probabilities
from termloom.editor.placing.evidence import place_evidence
from termloom.editor.ranking.comparison import blend
from termloom.editor.threads import in_threads
from vectors.conceptual.rows import row_sizes

_SUSPECTS = 400  # concepts, or pairs, that get a close look
_GREAT_BRANCH = 30  # concepts, and at least this share of the thesaurus:
_GREAT_SHARE = 0.05


class Suspects(NamedTuple):
    """Rows of concept numbers, and the evidence on each row."""

    concepts: np.ndarray
    evidence: np.ndarray


_NONE = Suspects(np.empty((0, 2), int), np.empty((0, 0)))


def misfits(index: LabelIndex) -> Suspects:
    """Rows of a concept, a better parent and the present one."""
    catalogue = index.catalogue
    child, parent, fit = _worst_fitting(index)
    if not len(child):
        return _NONE
    # Moving a concept up its own branch, or to the root of a great one, mends nothing.
    lineage = catalogue.with_descendants(catalogue.itself).T.tocsr()
    great = lineage.sum(axis=0) > max(_GREAT_BRANCH, _GREAT_SHARE * len(catalogue))
    vague = catalogue.heading | (great & (row_sizes(catalogue.parents) == 0))

    def reconsider(block: slice) -> tuple[np.ndarray, ...]:
        concepts = child[block]
        hidden = catalogue.with_descendants(catalogue.itself[concepts])
        definitions = [catalogue.definitions[concept] for concept in concepts]
        placed = place_evidence(index, catalogue.keys(concepts), definitions, hidden)
        scores = place_probabilities(index, placed)
        present = (scores * (placed.concepts == parent[block, None])).max(axis=1)
        above = np.take_along_axis(lineage[concepts].toarray(), placed.concepts, 1)
        scores *= (above == 0) & ~vague[placed.concepts]
        better = placed.concepts[np.arange(len(concepts)), scores.argmax(axis=1)]
        return better, scores.max(axis=1), present

    parts = in_threads(reconsider, index.blocks(len(child)))
    better, best, present = map(np.concatenate, zip(*parts, strict=True))
    rows = np.column_stack([child, better, parent])
    evidence = np.column_stack([_logit(present), _logit(best), fit])
    return Suspects(rows[best > present], evidence[best > present])


def twins(index: LabelIndex) -> Suspects:
    """Pairs of like concepts that the editors have not told apart by linking them."""
    catalogue = index.catalogue
    nearest, nearness = nearest_concepts(index, index, catalogue.surroundings)
    closest = np.argsort(-nearness, kind="stable")[: 2 * _SUSPECTS]
    pairs = {(c, nearest[c]) for c in closest if nearness[c] > 0} | _sharing(catalogue, catalogue)
    ordered = sorted({(min(a, b), max(a, b)) for a, b in pairs if a != b})
    if not ordered:
        return _NONE
    a, b = np.array(ordered).T
    there = _naming(index, catalogue.keys(a), b, catalogue.itself[a])
    back = _naming(index, catalogue.keys(b), a, catalogue.itself[b])
    columns = (
        _logit(np.minimum(there, back)),
        _logit(np.maximum(there, back)),
        dots(catalogue.parents[a], catalogue.parents[b]) > 0,
        catalogue.surroundings[a, b] > 0,
        *_agreement(index, a, index, b),
    )
    return Suspects(np.column_stack([a, b]), np.column_stack(columns))


def counterparts(index: LabelIndex, other: LabelIndex) -> Suspects:
    """Pairs that share a label, or of which each is the other's nearest in its thesaurus."""
    nearest, nearness = nearest_concepts(index, other)
    back, back_nearness = nearest_concepts(other, index)
    returned = (back[nearest] == np.arange(len(nearest))) & (back_nearness[nearest] > 0)
    mutual = np.flatnonzero(returned & (nearness > 0))
    ordered = sorted({(c, nearest[c]) for c in mutual} | _sharing(index.catalogue, other.catalogue))
    if not ordered:
        return _NONE
    a, b = np.array(ordered).T
    columns = _logit(_naming(other, index.catalogue.keys(a), b)), *_agreement(index, a, other, b)
    return Suspects(np.column_stack([a, b]), np.column_stack(columns))


def _worst_fitting(index: LabelIndex) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The children that are least like both their parent and their siblings, and how like."""
    catalogue = index.catalogue
    child, parent = catalogue.parents.nonzero()
    plain = ~(catalogue.heading[child] | catalogue.heading[parent])
    child, parent = child[plain], parent[plain]
    by_view = {}
    for view in (index.views.meaning, "spelling", "entries"):
        centres = index.centres(view)
        own, families = centres[child], catalogue.children @ centres
        # The siblings' sum is the family's less the child. It is never formed: there may be 20,000.
        itself, with_family = dots(own, own), dots_with(own, families, parent)
        squared_length = dots(families, families)[parent] - 2 * with_family + itself
        with_siblings = (with_family - itself) / np.sqrt(np.maximum(squared_length, 1))
        by_view[view] = np.maximum(dots_with(own, centres, parent), with_siblings)
    fit = blend(by_view)
    worst = np.argsort(fit, kind="stable")[:_SUSPECTS]
    return child[worst], parent[worst], fit[worst]


def _logit(probabilities: np.ndarray) -> np.ndarray:
    bounded = np.clip(probabilities, 1e-3, 1 - 1e-3)
    return np.log(bounded / (1 - bounded))


def _sharing(ours: Catalogue, theirs: Catalogue) -> set[tuple[int, int]]:
    """The pairs of concepts of which one's preferred label is a label of the other."""

    def found_in(one: Catalogue, two: Catalogue) -> set[tuple[int, int]]:
        concepts = np.flatnonzero(~one.heading)
        return {
            (concept, two.owners[name])
            for concept, key in zip(concepts.tolist(), one.keys(concepts), strict=True)
            for name in two.names_by_key.get(key, ())
            if two.kinds[name] <= ALTERNATIVE
        }

    return found_in(ours, theirs) | {(a, b) for b, a in found_in(theirs, ours)}


def _naming(
    index: LabelIndex, keys: list[str], concepts: np.ndarray, hidden: sparse.csr_array | None = None
) -> np.ndarray:
    """The probability that each key names the concept beside it."""

    def named(block: slice) -> np.ndarray:
        evidence = match_evidence(index, keys[block], None if hidden is None else hidden[block])
        scores = match_probabilities(index, evidence)
        return (scores * (evidence.concepts == concepts[block, None])).sum(axis=1)

    return np.concatenate(in_threads(named, index.blocks(len(keys))))


def _agreement(
    index: LabelIndex, a: np.ndarray, other: LabelIndex, b: np.ndarray
) -> list[np.ndarray]:
    """Same preferred label; labels shared; and the cosines of the names and of the surroundings."""
    ours, theirs = index.catalogue, other.catalogue
    own, around = [], []
    for side, concepts in ((index, a), (other, b)):
        centres = side.centres(index.views.common_meaning)
        own.append(centres[concepts])
        around.append(unit(side.catalogue.surroundings[concepts] @ centres))
    shared = [len(ours.label_keys(x) & theirs.label_keys(y)) for x, y in zip(a, b, strict=True)]
    same = np.array(ours.keys(a)) == np.array(theirs.keys(b))
    return [same, np.log1p(shared), dots(*own), dots(*around)]
