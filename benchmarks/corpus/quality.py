"""The default against the paper's recipe and word2vec, on one vocabulary."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors

from benchmarks.corpus import word2vec
from benchmarks.corpus.data import Bench, Reading, is_development, read_general
from benchmarks.measuring import print_markdown
from termloom.corpus.evaluation import BANDS, retrieval_table
from termloom.corpus.thesaurus import ferret, ranked
from termloom.corpus.thesaurus.settings import Ferret, Ranked
from vectors.distributional.metrics import retrieval_scores
from vectors.distributional.neighbours import Neighbours

Result = tuple[str, list[str], Neighbours]


def run(bench: Bench) -> None:
    with read_general(bench) as reading:
        nouns = reading.nouns
        results = [*_peers(bench, nouns.words), *_ours(reading)]
    lists = {name: nouns.lists(words, found).rows for name, words, found in results}
    print(f"{len(nouns.words):,} nouns.\n")

    wordnet, development = nouns.references["WordNet"], is_development(nouns.words)
    # Neither these words nor any of their synonyms was fitted on as a target.
    unseen = np.flatnonzero(~development & (wordnet @ development.astype(int) == 0))
    for reference in ("WordNet", "Moby"):
        against, rows = {reference: nouns.references[reference]}, []
        for name, found in lists.items():
            bands = retrieval_table(found, nouns.frequency, against)
            held_out = retrieval_scores(found, against[reference], unseen)
            rows.append(
                [name, bands[0]["r_precision"], bands[0]["p@1"]]
                + [scores["map"] for scores in (*bands, held_out)]
            )
        print(
            f"Against {reference}: {bands[0]['words']:,} words, {held_out['words']:,} held out.\n"
        )
        print_markdown(["Method", "R-prec.", "P@1", "MAP", *list(BANDS)[1:], "held out"], rows)


def _peers(bench: Bench, nouns: list[str]) -> Iterator[Result]:
    for name, skip_gram in (("CBOW", False), ("skip-gram", True)):
        file = bench.cache / f"word2vec-{name}.kv"
        if not file.exists():
            with tempfile.TemporaryDirectory() as folder:
                sentences = Path(folder, "sentences.txt")
                word2vec.write_sentences(bench.files("en-general"), sentences)
                word2vec.train(word2vec.prepare(sentences, skip_gram), sentences).save(str(file))
        vectors = KeyedVectors.load(str(file))
        words = [word for word in nouns if word in vectors]
        yield f"gensim {name}", words, word2vec.nearest(vectors, words)


def _ours(reading: Reading) -> Iterator[Result]:
    text, vocabulary, workers = reading.text, reading.vocabulary, reading.workers
    targets, paper = reading.targets, Ferret()
    words = reading.words(targets)
    counts = ferret.count(text, vocabulary, targets, paper.window, workers)
    weights = ferret.weigh(counts, paper, workers)
    yield "`--preset ferret`", words, ferret.nearest(weights, paper.measure, workers)

    views = ranked.count(text, vocabulary, targets, workers)
    for spelling, flag in ((False, "--no-spelling"), (True, "")):
        evidence = ranked.gather_evidence(views, words, spelling, workers)
        for ranker, flags in ((False, f"{flag} --no-ranker".strip()), (True, flag)):
            found = ranked.rank(evidence, Ranked(spelling, ranker), workers)
            yield f"`{flags}`" if flags else "default", words, found

    targets = vocabulary.targets("n")
    views = ranked.count(text, vocabulary, targets, workers)
    evidence = ranked.gather_evidence(views, reading.words(targets), True, workers)
    name = f"default, all its {len(targets):,} words (the others count as misses)"
    yield name, reading.words(targets), ranked.rank(evidence, Ranked(), workers)
