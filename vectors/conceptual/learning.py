"""Learning a lexicon's vectors from a kernel and definitions (Lafourcade et al., 2002).

Read literally, the paper's loop draws every word towards one mean vector. Here each pass takes
that mean away again.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from vectors.conceptual.operators import contextualise, normalise
from vectors.conceptual.rows import row_numbers, row_sizes, select, with_values

GENERAL_COMPONENTS = 32
LEXICAL_COMPONENTS = 48
PASSES = 3
_MOST_PASSES = 8
KERNEL_WEIGHT = 0.3
FLATTENING = 0.6


def _sums(weights: csr_array, vectors: csr_array, components: int) -> csr_array:
    from vectors.conceptual import sums  # Numba takes longer to load than a look-up takes

    return sums.normed_sums(weights, vectors, components)


@dataclass(frozen=True)
class Network:
    """What each vector is made of, as weights."""

    kernel: csr_array  # terms × concepts
    term_senses: csr_array  # terms × senses
    sense_words: csr_array  # senses × terms
    definitions: csr_array  # senses × terms
    relations: csr_array  # senses × senses
    evoked: csr_array  # senses × concepts
    # Each group, such as a language, is centred on its own mean, so that none moves another.
    term_groups: np.ndarray
    sense_groups: np.ndarray


def learn_vectors(
    concepts: csr_array, network: Network, components: int = GENERAL_COMPONENTS
) -> tuple[csr_array, csr_array]:
    """The vectors of the senses and of the terms.

    With K the kernel's vectors and T = K at first, each pass computes

        R = N(the definition's terms + the related senses + the evoked concepts)
        X = centre(R + Γ(N(the sense's own words), R))
        T = centre(N(the term's senses) + 0.3 K)

    and at the end every component is raised to the power 0.6.
    """
    terms = kernel = _sums(network.kernel, concepts, components)
    senses = csr_array((network.relations.shape[0], concepts.shape[1]), dtype=np.float32)
    meaning = sparse.hstack([network.definitions, network.relations, network.evoked], format="csr")
    for done in range(_MOST_PASSES):
        # A small kernel takes longer to reach the whole lexicon.
        if done >= PASSES and np.count_nonzero(row_sizes(senses)) >= 0.99 * senses.shape[0]:
            break
        known = sparse.vstack([terms, senses, concepts], format="csr")
        described = _sums(meaning, known, components)
        named = contextualise(_sums(network.sense_words, terms, components), described)
        senses = centre(_mix(described, named, 1.0, components), network.sense_groups)
        pooled = _sums(network.term_senses, senses, components)
        terms = centre(_mix(pooled, kernel, KERNEL_WEIGHT, components), network.term_groups)
    return _flatten(senses, FLATTENING), _flatten(terms, FLATTENING)


def learn_wordings(network: Network) -> tuple[csr_array, csr_array]:
    """The lexical vectors of the senses and of the terms: the same loop, with terms for axes.

    A thousand concepts cannot part "sofa" from "table"; the words around the two can. `kernel` and
    `evoked` play no part. With I giving each term its own axis and T = I at first:

        X = N(0.3 · the own words in I + 0.5 · the own words in T + the definition's terms in T
              + the related senses)
        T = N(0.3 I + the term's senses)

    and at the end every component gives way to its square root.
    """
    terms = own_axes = sparse.eye_array(
        network.term_senses.shape[0], dtype=np.float32, format="csr"
    )
    senses = words = normalise(network.sense_words)
    sense_parts = [0.3 * words, 0.5 * words + network.definitions, network.relations]
    sense_weights = sparse.hstack(sense_parts, format="csr")
    term_weights = sparse.hstack([0.3 * own_axes, network.term_senses], format="csr")
    for _ in range(PASSES):
        known = sparse.vstack([own_axes, terms, senses], format="csr")
        senses = _sums(sense_weights, known, LEXICAL_COMPONENTS)
        known = sparse.vstack([own_axes, senses], format="csr")
        terms = _sums(term_weights, known, LEXICAL_COMPONENTS)
    return _flatten(senses, 0.5), _flatten(terms, 0.5)


def centre(vectors: csr_array, groups: np.ndarray) -> csr_array:
    """N(max(0, X − the mean of X's group)). A vector that this would empty stays as it is."""
    owners = row_numbers(vectors)
    cells = groups[owners].astype(np.int64) * vectors.shape[1] + vectors.indices
    # The added count keeps a small group, whose mean says little, from being emptied.
    sizes = np.bincount(groups, row_sizes(vectors) > 0) + 100
    totals = np.bincount(cells, vectors.data, minlength=sizes.size * vectors.shape[1])
    means = (totals.reshape(sizes.size, vectors.shape[1]) / sizes[:, None]).astype(np.float32)
    values = vectors.data - means.ravel()[cells]
    emptied = np.bincount(owners[values > 0], minlength=vectors.shape[0]) == 0
    values = np.where(emptied[owners], vectors.data, values)
    return normalise(select(with_values(vectors, values), values > 0))


def _mix(first: csr_array, second: csr_array, weight: float, components: int) -> csr_array:
    """N(first + weight · second), row by row."""
    identity = sparse.eye_array(first.shape[0], dtype=np.float32, format="csr")
    shares = sparse.hstack([identity, weight * identity], format="csr")
    return _sums(shares, sparse.vstack([first, second], format="csr"), components)


def _flatten(vectors: csr_array, power: float) -> csr_array:
    return normalise(with_values(vectors, vectors.data**power))
