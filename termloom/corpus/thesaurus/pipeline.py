"""From files to a thesaurus in memory. Nothing here touches the graph."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import block_diag, csr_array

from termloom.corpus.dictionary import parts_of_speech
from termloom.corpus.text.languages import language_of
from termloom.corpus.text.lemmas import lemma_phrase
from termloom.corpus.text.reading import Text, read_corpus
from termloom.corpus.thesaurus import ferret, ranked
from termloom.corpus.thesaurus.settings import Ferret, Ranked, Settings
from termloom.corpus.thesaurus.vocabulary import Vocabulary, build_vocabulary
from termloom.corpus.thesaurus.words import Words
from termloom.corpus.workers import Workers
from termloom.errors import RequestError
from termloom.model.general import General
from termloom.progress import log, stage
from vectors.distributional.neighbours import NOBODY, Neighbours


@dataclass
class Built:
    language: str
    size: int  # of the text, in words
    min_count: int
    words: Words
    neighbours: Neighbours
    weights: csr_array | None  # the paper's method compares these, and so does its synonymy test


def build_thesaurus(
    files: Iterable[Path],
    general: General,
    terms: Mapping[str, Collection[str]],
    settings: Settings,
    workers: Workers,
    folder: Path | None = None,
) -> Built:
    """`terms` holds the specialities' keys by language. The text is spilled into `folder`."""
    log.info("Reading the text ...")
    with read_corpus(files, workers, folder) as text:
        language = language_of(text, settings.language)
        with stage(f"Lemmatising {text.words:,} words ({language.code})"):
            dictionary = parts_of_speech(general, language.code)
            own_terms = terms.get(language.code, ())
            vocabulary = build_vocabulary(text, language, dictionary, own_terms, settings)
        groups = [
            targets
            for pos in settings.parts_of_speech
            if len(targets := vocabulary.targets(pos, settings.dictionary_only)) > 1
        ]
        if not groups:
            raise RequestError(
                f"Fewer than two of the words asked for occur {vocabulary.min_count} times in the "
                "text. Give more text or a lower --min-count."
            )
        parts, weights = zip(
            *(_compare(text, vocabulary, group, settings.method, workers) for group in groups),
            strict=True,
        )

    starts = np.cumsum([0, *map(len, groups)], dtype=np.int32)
    lists = [
        part._replace(rows=np.where(part.rows == NOBODY, NOBODY, part.rows + start))
        for part, start in zip(parts, starts, strict=False)
    ]
    return Built(
        language.code,
        text.words,
        vocabulary.min_count,
        _describe(vocabulary, np.concatenate(groups)),
        Neighbours.stack(lists),
        # Each part of speech keeps columns of its own, as it has marginals of its own.
        block_diag(weights, format="csr") if isinstance(settings.method, Ferret) else None,
    )


def _compare(
    text: Text,
    vocabulary: Vocabulary,
    targets: np.ndarray,
    method: Ranked | Ferret,
    workers: Workers,
) -> tuple[Neighbours, csr_array | None]:
    counting, searching = f"Counting the contexts of {len(targets):,} words", "Finding neighbours"
    if isinstance(method, Ferret):
        with stage(counting):
            counts = ferret.count(text, vocabulary, targets, method.window, workers)
        with stage(searching):
            weights = ferret.weigh(counts, method, workers)
            return ferret.nearest(weights, method.measure, workers), weights
    with stage(counting):
        views = ranked.count(text, vocabulary, targets, workers)
    with stage(searching):
        words = [vocabulary.words[word] for word in targets]
        evidence = ranked.gather_evidence(views, words, method.spelling, workers)
        return ranked.rank(evidence, method, workers), None


def _describe(vocabulary: Vocabulary, targets: np.ndarray) -> Words:
    texts = [vocabulary.words[word] for word in targets]
    return Words(
        texts,
        [vocabulary.keys[word] for word in targets],
        [lemma_phrase(text, vocabulary.language.code) for text in texts],
        vocabulary.pos[targets].tolist(),
        vocabulary.frequency[targets].tolist(),
    )
