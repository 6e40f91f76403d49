"""The map of how S lies on G: its correspondences, summed by branch of S and part of G."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from loaders.grouping import grouped, reachable
from termloom.model.general import General
from termloom.model.speciality import Speciality
from vectors.conceptual.rows import adjacency, divide, row_entries, row_sizes, row_sums, scale_rows

_MOST_BRANCHES = 20
_MOST_PARTS = 36
_HEADS_SHOWN = 15
_EXAMPLES = 3
_REST = "All other concepts"


def branches(broader: csr_array, labels: Sequence[str], most: int) -> tuple[list[str], csr_array]:
    """Cut a hierarchy (child × parent) into at most `most` branches: their labels and members.

    From the top down, the largest branch whose children fit is replaced by them. What lies under
    no chosen concept, as in a flat list or a cycle, makes one last branch.
    """
    children, parents = (ends.tolist() for ends in broader.nonzero())
    narrower = grouped(zip(parents, children, strict=True))
    members = cache(lambda concept: reachable([concept], narrower))

    def largest_first(concepts: Iterable[int]) -> list[int]:
        return sorted(concepts, key=lambda concept: -len(members(concept)))

    chosen = sorted(largest_first(sorted(narrower.keys() - set(children)))[: most - 1])
    opened: set[int] = set()
    while True:
        for concept in largest_first(chosen):
            below = [c for c in narrower.get(concept, ()) if c not in opened and c not in chosen]
            is_large = len(members(concept)) > len(labels) / most
            if is_large and below and len(chosen) + len(below) <= most:
                place = chosen.index(concept)
                chosen[place : place + 1] = below
                opened.add(concept)
                break
        else:
            break

    groups, names = list(map(members, chosen)), [labels[concept] for concept in chosen]
    if rest := set(range(len(labels))).difference(opened, *groups):
        groups.append(rest)
        names.append(_REST if chosen else "All concepts")
    pairs = [(group, member) for group, found in enumerate(groups) for member in found]
    return names, adjacency(pairs, (len(groups), len(labels)))


def overlay(general: General, speciality: Speciality, broader: csr_array) -> dict[str, Any]:
    """For each branch of S, its share in each part of G and its strongest general concepts."""
    names, members = branches(broader, speciality.concept_labels, _MOST_BRANCHES)
    order = sorted(range(len(names)), key=lambda i: (names[i] == _REST, names[i].casefold()))
    names, members = [names[i] for i in order], members[order]
    parts, part_members = branches(general.concept_broader, general.concept_labels, _MOST_PARTS)
    # Every concept counts once, however many correspondences it has.
    mapping = scale_rows(speciality.axis_mapping, divide(1, row_sums(speciality.axis_mapping)))
    weights = (members @ mapping).toarray()
    on_axes = divide(weights, weights.sum(axis=1, keepdims=True))
    on_parts = on_axes @ part_members[:, general.axis_concepts].T

    def heads(branch: int) -> list[dict[str, Any]]:
        concepts = row_entries(members, branch)[0]
        by_axis = speciality.axis_mapping[concepts].T.tocsr()
        found = []
        for axis in np.argsort(-on_axes[branch], kind="stable")[:_HEADS_SHOWN].tolist():
            rows, strengths = row_entries(by_axis, axis)
            if rows.size:
                examples = concepts[rows[np.argsort(-strengths, kind="stable")[:_EXAMPLES]]]
                share = round(on_axes[branch, axis], 3)
                label = general.axis_labels[axis]
                found.append({"label": label, "share": share, "examples": examples.tolist()})
        return found

    sizes = row_sizes(members).tolist()
    return {
        "parts": parts,
        "branches": [
            {
                "label": name,
                "size": sizes[i],
                "shares": on_parts[i].round(3).tolist(),
                "heads": heads(i),
            }
            for i, name in enumerate(names)
        ],
    }
