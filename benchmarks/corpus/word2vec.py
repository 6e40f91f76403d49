"""The peer: gensim's word2vec on lemmatised sentences, as its users run it."""

import lzma
import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import simplemma
from gensim.models import KeyedVectors, Word2Vec

from termloom.corpus.thesaurus.settings import NEIGHBOURS
from vectors.distributional.neighbours import Neighbours
from vectors.distributional.search import best_of

EPOCHS = 5  # gensim's default
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def write_sentences(files: Sequence[Path], target: Path) -> None:
    """A line of lemmas for each sentence: the input that gensim trains on fastest."""
    lemma = cache(lambda word: simplemma.lemmatize(word.lower(), "en").lower())
    with target.open("w", encoding="utf-8") as output:
        for file in files:
            with lzma.open(file, "rt", encoding="utf-8") as lines:
                for line in lines:
                    for words in filter(None, map(_WORD.findall, _SENTENCE_END.split(line))):
                        output.write(" ".join(map(lemma, words)) + "\n")


def prepare(sentences: Path, skip_gram: bool) -> Word2Vec:
    cores = len(os.sched_getaffinity(0))
    model = Word2Vec(vector_size=300, window=2, min_count=11, sg=skip_gram, workers=cores, seed=1)
    model.build_vocab(corpus_file=str(sentences))
    return model


def train(model: Word2Vec, sentences: Path, epochs: int = EPOCHS) -> KeyedVectors:
    model.train(corpus_file=str(sentences), total_words=model.corpus_total_words, epochs=epochs)
    return model.wv


def nearest(vectors: KeyedVectors, words: Sequence[str]) -> Neighbours:
    """Exact, by blocks of one matrix product: far quicker than asking gensim word by word."""
    unit = np.array([vectors.get_vector(word, norm=True) for word in words])
    parts = []
    for start in range(0, len(unit), 1024):
        cosines = unit[start : start + 1024] @ unit.T
        np.fill_diagonal(cosines[:, start:], 0)
        parts.append(best_of(cosines, NEIGHBOURS))
    return Neighbours.stack(parts)
