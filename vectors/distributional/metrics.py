"""Scoring lists of neighbours against a reference, and the WordNet-based synonymy test.

Source: Ferret, "Similarité sémantique et extraction de synonymes à partir de corpus", 2010.
"""

import numpy as np
from scipy.sparse import csr_array

from vectors.distributional.neighbours import NOBODY

CUTS = (1, 5, 10, 100)
CHOICES = 4
_DRAWS = 20


def retrieval_scores(
    neighbours: np.ndarray, reference: csr_array, rows: np.ndarray
) -> dict[str, float]:
    """Averages over those of `rows` that have reference words. With R of them:

    P@k = hits in the top k / k; R-precision = P@R; AP = Σ P@r over the ranks r of the hits, / R.
    `found` is pooled: all hits over all reference words.

    >>> reference = csr_array([[0, 1, 0, 1]])
    >>> scores = retrieval_scores(np.array([[2, 1, -1]]), reference, np.array([0]))
    >>> scores["r_precision"], scores["map"], scores["p@5"], scores["found"]
    (0.5, 0.25, 0.2, 0.5)
    """
    sizes = np.diff(reference.indptr)
    rows = rows[sizes[rows] > 0]
    if not len(rows):
        return {"words": 0, "synonyms": 0}
    sizes, lists = sizes[rows], neighbours[rows]
    hits = _holds(reference, rows[:, None], lists) & (lists != NOBODY)
    so_far, depth = hits.cumsum(axis=1), hits.shape[1]
    precisions = so_far / np.arange(1, depth + 1)
    averages = {
        "found": hits.sum() / sizes.sum(),
        "r_precision": (so_far[np.arange(len(rows)), np.minimum(sizes, depth) - 1] / sizes).mean(),
        "map": ((precisions * hits).sum(axis=1) / sizes).mean(),
        **{f"p@{cut}": so_far[:, min(cut, depth) - 1].mean() / cut for cut in CUTS},
    }
    totals = {"words": len(rows), "synonyms": int(sizes.sum())}
    return totals | {name: float(value) for name, value in averages.items()}


def synonymy_questions(synonyms: csr_array, pool: np.ndarray, seed: int = 0) -> np.ndarray:
    """A question for each word with a synonym: the word, one synonym, and three distractors.

    Distractors come from `pool` and are synonyms of neither. A word for which too few are drawn
    gets no question. The test is that of Freitag et al. (2005).
    """
    generator = np.random.default_rng(seed)
    sizes = np.diff(synonyms.indptr)
    targets = pool[sizes[pool] > 0]
    answers = synonyms.indices[synonyms.indptr[targets] + generator.integers(sizes[targets])]
    drawn = generator.choice(pool, (len(targets), _DRAWS))
    fit = ~np.tril(drawn[:, :, None] == drawn[:, None, :], -1).any(axis=2)
    for words in (targets[:, None], answers[:, None]):
        fit &= (drawn != words) & ~_holds(synonyms, words, drawn)
    first_fit = np.argsort(~fit, axis=1, kind="stable")[:, : CHOICES - 1]
    questions = np.column_stack([targets, answers, np.take_along_axis(drawn, first_fit, axis=1)])
    return questions[fit.sum(axis=1) >= CHOICES - 1]


def synonymy_score(similarities: np.ndarray) -> tuple[float, float]:
    """The shares of questions answered rightly, and left to chance. Column 0 is the synonym.

    A tie for the best choice earns what a draw among the tied would on average.

    >>> synonymy_score(np.array([[0.9, 0.1, 0, 0], [0, 0, 0, 0]]))
    (0.625, 0.5)
    """
    best = similarities == similarities.max(axis=1, keepdims=True)
    tied = best.sum(axis=1)
    return float((best[:, 0] / tied).mean()), float((tied > 1).mean())


def _holds(matrix: csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    stored_rows, stored_columns = matrix.nonzero()
    width = np.int64(matrix.shape[1])
    return np.isin(rows * width + columns, stored_rows * width + stored_columns)
