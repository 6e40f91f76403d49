"""What both methods share in counting a text's contexts and in searching them."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from termloom.corpus.thesaurus.vocabulary import SENTENCE_BREAK, Vocabulary
from vectors.distributional.counting import add_counts, count_window

ROWS_PER_TASK = 1024
_CHUNKS_PER_SUM = 4


def numbered(words: np.ndarray, vocabulary: Vocabulary) -> np.ndarray:
    """For each word of the vocabulary, its place in `words`, or -1."""
    places = np.full(len(vocabulary.words), -1, np.int32)
    places[words] = np.arange(len(words))
    return places


def content_columns(vocabulary: Vocabulary, targets: np.ndarray) -> np.ndarray:
    """Numbers for the words that count as contexts: the targets, and content words but adverbs."""
    kept = vocabulary.is_content & (vocabulary.pos != "r")
    kept[targets] = True
    return numbered(np.flatnonzero(kept), vocabulary)


def count_content(
    rows: np.ndarray, content: np.ndarray, window: int, stream: np.ndarray
) -> csr_array:
    """The content words within `window` such words of each target, in its sentence."""
    kept = content >= 0
    kept[SENTENCE_BREAK] = True
    return count_window(stream.compress(kept.take(stream)), rows, content, window)


def added(parts: Iterator[list[csr_array]]) -> list[csr_array]:
    """Sum the chunks' matrices a few at a time, so that memory does not grow with the text."""
    totals = next(parts)
    while batch := list(islice(parts, _CHUNKS_PER_SUM)):
        totals = [add_counts(addends) for addends in zip(totals, *batch, strict=True)]
    return totals


def tasks(size: int) -> list[range]:
    """The rows of a search, in stretches for the workers."""
    return [range(size)[start : start + ROWS_PER_TASK] for start in range(0, size, ROWS_PER_TASK)]
