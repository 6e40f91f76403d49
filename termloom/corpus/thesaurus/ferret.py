"""The method of Ferret (2010): one window, one weight, one measure, and an exact search."""

import numpy as np
from scipy.sparse import csr_array

from termloom.corpus.text.reading import Text
from termloom.corpus.thesaurus import contexts
from termloom.corpus.thesaurus.settings import NEIGHBOURS, Ferret
from termloom.corpus.thesaurus.vocabulary import Vocabulary
from termloom.corpus.workers import Workers
from vectors.distributional.measures import Similarity, bootstrap
from vectors.distributional.neighbours import Neighbours
from vectors.distributional.weights import WEIGHTS, above


def count(
    text: Text, vocabulary: Vocabulary, targets: np.ndarray, window: int, workers: Workers
) -> csr_array:
    """Nouns, verbs and adjectives within `window` such words of each target, in its sentence."""
    rows = contexts.numbered(targets, vocabulary)
    content = contexts.content_columns(vocabulary, targets)
    parts = workers.map(contexts.count_content, vocabulary.streams(text), rows, content, window)
    [counts] = contexts.added([part] for part in parts)
    counts.sort_indices()
    return counts


def weigh(counts: csr_array, method: Ferret, workers: Workers) -> csr_array:
    """What the measure compares: the counts, weighted and bootstrapped as `method` says."""
    counts = above(counts, method.threshold)
    if method.measure == "ehlert":
        return counts.astype(np.float32)
    weights = WEIGHTS[method.weight](counts)
    if method.bootstrap:
        neighbours = nearest(weights, method.measure, workers)
        return bootstrap(weights, neighbours, method.min_similarity, method.min_weight)
    return weights


def nearest(weights: csr_array, measure: str, workers: Workers) -> Neighbours:
    parts = workers.map(_nearest, contexts.tasks(weights.shape[0]), Similarity(weights, measure))
    return Neighbours.stack(list(parts))


def _nearest(similarity: Similarity, rows: range) -> Neighbours:
    return similarity.nearest(rows, NEIGHBOURS)
