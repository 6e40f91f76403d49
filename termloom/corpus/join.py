"""Where the corpus and the conceptual vectors lend each other what they know."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from graph.corpus import read_corpora, read_neighbours, undefined_terms, write_inferred_vectors
from graph.store import Store
from loaders.records import UNDETERMINED, Term
from termloom.corpus.stored import StoredCorpus
from termloom.model.general import General
from vectors.conceptual.rows import matrix_of, row_entries
from vectors.distributional.neighbours import NOBODY

_OPPOSITE = 0.5  # the antonymy from which a neighbour is taken for an opposite
_COMPONENTS = 32

Scored = list[tuple[str, float]]


def corpus_neighbours(store: Store, terms: Iterable[Term]) -> dict[Term, Scored]:
    """The stored neighbours of `terms`, best first, whatever the inflection of either.

    A corpus counts "wages" as "wage". So "wages" has the neighbours of "wage", and is given
    wherever "wage" is a neighbour.
    """
    terms = sorted(set(terms))
    asked: dict[Term, dict[Term, None]] = defaultdict(dict)
    for row in sorted(read_corpora(store), key=lambda row: row["name"]):
        corpus = StoredCorpus(store, row)
        for term in terms:
            if term.language in (corpus.language, UNDETERMINED):
                word = corpus.words.find(term.key, corpus.language)
                # An acronym is not the common word that has its letters.
                if word is not None and corpus.words.keys[word].islower() == term.key.islower():
                    asked[Term(corpus.words.keys[word], corpus.language)][term] = None
    found: dict[Term, Scored] = {}
    for word_term, neighbours in (read_neighbours(store, asked) if asked else {}).items():
        spelled = [
            (other.key, score)
            for key, score in neighbours
            for other in asked.get(Term(key, word_term.language), [Term(key, word_term.language)])
        ]
        found |= dict.fromkeys(asked[word_term], spelled)
    return found


def refresh_vectors(store: Store, general: General) -> int:
    """Give the corpus words with no definition vectors from their neighbours; say how many."""
    return infer_vectors(store, general) if read_corpora(store) else 0


def infer_vectors(store: Store, general: General) -> int:
    """As `refresh_vectors`, but also when the last corpus has gone and left vectors behind."""
    if not (terms := undefined_terms(store)):
        return 0
    vectors = inferred_vectors(general, terms, read_neighbours(store, terms))
    rows = []
    for term in range(len(terms)):
        axes, weights = row_entries(vectors, term)
        order = np.argsort(-weights, kind="stable")
        rows.append((axes[order].tolist(), weights[order].astype(float).round(5).tolist()))
    write_inferred_vectors(store, terms, rows)
    return sum(bool(axes) for axes, _ in rows)


def inferred_vectors(
    general: General, terms: Sequence[Term], neighbours: Mapping[Term, Scored]
) -> csr_array:
    """V(t) = N(Σ score(t,n) · V(n)) over the neighbours n that the general lexicon defines."""
    from vectors.conceptual.sums import normed_sums

    entries = [
        (place, row, score)
        for place, term in enumerate(terms)
        for key, score in neighbours.get(term, ())
        if (row := general.index(term.language).get(key)) is not None
    ]
    weights = matrix_of(entries, (len(terms), general.term_vectors.shape[0]))
    return normed_sums(weights, general.term_vectors, _COMPONENTS)


def opposite_neighbours(
    general: General, keys: Sequence[str], first_row: int, rows: np.ndarray, language: str
) -> np.ndarray:
    """Which of the neighbours `rows` of the words from `first_row` on are opposites.

    Opposites share their contexts, so a corpus takes them for synonyms; the vectors do not.
    """
    from termloom.model.pairs import score_pairs

    words, places = np.nonzero(rows != NOBODY)
    first = [keys[row] for row in (first_row + words).tolist()]
    second = [keys[row] for row in rows[words, places].tolist()]
    synonymy, antonymy = score_pairs(general, first, second, language)
    opposed = np.zeros(rows.shape, bool)
    opposed[words, places] = (antonymy >= _OPPOSITE) & (antonymy > synonymy)
    return opposed
