"""The 20 nearest neighbours of every English term, against faiss HNSW (build and search).

python -m benchmarks.neighbours DATA_FOLDER [--terms N]

Both use every core. Recall is measured against exact search for 2,000 terms: a neighbour is right
if it is as near as the true twentieth. Needs faiss-cpu.
"""

import time

import faiss
import numpy as np
from scipy.sparse import csr_array

from benchmarks.lexicon import options, starter_general
from benchmarks.measuring import print_markdown
from termloom.model.pairs.lexicon_links import NEIGHBOURS
from vectors.conceptual.neighbours import nearest_neighbours

CHECKED = 2000
# Lighter than faiss's usual 32 links a node, which favours its time.
LINKS, BUILD_DEPTH, SEARCH_DEPTH = 16, 40, 48


def hnsw(vectors: csr_array) -> np.ndarray:
    dense = vectors.toarray()
    index = faiss.IndexHNSWFlat(dense.shape[1], LINKS, faiss.METRIC_INNER_PRODUCT)
    index.hnsw.efConstruction, index.hnsw.efSearch = BUILD_DEPTH, SEARCH_DEPTH
    index.add(dense)
    return index.search(dense, NEIGHBOURS + 1)[1]


def recall(vectors: csr_array, found: np.ndarray) -> float:
    hits = []
    for rows in np.random.default_rng(0).choice(vectors.shape[0], CHECKED).reshape(-1, 200):
        exact = (vectors @ vectors[rows].toarray().T).T
        exact[np.arange(rows.size), rows] = -1
        floors = np.partition(exact, -NEIGHBOURS)[:, [-NEIGHBOURS]] - 1e-6
        right = (np.take_along_axis(exact, found[rows], 1) >= floors) & (found[rows] >= 0)
        hits += np.minimum(right.sum(axis=1), NEIGHBOURS).tolist()
    return np.mean(hits) / NEIGHBOURS


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--terms", type=int, help="search only so many terms")
    given = parser.parse_args()
    general = starter_general(given.data, given.model)
    vectors = general.term_vectors[general.span("en")][: given.terms]
    nearest_neighbours(vectors[:100], NEIGHBOURS)  # compiles the loop, once for an installation
    rows = []
    for name, search in (
        ("termloom", lambda: nearest_neighbours(vectors, NEIGHBOURS)[0]),
        ("faiss HNSW", lambda: hnsw(vectors)),
    ):
        wall, processor = time.perf_counter(), time.process_time()
        found = search()
        times = time.perf_counter() - wall, time.process_time() - processor
        rows.append([name, *(f"{x:.1f} s" for x in times), f"{recall(vectors, found):.3f}"])
    print_markdown([f"{vectors.shape[0]:,} terms", "Time", "Processor time", "Recall"], rows)


if __name__ == "__main__":
    main()
