"""Fit the corpus ranker: python -m benchmarks.fit.corpus_ranker DATA_FOLDER

It learns from the WordNet synonyms of the development words, a quarter of the vocabulary, in
corpora of three sizes. It sees only features that name no word, and never Moby or French.
"""

import json
from pathlib import Path

import numpy as np
from scipy.special import expit, softmax

from benchmarks.corpus.data import is_development
from benchmarks.lexicon import options, starter_general
from loaders.texts.corpus import corpus_files
from termloom.corpus.dictionary import dictionary_synonyms, parts_of_speech
from termloom.corpus.text.languages import LANGUAGES
from termloom.corpus.text.reading import read_corpus
from termloom.corpus.thesaurus import ranked
from termloom.corpus.thesaurus.settings import Settings
from termloom.corpus.thesaurus.vocabulary import build_vocabulary
from termloom.corpus.workers import connect
from termloom.model.general import General
from vectors.distributional.neighbours import NOBODY
from vectors.distributional.ranker import Ranker

UNITS = 32
EPOCHS = 8
BATCH = 16
RATE = 0.01
DECAY = 1e-3
# The softmax loss orders each word's candidates; the logistic one makes scores comparable.
LOGISTIC_SHARE = 0.3
PRIORS = {"spelling": 1.0, "text": 0.0}
HYPERNYM_CREDIT = 0.1  # a broader or narrower word is a better miss than an unrelated one
SOURCES = {"en-general": False, "en-general/part-00.txt.xz": True, "en-economics": True}

Examples = tuple[np.ndarray, np.ndarray, np.ndarray]  # features, labels, whether a label is known


def examples(general: General, path: Path, with_phrases: bool) -> dict[str, Examples]:
    """For the ranker with spelling and the one without: the development words' candidates."""
    span = general.span("en")
    nouns = zip(general.term_keys[span], general.term_pos[span], strict=True)
    phrases = [key for key, pos in nouns if with_phrases and pos == "n" and " " in key]
    dictionary = parts_of_speech(general, "en")
    with connect() as workers, read_corpus(corpus_files([path]), workers) as text:
        vocabulary = build_vocabulary(text, LANGUAGES["en"], dictionary, phrases, Settings())
        targets = vocabulary.targets("n")
        counts = ranked.count(text, vocabulary, targets, workers)
        words = [vocabulary.words[word] for word in targets]
        synonyms = dictionary_synonyms(general, "en", words, vocabulary.pos[targets])
        related = dictionary_synonyms(general, "en", words, vocabulary.pos[targets], "hypernym")
        credit = synonyms.maximum(HYPERNYM_CREDIT * (related + related.T)).astype(np.float32)
        known = vocabulary.is_known[targets]
        rows = np.flatnonzero(is_development(words) & known)
        found = {}
        for name in PRIORS:
            evidence = ranked.gather_evidence(counts, words, name == "spelling", workers)
            others = evidence.candidates.rows[rows]
            # A word in no dictionary is neither right nor wrong.
            judged = (others != NOBODY) & known[others]
            labels = credit[rows[:, None], others].toarray() * judged
            found[name] = evidence.features(rows).astype(np.float16), labels, judged
    return found


def fit(features: np.ndarray, labels: np.ndarray, judged: np.ndarray, seed: int = 0) -> Ranker:
    """Adam with a falling rate, on standardised features; the scaling is then folded in."""
    generator = np.random.default_rng(seed)
    sample = features[:, ::10].reshape(len(features), -1).astype(np.float32)
    mean, spread = sample.mean(axis=1), sample.std(axis=1) + 1e-2
    initial = (
        generator.normal(0, len(features) ** -0.5, (UNITS, len(features))),
        np.zeros(UNITS),
        generator.normal(0, 0.1, UNITS),
        np.array(-5.0),
        np.array(0.0),
    )
    ranker = Ranker(*(part.astype(np.float32) for part in initial))
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in ranker]
    order = np.concatenate([generator.permutation(len(labels)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH)
    for step, batch in enumerate(batches, 1):
        inputs = (features[:, batch] - mean[:, None, None]) / spread[:, None, None]
        slopes = gradients(ranker, inputs, labels[batch], judged[batch])
        for part, slope, (first, second) in zip(ranker, slopes, moments, strict=True):
            slope = slope + DECAY * part * (part.ndim > 0)
            first += 0.1 * (slope - first)
            second += 0.01 * (slope**2 - second)
            scale = np.sqrt(second / (1 - 0.99**step)) + 1e-8
            part -= RATE * (1 - step / len(batches)) * first / scale
    hidden = ranker.hidden / spread
    return ranker._replace(hidden=hidden, hidden_bias=ranker.hidden_bias - hidden @ mean)


def gradients(
    ranker: Ranker, inputs: np.ndarray, labels: np.ndarray, judged: np.ndarray
) -> list[np.ndarray]:
    units = ranker.activations(inputs)
    logits = (ranker.output @ units + ranker.bias).reshape(labels.shape)
    logits[~judged] = -50
    right = labels.sum(axis=1, keepdims=True)
    listwise = (softmax(logits, axis=1) - labels / np.maximum(right, 1e-6)) * np.minimum(right, 1)
    errors = (listwise + LOGISTIC_SHARE * (expit(logits) - labels)) * judged / len(labels)
    errors = errors.ravel().astype(np.float32)
    back = np.outer(ranker.output, errors) * (units > 0)
    flat = inputs.reshape(len(inputs), -1)
    return [back @ flat.T, back.sum(axis=1), units @ errors, errors.sum(), np.zeros(())]


def write_rankers(sets: list[dict[str, Examples]]) -> None:
    fitted = {}
    for name in sets[0]:
        features, labels, judged = zip(*(found[name] for found in sets), strict=True)
        ranker = fit(np.hstack(features), np.vstack(labels), np.vstack(judged))
        parts = ranker._replace(prior=np.array(PRIORS[name]))._asdict().items()
        fitted[name] = {field: part.astype(float).round(4).tolist() for field, part in parts}
    ranked.RANKERS.write_text(json.dumps(fitted, separators=(",", ":")) + "\n", encoding="utf-8")


def main() -> None:
    arguments = options(__doc__).parse_args()
    general, folder = starter_general(arguments.data, arguments.model), arguments.data / "corpus"
    write_rankers([examples(general, folder / name, phrases) for name, phrases in SOURCES.items()])


if __name__ == "__main__":
    main()
