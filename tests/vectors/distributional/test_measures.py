import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq, Postfix, Prefix
from scipy.sparse import csr_array, vstack

from vectors.distributional import weights
from vectors.distributional.candidates import View, find_candidates
from vectors.distributional.measures import MEASURES, Similarity, bootstrap
from vectors.distributional.metrics import retrieval_scores, synonymy_questions
from vectors.distributional.neighbours import NOBODY
from vectors.distributional.search import best_of
from vectors.distributional.spelling import shared_letters, spell

COUNTS = np.random.default_rng(0).poisson(0.8, (12, 9)).astype(np.int32)
COUNTS[5] = 0


def ratio(numerator, denominator):
    return numerator / denominator if denominator else 0


def by_the_book(measure, x, y):
    shared = (x > 0) & (y > 0)
    least, total = np.minimum(x, y).sum(), x.sum() + y.sum()
    return {
        "cosine": ratio(x @ y, np.sqrt((x @ x) * (y @ y))),
        "jaccard": ratio(least, np.maximum(x, y).sum()),
        "jaccard-dagger": ratio(least, np.maximum(x, y)[shared].sum()),
        "dice": ratio(2 * least, total),
        "dice-dagger": ratio(2 * x @ y, total),
        "lin": ratio((x + y)[shared].sum(), total),
        "ehlert": ratio((x / COUNTS.sum(axis=0)) @ y, y.sum()),
    }[measure]


def test_weights_follow_their_formulas():
    counts = np.delete(COUNTS, 5, axis=0)
    joint = counts / counts.sum()
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    pmi = np.log(np.maximum(joint / independent, 1))
    expected = {
        "pmi": pmi,
        "t-test": np.maximum(joint - independent, 0) / np.sqrt(independent),
        "tf-idf": counts * np.log(len(counts) / (counts > 0).sum(axis=0)),
    }
    for name, weigh in weights.WEIGHTS.items():
        assert weigh(csr_array(counts)).toarray() == pytest.approx(expected[name], abs=1e-5)
    damped = vstack(list(weights.damped_pmi(csr_array(counts)))).toarray()
    assert damped == pytest.approx(pmi * np.sqrt(np.log1p(counts)), abs=1e-5)
    assert (weights.above(csr_array(counts), 1).toarray() == counts * (counts > 1)).all()


@pytest.mark.parametrize("measure", MEASURES)
def test_pairs_and_search_both_follow_the_formula(measure):
    expected = np.array([[by_the_book(measure, x, y) for y in COUNTS] for x in COUNTS])
    similarity = Similarity(csr_array(COUNTS, dtype=np.float32), measure)
    x, y = np.indices(expected.shape).reshape(2, -1)
    assert similarity.of_pairs(x, y) == pytest.approx(expected.ravel(), abs=1e-5)
    np.fill_diagonal(expected, 0)
    found = similarity.nearest(range(len(COUNTS)), 100).matrix().toarray()
    assert found == pytest.approx(expected, abs=1e-5)


def test_bootstrapping_sums_the_neighbours_that_have_a_context():
    matrix = csr_array(COUNTS, dtype=np.float32)
    neighbours = Similarity(matrix, "cosine").nearest(range(len(COUNTS)), 100)
    similar = neighbours.matrix().toarray()
    expected = ((similar * (similar >= 0.4)) @ (COUNTS >= 2)) * (COUNTS > 0)
    assert bootstrap(matrix, neighbours, 0.4, 2).toarray() == pytest.approx(expected, abs=1e-5)


@given(
    st.lists(st.sampled_from([-1, 0, 0.25, 0.5, 1e-8, 3]), min_size=1, max_size=60),
    st.integers(1, 6),
)
def test_the_best_are_those_of_a_stable_sort(scores, count):
    order = sorted(range(len(scores)), key=lambda place: -scores[place])
    expected = [place for place in order if scores[place] > 0] + [NOBODY] * count
    assert best_of(np.array([scores]), count).rows[0].tolist() == expected[:count]


def test_candidates_carry_each_views_cosine():
    views = [
        View.of_cosines([csr_array(part, dtype=np.float32)])
        for part in (COUNTS[:, :5], COUNTS[:, 5:])
    ]
    rows, likeness = find_candidates(views, [1.0, 0.5], range(2, 4))
    others = rows[1][rows[1] != NOBODY]
    cosines = [by_the_book("dice", COUNTS[3], COUNTS[other]) for other in range(len(COUNTS))]
    assert set(others) == set(np.flatnonzero(cosines)) - {3}
    first, second = likeness[:, 1, : len(others)]
    assert first == pytest.approx(
        [
            ratio(COUNTS[3, :5] @ y, np.linalg.norm(COUNTS[3, :5]) * np.linalg.norm(y))
            for y in COUNTS[others, :5]
        ],
        abs=1e-5,
    )
    assert (np.diff(first + 0.5 * second) <= 1e-6).all()


@given(st.text("abcé", min_size=1, max_size=62), st.text("abcé", min_size=1, max_size=62))
def test_shared_letters_agree_with_a_library(a, b):
    shared = shared_letters(*spell([a, b]), np.array([0]), np.array([[1]], np.int32))
    assert shared.ravel().tolist() == [kind.similarity(a, b) for kind in (Prefix, Postfix, LCSseq)]


def test_average_precision_divides_by_all_the_reference_words():
    reference = csr_array([[0, 1, 0, 1, 1], [0, 0, 0, 0, 0], [0, 0, 0, 0, 1]])
    lists = np.array([[1, 2, 3], [0, 2, 3], [NOBODY] * 3])
    scores = retrieval_scores(lists, reference, np.arange(3))
    assert (scores["words"], scores["synonyms"], scores["found"]) == (2, 4, 0.5)
    assert scores["map"] == pytest.approx((1 + 2 / 3) / 3 / 2)
    assert scores["r_precision"] == pytest.approx(2 / 3 / 2)


def test_a_question_has_one_synonym_among_four_different_choices():
    groups = np.arange(60) // 3
    synonyms = csr_array((groups[:, None] == groups) & ~np.eye(60, dtype=bool))
    questions = synonymy_questions(synonyms, np.arange(60))
    assert len(questions) == 60
    assert all(len(set(question)) == 5 for question in questions.tolist())
    assert (groups[questions[:, 1]] == groups[questions[:, 0]]).all()
    assert (groups[questions[:, 2:]] != groups[questions[:, :1]]).all()
