"""Scored pairs as links: the sense at each end, the concepts that explain it, and the reason."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from loaders.records import GENERAL_SPACE, Link, OppositionKind
from termloom.model.general import General
from termloom.model.general.opposites import opposition_kind
from termloom.model.pairs.evidence import Evidence
from termloom.model.pairs.reasons import End, Reason, antonym_reason, synonym_reason
from termloom.model.pairs.scoring import listed_oppositions
from vectors.conceptual.operators import angle
from vectors.conceptual.pairwise import dots
from vectors.conceptual.rows import keep_strongest, row_numbers, strongest_columns

Relation = Literal["synonym", "antonym"]

_SENSES_COMPARED = 6
_CONCEPTS_GIVEN = 3
_LISTED = Reason("your list of opposites has this pair", stated=True)


def as_links(
    evidence: Evidence,
    relation: Relation,
    scores: np.ndarray,
    keys: Sequence[tuple[str, str]],
    language: str,
    context: str | None = None,
) -> list[Link]:
    """A link for each pair, in order, given its score and the keys of its two sides."""
    if not len(evidence):
        return []
    general, vectors = evidence.general, evidence.readings.vectors
    a_senses, b_senses = _linked_senses(evidence, relation)
    concepts = _concepts(general, relation, a_senses, b_senses)
    angles = angle(vectors[evidence.a], vectors[evidence.b])
    listed = listed_oppositions(evidence, language, context)
    links = []
    for pair, (a_key, b_key) in enumerate(keys):
        a, b = End(a_key, int(a_senses[pair])), End(b_key, int(b_senses[pair]))
        if relation == "synonym":
            reason, kind = synonym_reason(evidence, pair, a, b), None
        else:
            reason = _LISTED if pair in listed else antonym_reason(evidence, pair, a, b)
            kind = listed.get(pair, "global")
            kind = _kind(evidence, pair, a, b) if kind == "global" else kind
        a, b = sorted([a, b])
        links.append(
            Link(
                relation=relation,
                a=a.key,
                b=b.key,
                language=language,
                space=GENERAL_SPACE,
                context=context or "",
                score=round(float(scores[pair]), 4),
                angle=round(float(angles[pair]), 4),
                sense_a=general.senses[a.sense],
                sense_b=general.senses[b.sense],
                because=concepts[pair],
                reason=reason.text,
                stated=reason.stated,
                kind=kind,
            )
        )
    return links


def _kind(evidence: Evidence, pair: int, a: End, b: End) -> OppositionKind:
    negated = evidence["negative affix"][pair] > 0 or evidence["one denied"][pair] > 0
    kind = opposition_kind(evidence.general, a.sense, b.sense, negated)
    # A denial makes no scale complementary: "dark" is defined as "devoid of light".
    return "complementary" if kind == "dual" and evidence["denied"][pair] > 0.5 else kind


def _linked_senses(evidence: Evidence, relation: Relation) -> tuple[np.ndarray, np.ndarray]:
    """The sense of each side: a pair that a dictionary links if there is one, else the closest."""
    general, senses = evidence.general, evidence.readings.senses
    antonyms = general.relation("antonym")

    def shortlist(own: csr_array, other: csr_array) -> csr_array:
        named = other if relation == "synonym" else other @ antonyms
        return keep_strongest(own + 10 * own.multiply(named.sign()), _SENSES_COMPARED)

    first, second = senses[evidence.a], senses[evidence.b]
    first, second = shortlist(first, second), shortlist(second, first)
    # Every entry of `first` meets every entry of the same row of `second`.
    met = second[row_numbers(first)]
    entries = row_numbers(met)
    pairs, a, b = row_numbers(first)[entries], first.indices[entries], met.indices
    merit = dots(general.sense_vectors, a, general.sense_vectors, b)
    if relation == "synonym":
        merit += dots(general.sense_wordings, a, general.sense_wordings, b)
    merit += 0.1 * np.log(first.data[entries] * met.data)
    merit += 2 * (general.sense_pos[a] == general.sense_pos[b])
    merit += 4 * (a == b if relation == "synonym" else antonyms[a, b] > 0)
    order = np.lexsort((-merit, pairs))
    best = order[np.searchsorted(pairs[order], np.arange(len(evidence)))]
    return a[best], b[best]


def _concepts(
    general: General, relation: Relation, a_senses: np.ndarray, b_senses: np.ndarray
) -> list[tuple[str, ...]]:
    """What two synonyms share; for antonyms, what sets each apart and then what they share."""
    a, b = general.sense_vectors[a_senses], general.sense_vectors[b_senses]
    rows = strongest_columns(a.multiply(b), _CONCEPTS_GIVEN)
    if relation == "antonym":
        apart = (strongest_columns((x - y).maximum(0), 1) for x, y in ((a, b), (b, a)))
        rows = [sorted(x + y) + shared for x, y, shared in zip(*apart, rows, strict=True)]
    labels = general.axis_labels.decoded
    return [tuple(dict.fromkeys(labels[axis] for axis in row))[:_CONCEPTS_GIVEN] for row in rows]
