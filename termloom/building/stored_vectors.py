"""Which of a model's vectors go on which nodes."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from graph.schema import Node
from graph.writing.vector_tables import VectorTable, speciality_axes
from loaders.records import Term
from termloom.model.general import General
from termloom.model.speciality import Speciality
from vectors.conceptual.operators import compact
from vectors.conceptual.rows import adjacency


def general_concept_table(general: General) -> VectorTable:
    numbers = {uri: axis for axis, uri in enumerate(general.axes)}
    return VectorTable(
        [Node("Concept", general.name, uri) for uri in general.concept_uris],
        general.concept_vectors,
        np.arange(len(numbers)),
        [{"axis": numbers.get(uri)} for uri in general.concept_uris],
        len(numbers),
    )


def general_lexicon_tables(general: General) -> tuple[VectorTable, VectorTable]:
    """Senses and terms."""
    axes = np.arange(len(general.axes))
    senses = VectorTable(
        [Node("Sense", *sense) for sense in general.senses], general.sense_vectors, axes
    )
    terms = [Node("Term", *term) for term in general.terms]
    texts = [{"text": text} for text in general.term_texts]
    return senses, VectorTable(terms, general.term_vectors, axes, texts)


def general_term_table(general: General, terms: Sequence[Node]) -> VectorTable:
    """Those of `terms` that the general lexicon has."""
    rows = {term: row for term in terms if (row := general.key_row(term.first, term.second)) >= 0}
    return VectorTable(
        list(rows),
        general.term_vectors[np.fromiter(rows.values(), np.int64)],
        np.arange(len(general.axes)),
        [{"text": general.term_texts[row]} for row in rows.values()],
    )


def speciality_tables(speciality: Speciality) -> tuple[VectorTable, VectorTable]:
    """Concepts and senses, in GS."""
    own = speciality_axes(speciality.name, speciality.axes)
    axes = np.concatenate([np.arange(speciality.general_size), own])
    concepts = VectorTable(
        [Node("Concept", speciality.name, uri) for uri in speciality.concept_uris],
        speciality.concept_vectors,
        axes,
        [{"axis": axis} for axis in own.tolist()],
        speciality.general_size,
    )
    senses = [Node("Sense", *sense) for sense in speciality.senses]
    return concepts, VectorTable(senses, speciality.sense_vectors, axes)


def speciality_term_table(general: General, specialities: Sequence[Speciality]) -> VectorTable:
    """A term keeps the vector that G gives it. One that G lacks has its specialities' sum."""
    rows: dict[Term, list[int]] = defaultdict(list)
    texts = [text for speciality in specialities for text in speciality.term_texts]
    for row, term in enumerate(term for speciality in specialities for term in speciality.terms):
        rows[term].append(row)
    for language in {term.language for term in rows}:
        general.index(language)
    terms = sorted(rows)
    known = np.array([general.key_row(*term) for term in terms], np.int64)
    defined = np.append(np.diff(general.term_vectors.indptr) > 0, False)[known]

    own = np.flatnonzero(~defined)
    pairs = [(number, row) for number, term in enumerate(own) for row in rows[terms[term]]]
    empty = general.term_vectors[:0]
    stacked = sparse.vstack([empty, *(s.term_vectors for s in specialities)], format="csr")
    summing = adjacency(pairs, max(own.size, len(texts)))[: own.size, : len(texts)]
    vectors = [general.term_vectors[known[defined]], compact(summing @ stacked)]
    order = [*np.flatnonzero(defined).tolist(), *own.tolist()]
    return VectorTable(
        [Node("Term", *terms[term]) for term in order],
        sparse.vstack(vectors, format="csr"),
        np.arange(len(general.axes)),
        [
            {"text": general.term_texts[known[term]]}
            if known[term] >= 0
            else {"text": max(texts[row] for row in rows[terms[term]])}
            for term in order
        ],
        len(general.axes),
    )
