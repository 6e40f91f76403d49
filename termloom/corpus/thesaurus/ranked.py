"""The default method: candidates from several views of each word, ranked by a small network."""

import json
from functools import partial
from operator import call
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from termloom.corpus.text.reading import Text
from termloom.corpus.thesaurus import contexts
from termloom.corpus.thesaurus.settings import NEIGHBOURS, Ranked
from termloom.corpus.thesaurus.vocabulary import RARE, Vocabulary
from termloom.corpus.workers import Workers
from vectors.distributional import evidence
from vectors.distributional.candidates import Candidates, find_candidates
from vectors.distributional.counting import count_joins, count_window
from vectors.distributional.evidence import JOINS, Counts, Evidence
from vectors.distributional.neighbours import Neighbours
from vectors.distributional.ranker import Ranker, rerank
from vectors.distributional.search import best_of
from vectors.distributional.spelling import spell

RANKERS = Path(__file__).with_name("ranker.json")
_WINDOW = 2


def count(text: Text, vocabulary: Vocabulary, targets: np.ndarray, workers: Workers) -> Counts:
    size = len(vocabulary.words)
    rows = contexts.numbered(targets, vocabulary)
    tokens = contexts.numbered(np.delete(np.arange(size), RARE), vocabulary)
    content = contexts.content_columns(vocabulary, targets)
    cues = np.zeros(size, np.int32)
    for bit, name in enumerate(JOINS):
        cues |= vocabulary.among(vocabulary.language.joins.get(name, ())).astype(np.int32) << bit
    parts = workers.map(_count_views, vocabulary.streams(text), rows, tokens, content, cues)
    positions, bag, joins = contexts.added(parts)
    frequency, traits = vocabulary.frequency[targets], vocabulary.traits[targets]
    return Counts(positions, bag, joins, content[targets], frequency, traits)


def gather_evidence(counts: Counts, words: list[str], spelling: bool, workers: Workers) -> Evidence:
    jobs = [
        partial(evidence.context_view, counts.positions),
        partial(evidence.context_view, counts.bag),
        partial(evidence.glossing_view, counts.joins, counts.frequency),
    ]
    if spelling:
        jobs.append(partial(evidence.spelling_view, words))
    views = list(workers.map(call, jobs))
    weights = evidence.VIEW_WEIGHTS[: len(views)]
    parts = workers.map(find_candidates, contexts.tasks(len(words)), views, weights)
    return Evidence.of(counts, Candidates.stack(list(parts)), spell(words) if spelling else None)


def rank(found: Evidence, method: Ranked, workers: Workers) -> Neighbours:
    rows, likeness = found.candidates
    if not method.ranker:
        weights = np.array(evidence.VIEW_WEIGHTS[: len(likeness)], np.float32)
        return best_of(np.einsum("v,vwc->wc", weights / weights.sum(), likeness), NEIGHBOURS, rows)
    numbers = json.loads(RANKERS.read_bytes())["spelling" if method.spelling else "text"]
    ranker = Ranker(*(np.array(numbers[name], np.float32) for name in Ranker._fields))
    parts = workers.map(rerank, contexts.tasks(len(rows)), found, ranker, NEIGHBOURS)
    return Neighbours.stack(list(parts))


def _count_views(
    rows: np.ndarray, tokens: np.ndarray, content: np.ndarray, cues: np.ndarray, stream: np.ndarray
) -> list[csr_array]:
    return [
        count_window(stream, rows, tokens, _WINDOW, positional=True),
        contexts.count_content(rows, content, _WINDOW, stream),
        count_joins(stream, rows, cues, np.array(list(JOINS.values()))),
    ]
