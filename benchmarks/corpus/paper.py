"""Ferret's tables: the synonymy test for every setting; extraction, plain and bootstrapped."""

from collections import defaultdict
from itertools import product

import numpy as np
from scipy.sparse import csr_array

from benchmarks.corpus.data import Bench, Reading, is_development, read_general
from benchmarks.measuring import print_markdown
from termloom.corpus.evaluation import BANDS, retrieval_table, synonymy_test
from termloom.corpus.thesaurus import ferret
from termloom.corpus.thesaurus.settings import NEIGHBOURS, Ferret
from vectors.distributional.measures import MEASURES, Similarity, bootstrap
from vectors.distributional.metrics import CUTS, retrieval_scores, synonymy_questions
from vectors.distributional.neighbours import NOBODY, Neighbours
from vectors.distributional.weights import WEIGHTS, above

WINDOWS = THRESHOLDS = (1, 3, 5)
SIGMAS, TAUS = (0.0, 0.05, 0.1), (0.0, 2.0, 4.0)
TUNING_WORDS = 20  # in each band
COLUMNS = ["words", "synonyms", "found", "r_precision", "map", *(f"p@{cut}" for cut in CUTS)]


def run(bench: Bench) -> None:
    with read_general(bench) as reading:
        rows = reading.nouns.rows(reading.words(reading.targets))
        synonyms = reading.nouns.references["WordNet"][rows][:, rows].sorted_indices()
        counts = _synonymy_table(reading, synonyms)

        best = Ferret()
        weights = ferret.weigh(counts, best, reading.workers)
        neighbours = ferret.nearest(weights, best.measure, reading.workers)
        _extraction_table(reading, "Cosine, PMI, w = 1, θ = 1", neighbours)

        sigma, tau = _tuned(reading, weights, neighbours, synonyms)
        weights = bootstrap(weights, neighbours, sigma, tau)
        neighbours = ferret.nearest(weights, best.measure, reading.workers)
        _extraction_table(reading, f"After bootstrapping, σ = {sigma}, τ = {tau}", neighbours)


def _synonymy_table(reading: Reading, synonyms: csr_array) -> csr_array:
    """Print it, and give the counts for the narrowest window."""
    questions = synonymy_questions(synonyms, np.arange(synonyms.shape[0]))
    frequency = reading.vocabulary.frequency[reading.targets]
    frequent = np.flatnonzero(frequency > BANDS["high"][0])
    easy = frequent[synonymy_questions(synonyms[frequent][:, frequent], np.arange(len(frequent)))]
    cells, undecided, counts = defaultdict(list), [], {}
    for window in WINDOWS:
        counts[window] = ferret.count(
            reading.text, reading.vocabulary, reading.targets, window, reading.workers
        )
        for threshold in THRESHOLDS:
            kept = above(counts[window], threshold)
            matrices = {"": kept.astype(np.float32)} | {
                name: WEIGHTS[name](kept) for name in WEIGHTS
            }
            for measure, (weight, matrix) in product(MEASURES, matrices.items()):
                if (measure == "ehlert") == (weight == ""):
                    test = synonymy_test(questions, Similarity(matrix, measure).of_pairs)
                    cells[measure, weight].append(f"{100 * test['correct']:.1f}")
            best = synonymy_test(easy, Similarity(matrices["pmi"], "cosine").of_pairs)
            cells["cosine, high band only", "pmi"].append(f"{100 * best['correct']:.1f}")
            undecided.append(f"{100 * test['undecided']:.1f}")
    print(f"WBST, % right of {len(questions):,} questions. Columns are w/θ.\n")
    header = ["Measure", "Weight", *(f"{w}/{t}" for w, t in product(WINDOWS, THRESHOLDS))]
    rows = [[*setting, *row] for setting, row in cells.items()]
    print_markdown(header, [*rows, ["left to chance", "", *undecided]])
    return counts[1]


def _extraction_table(reading: Reading, title: str, neighbours: Neighbours) -> None:
    nouns = reading.nouns
    lists = nouns.lists(reading.words(reading.targets), neighbours)
    table = retrieval_table(lists.rows, nouns.frequency, nouns.references)
    columns = ["band", "reference", *COLUMNS]
    print(f"{title}.\n")
    print_markdown(columns, ([row[column] for column in columns] for row in table))


def _tuned(
    reading: Reading, weights: csr_array, neighbours: Neighbours, synonyms: csr_array
) -> tuple[float, float]:
    """σ and τ by MAP on 60 words balanced by frequency, as in the paper."""
    frequency = reading.vocabulary.frequency[reading.targets]
    usable = is_development(reading.words(reading.targets)) & (np.diff(synonyms.indptr) > 0)
    generator = np.random.default_rng(0)
    bands = [usable & (frequency > low) & (frequency <= high) for low, high in BANDS.values()][1:]
    rows = np.concatenate(
        [generator.choice(np.flatnonzero(band), TUNING_WORDS, False) for band in bands]
    )

    def score(setting: tuple[float, float]) -> float:
        similarity = Similarity(bootstrap(weights, neighbours, *setting), "cosine")
        lists = np.full_like(neighbours.rows, NOBODY)
        lists[rows] = similarity.nearest(rows.tolist(), NEIGHBOURS).rows
        return retrieval_scores(lists, synonyms, rows)["map"]

    return max(product(SIGMAS, TAUS), key=score)
