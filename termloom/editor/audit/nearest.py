"""Each concept's nearest in a thesaurus, without weighing every pair in every view.

Each view proposes a few candidates, and only those are compared in full. A sparse view finds them
through an inverted index of its strongest components, at a cost linear in the thesaurus's size.
"""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.matrices import Vectors, dots, incidence
from termloom.editor.ranking.comparison import blend
from termloom.editor.threads import in_threads
from vectors.conceptual import pairwise
from vectors.conceptual.rows import keep_strongest, row_sizes

_COMPONENTS = 64  # of a concept, that are looked up
_POSTINGS = 128  # concepts that a component leads to
_CANDIDATES = 10  # from each sparse view
_CONCEPTS_AT_ONCE = 512

Proposer = Callable[[Vectors, sparse.csr_array], sparse.csr_array]


def nearest_concepts(
    index: LabelIndex, other: LabelIndex, excluded: sparse.csr_array | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """For each concept, the nearest of the other thesaurus, and how near: 0 if there is none.

    Headings have none and are no one's, nor are the pairs that are `excluded`.
    """
    views = (index.views.common_meaning, "spelling", "senses")
    ours = {view: _centres(index, view) for view in views}
    theirs = ours if other is index else {view: _centres(other, view) for view in views}
    proposers = {view: _proposer(theirs[view]) for view in views}
    shape = len(index.catalogue), len(other.catalogue)
    barred = sparse.csr_array(shape, dtype=np.float32) if excluded is None else excluded.sign()

    def search(start: int) -> sparse.csr_array:
        block = slice(start, start + _CONCEPTS_AT_ONCE)
        pairs = sum(proposers[view](ours[view][block], barred[block]) for view in views)
        a, b = sparse.csr_array(pairs).nonzero()
        nearness = blend({view: _dots(ours[view], start + a, theirs[view], b) for view in views})
        return keep_strongest(sparse.csr_array((nearness, (a, b)), barred[block].shape), 1)

    best = sparse.vstack(in_threads(search, range(0, shape[0], _CONCEPTS_AT_ONCE)), format="csr")
    nearest, nearness = np.zeros(shape[0], int), np.zeros(shape[0])
    found = row_sizes(best) > 0
    nearest[found], nearness[found] = best.indices, best.data
    return nearest, nearness


def _centres(index: LabelIndex, view: str) -> Vectors:
    """A heading's is null."""
    return sparse.diags_array((~index.catalogue.heading).astype(np.float32)) @ index.centres(view)


def _proposer(theirs: Vectors) -> Proposer:
    """From some concepts' vectors and the pairs that are barred, to their candidates."""
    if not sparse.issparse(theirs):

        def nearest(ours: np.ndarray, barred: sparse.csr_array) -> sparse.csr_array:
            found = ours @ theirs.T
            found[barred.nonzero()] = -np.inf
            best = incidence(found.argmax(axis=1)[:, None].tolist(), len(theirs))
            return best - best * barred

        return nearest

    postings = keep_strongest(theirs.T.tocsr(), _POSTINGS)

    def sharing(ours: sparse.csr_array, barred: sparse.csr_array) -> sparse.csr_array:
        found = keep_strongest(ours, _COMPONENTS) @ postings
        return keep_strongest(found - found * barred, _CANDIDATES)

    return sharing


def _dots(ours: Vectors, a: np.ndarray, theirs: Vectors, b: np.ndarray) -> np.ndarray:
    return pairwise.dots(ours, a, theirs, b) if sparse.issparse(ours) else dots(ours[a], theirs[b])
