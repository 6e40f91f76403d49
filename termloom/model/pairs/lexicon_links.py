"""The links that emerge across the whole general lexicon."""

from collections.abc import Iterable
from operator import attrgetter

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from loaders.records import Link, Term
from termloom.model.general import General
from termloom.model.pairs.evidence import Evidence
from termloom.model.pairs.links import Relation, as_links
from termloom.model.pairs.scoring import score_evidence
from vectors.conceptual.pairwise import dots
from vectors.conceptual.rows import adjacency, keep_strongest, row_numbers, select, symmetric

NEIGHBOURS = 20
THRESHOLDS: dict[Relation, float] = {"synonym": 0.77, "antonym": 0.8}
_LEAST_WORDING = 0.3
_USUAL_SENSES = 3
_PAIRS_AT_ONCE = 100_000


def general_links(general: General, terms: Iterable[Term] | None = None) -> list[Link]:
    """The synonym and antonym links in G, of all terms or of those that touch `terms`."""
    wanted = np.ones(len(general.term_keys), bool)
    if terms is not None:
        rows = [general.key_row(*term) for term in terms]
        wanted = np.isin(np.arange(wanted.size), rows)
    links = []
    for language in general.languages:
        span = general.span(language)
        if not wanted[span].any():
            continue
        pairs = span.start + np.transpose(_candidates(general, span).nonzero())
        pairs = pairs[wanted[pairs].any(axis=1)]
        for first in range(0, len(pairs), _PAIRS_AT_ONCE):
            links += _links(general, pairs[first : first + _PAIRS_AT_ONCE], language)
    return sorted(links, key=attrgetter("relation", "a", "b", "language"))


def _candidates(general: General, span: slice) -> csr_array:
    """The upper triangle of one language's pairs that are worth scoring."""
    senses = general.term_senses[span]
    usual = keep_strongest(senses, _USUAL_SENSES)
    opposed = usual @ general.relation("antonym") @ usual.T
    listed = adjacency([entry.ends for entry in general.opposed_terms], len(general.term_keys))
    contrasted = sum(general.contrasts.values(), listed)[span, span]
    pairs = _near(general, span) + senses @ senses.T + contrasted + opposed
    return sparse.triu(symmetric(pairs), 1, format="csr")


def _near(general: General, span: slice) -> csr_array:
    """The pairs of neighbours in G that have words around them in common."""
    from vectors.conceptual.neighbours import nearest_neighbours  # only here is Numba needed

    neighbours, _ = nearest_neighbours(general.term_vectors[span], NEIGHBOURS)
    terms, ranks = np.nonzero(neighbours >= 0)
    near = adjacency(np.c_[terms, neighbours[terms, ranks]], len(neighbours))
    near = sparse.triu(symmetric(near), 1, format="csr")
    a, b, wordings = (
        span.start + row_numbers(near),
        span.start + near.indices,
        general.term_wordings,
    )
    return select(near, dots(wordings, a, wordings, b) >= _LEAST_WORDING)


def _links(general: General, pairs: np.ndarray, language: str) -> list[Link]:
    in_all_senses = Evidence.of_terms(general, *pairs.T)
    evidence = in_all_senses.in_pos(in_all_senses.linking_pos())
    comparable = evidence["same part of speech"] > 0
    term_keys = general.term_keys.decoded
    links = []
    for (relation, threshold), scores in zip(
        THRESHOLDS.items(), score_evidence(evidence, language), strict=True
    ):
        kept = np.flatnonzero(comparable & (scores >= threshold))
        keys = [(term_keys[a], term_keys[b]) for a, b in pairs[kept].tolist()]
        links += as_links(evidence.only(kept), relation, scores[kept], keys, language)
    return links
