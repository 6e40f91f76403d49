"""The map of how S lies on G: its correspondences, summed by branch of S and part of G."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from termloom.model.general import General
from termloom.model.speciality import Speciality
from vectors.conceptual.rows import adjacency, divide, row_entries, row_sums, scale_rows

MOST_BRANCHES = 20
MOST_PARTS = 36
HEADS_SHOWN = 15
EXAMPLES = 3
REST = "All other concepts"


def branches(broader: csr_array, labels: Sequence[str], most: int) -> tuple[list[str], csr_array]:
    """Cut a hierarchy (child × parent) into at most `most` branches: their labels and members.

    From the top down, the largest branch whose children fit is replaced by them. What lies under
    no chosen concept, as in a flat list or a cycle, makes one last branch.
    """
    narrower = broader.T.tocsr().astype(float)
    members: dict[int, np.ndarray] = {}

    def size(concept: int) -> int:
        if concept not in members:
            members[concept] = breadth_first_order(narrower, concept, return_predecessors=False)
        return len(members[concept])

    tops = np.flatnonzero((np.diff(broader.indptr) == 0) & (np.diff(narrower.indptr) > 0))
    chosen = sorted(sorted(tops.tolist(), key=size, reverse=True)[: most - 1])
    opened: set[int] = set()
    while True:
        for concept in sorted(chosen, key=size, reverse=True):
            children = row_entries(narrower, concept)[0].tolist()
            children = [child for child in children if child not in opened and child not in chosen]
            large = size(concept) > len(labels) / most
            if large and children and len(chosen) + len(children) <= most:
                place = chosen.index(concept)
                chosen[place : place + 1] = children
                opened.add(concept)
                break
        else:
            break

    groups = [members[concept] for concept in chosen]
    names = [labels[concept] for concept in chosen]
    rest = np.setdiff1d(np.arange(len(labels)), np.concatenate([*groups, sorted(opened)]))
    if rest.size:
        groups.append(rest)
        names.append(REST if chosen else "All concepts")
    pairs = [(group, member) for group, found in enumerate(groups) for member in found.tolist()]
    return names, adjacency(pairs, (len(groups), len(labels)))


def overlay(general: General, speciality: Speciality, broader: csr_array) -> dict[str, Any]:
    """For each branch of S, its share in each part of G and its strongest general concepts."""
    names, members = branches(broader, speciality.concept_labels, MOST_BRANCHES)
    order = sorted(range(len(names)), key=lambda i: (names[i] == REST, names[i].casefold()))
    names, members = [names[i] for i in order], members[order]
    parts, part_members = branches(general.concept_broader, general.concept_labels, MOST_PARTS)
    # Every concept counts once, however many correspondences it has.
    mapping = scale_rows(speciality.axis_mapping, divide(1, row_sums(speciality.axis_mapping)))
    weights = (members @ mapping).toarray()
    on_axes = divide(weights, weights.sum(axis=1, keepdims=True))
    on_parts = on_axes @ part_members[:, general.axis_concepts].T

    def heads(branch: int) -> list[dict[str, Any]]:
        concepts = row_entries(members, branch)[0]
        by_axis = speciality.axis_mapping[concepts].T.tocsr()
        found = []
        for axis in np.argsort(-on_axes[branch], kind="stable")[:HEADS_SHOWN].tolist():
            rows, strengths = row_entries(by_axis, axis)
            if rows.size:
                examples = concepts[rows[np.argsort(-strengths, kind="stable")[:EXAMPLES]]]
                share = round(on_axes[branch, axis], 3)
                label = general.axis_labels[axis]
                found.append({"label": label, "share": share, "examples": examples.tolist()})
        return found

    sizes = np.diff(members.indptr).tolist()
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
