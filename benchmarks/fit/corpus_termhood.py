"""Fit term extraction's two logistic models: python -m benchmarks.fit.corpus_termhood DATA_FOLDER

They learn on physics and on agriculture: the documents of en-general that are richest in the
phrases of PhySH and of AGROVOC. So economics, on which extraction is measured, is unseen.
"""

import json
import re
import tempfile
from itertools import pairwise
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.corpus.data import candidate_names, singular, thesaurus_keys
from benchmarks.lexicon import options, starter_general
from loaders.files.source import read_text
from loaders.texts.corpus import corpus_files
from termloom.corpus.extraction import termhood
from termloom.corpus.extraction.terms import find_candidates
from termloom.corpus.text.reading import read_corpus
from termloom.corpus.workers import connect
from termloom.model.general import General

THESAURI = ("physh.ttl.gz", "agrovoc-en.rdf.gz")
PARTS = 4  # of en-general
SIZES = (20, 250)  # documents in a field's corpus

Examples = tuple[dict[str, np.ndarray], np.ndarray, np.ndarray]  # features, is a phrase, label


def richest(documents: list[str], keys: set[str]) -> list[str]:
    """The documents, by the density of distinct two-word terms."""
    pairs = {tuple(key.removesuffix("s").split()) for key in keys}

    def density(document: str) -> float:
        words = re.sub(r"s\b|[,.]", "", document[:20_000].lower()).split()
        return len(pairs.intersection(pairwise(words))) / (len(words) + 1000)

    return sorted(documents, key=density, reverse=True)


def examples(general: General, documents: list[str], keys: set[str]) -> Examples:
    terms = set(map(singular, keys))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "field.txt")
        file.write_text("\n\n".join(documents), encoding="utf-8")
        with connect() as workers, read_corpus([file], workers) as text:
            forms, tally = find_candidates(text, general, "en")
            features, is_phrase = termhood.describe_candidates(text, forms, tally, general)
    return features, is_phrase, np.array([name in terms for name in candidate_names(forms, tally)])


def write_models(sets: list[Examples]) -> None:
    features, phrase_flags, truths = zip(*sets, strict=True)
    names = list(features[0])
    table = np.vstack([np.column_stack(list(found.values())) for found in features])
    is_phrase, labels = np.concatenate(phrase_flags), np.concatenate(truths)
    models = {}
    for kind, rows in (("word", ~is_phrase), ("phrase", is_phrase)):
        mean, spread = table[rows].mean(axis=0), table[rows].std(axis=0) + 0.05
        model = LogisticRegression(C=0.02, max_iter=500)
        model.fit((table[rows] - mean) / spread, labels[rows])
        weights = model.coef_[0] / spread
        numbers = np.r_[model.intercept_ - weights @ mean, weights].round(4).tolist()
        models[kind] = dict(zip(["bias", *names], numbers, strict=True))
    termhood.MODELS.write_text(json.dumps(models, indent=1) + "\n", encoding="utf-8")


def main() -> None:
    arguments = options(__doc__).parse_args()
    general = starter_general(arguments.data, arguments.model)
    files = corpus_files([arguments.data / "corpus" / "en-general"])[:PARTS]
    documents = [document for file in files for document in read_text(file).split("\n\n")]
    sets = []
    for name in THESAURI:
        keys = thesaurus_keys(arguments.data / "thesauri" / name)
        ranked = richest(documents, keys)
        sets += [examples(general, ranked[:size], keys) for size in SIZES]
    write_models(sets)


if __name__ == "__main__":
    main()
