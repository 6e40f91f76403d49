"""How well a thesaurus finds the synonyms that dictionaries list."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from graph.store import Row
from loaders.texts.corpus import read_word_lists
from termloom.corpus.dictionary import dictionary_synonyms, listed_words
from termloom.corpus.stored import StoredCorpus
from termloom.errors import RequestError
from termloom.model.general import General
from vectors.conceptual.operators import dot, normalise
from vectors.conceptual.rows import with_values
from vectors.distributional.metrics import retrieval_scores, synonymy_questions, synonymy_score
from vectors.distributional.neighbours import Neighbours

BANDS = {"all": (0, np.inf), "high": (1000, np.inf), "mid": (100, 1000), "low": (0, 100)}

PairScorer = Callable[[np.ndarray, np.ndarray], np.ndarray]


def evaluate_corpus(corpus: StoredCorpus, general: General, moby: Path | None) -> Row:
    """References are cut down to the corpus's words, and only words with a reference are scored."""
    words, language = corpus.words, corpus.language
    related = listed_words(read_word_lists(moby), words.texts) if moby else None
    pos = np.array(words.pos)
    synonyms = dictionary_synonyms(general, language, words.texts, pos)
    neighbours = Neighbours.stack([lists for _, lists in corpus.stretches()])
    table = retrieval_table(
        neighbours.rows, np.array(words.frequency), references(synonyms, related)
    )
    if not table:
        raise RequestError(
            f"The graph's dictionaries list no synonyms among these words; load one in {language} "
            "with `termloom load lexicon FILE`."
        )

    if corpus.properties["method"] == "ferret":
        from vectors.distributional.measures import Similarity  # which loads Numba

        measure = json.loads(corpus.properties["settings"])["measure"]
        scorer: PairScorer = Similarity(corpus.weights(), measure).of_pairs
    else:
        scorer = _list_scorer(neighbours)
    index = general.index(language)
    questions = _questions(synonyms, pos, np.array([key in index for key in words.keys]))
    return {"neighbours": table, "wbst": synonymy_test(questions, scorer)}


def references(wordnet: csr_array, moby: csr_array | None) -> dict[str, csr_array]:
    if moby is None:
        return {"WordNet": wordnet}
    return {"WordNet": wordnet, "Moby": moby, "both": wordnet + moby}


def retrieval_table(
    neighbours: np.ndarray, frequency: np.ndarray, against: Mapping[str, csr_array]
) -> list[Row]:
    """A row for each frequency band and reference that has any word to score."""
    table = []
    for band, (low, high) in BANDS.items():
        rows = np.flatnonzero((frequency > low) & (frequency <= high))
        for name, reference in against.items():
            if (scores := retrieval_scores(neighbours, reference, rows))["words"]:
                table.append({"band": band, "reference": name, **scores})
    return table


def _questions(synonyms: csr_array, pos: np.ndarray, is_known: np.ndarray) -> np.ndarray:
    """Questions whose four choices are dictionary words of one part of speech."""
    pools = (np.flatnonzero((pos == tag) & is_known) for tag in np.unique(pos))
    return np.vstack([synonymy_questions(synonyms, pool) for pool in pools])


def synonymy_test(questions: np.ndarray, score: PairScorer) -> Row:
    if not len(questions):
        return {"questions": 0, "correct": None, "undecided": None}
    choices = questions[:, 1:]
    similarities = score(np.repeat(questions[:, 0], choices.shape[1]), choices.ravel())
    correct, undecided = synonymy_score(similarities.reshape(choices.shape))
    return {"questions": len(questions), "correct": correct, "undecided": undecided}


def _list_scorer(neighbours: Neighbours) -> PairScorer:
    """Scores any pair from the lists alone, for a method that ranks only its own candidates.

    A word in the other's list beats any that is not; those are told apart by the cosine of the
    two words' lists.
    """
    listed = neighbours.matrix()
    near = listed + listed.T
    profiles = normalise(with_values(near, np.sqrt(near.data)))

    def score(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        direct = near[x, y]
        return np.where(direct > 0, 1 + direct, dot(profiles[x], profiles[y]))

    return score
