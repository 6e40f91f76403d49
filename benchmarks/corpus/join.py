"""What the corpus and the conceptual vectors gain from each other, on en-economics and French."""

from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from benchmarks.corpus.data import Bench, glossary_keys, thesaurus_keys
from benchmarks.measuring import print_markdown
from loaders.files.source import read_text
from loaders.records import Term
from termloom.corpus.dictionary import dictionary_synonyms, pair_matrix
from termloom.corpus.join import inferred_vectors, opposite_neighbours
from termloom.corpus.stored import EDGES
from termloom.corpus.thesaurus.pipeline import Built, build_thesaurus
from termloom.corpus.thesaurus.settings import Ferret, Ranked, Settings
from termloom.corpus.workers import connect
from termloom.model.general import General
from vectors.conceptual.operators import dot
from vectors.distributional.metrics import retrieval_scores
from vectors.distributional.neighbours import NOBODY

_SAMPLE = 1000
_STW_OPPOSITES = Path(__file__).parents[1] / "labels" / "stw-opposites.tsv"


def run(bench: Bench) -> None:
    general, gold = bench.general, bench.data / "gold"
    terms = {
        "en": thesaurus_keys(bench.data / "thesauri" / "stw-skos.ttl") | glossary_keys(bench.data)
    }
    with connect() as workers:
        economics, paper, french = (
            build_thesaurus(bench.files(name), general, terms, Settings(method), workers)
            for name, method in (
                ("en-economics", Ranked()),
                ("en-economics", Ferret()),
                ("fr-general", Ranked()),
            )
        )
        french_paper = build_thesaurus(
            bench.files("fr-general"), general, {}, Settings(Ferret()), workers
        )

    built = {"en-economics": (paper, economics), "fr-general": (french_paper, french)}
    rows = [
        [name, *(_map(general, one, one.neighbours.rows) for one in both)]
        for name, both in built.items()
    ]
    print_markdown(["MAP against the wordnet", "`--preset ferret`", "default"], rows)

    rows = [
        [
            "en-economics",
            "AntSynNET nouns (val)",
            *_antonymy(general, economics, _antonyms(gold / "antsynnet-noun-val.tsv")),
        ],
        [
            "en-economics",
            "STW opposites (model-labelled)",
            *_antonymy(general, economics, _antonyms(_STW_OPPOSITES)),
        ],
        [
            "fr-general",
            "JeuxDeMots",
            *_antonymy(general, french, _antonyms(gold / "antonyms-fr.tsv")),
        ],
    ]
    header = ["Corpus", "Antonyms", "In a top 10", "Removed", "Synonyms in a top 10", "Removed"]
    print_markdown(header, rows)
    print_markdown(
        ["Vector of a hidden word", "Mean cosine with its own", "Strongest axis in its top 5"],
        _inferred(general, economics),
    )


def _antonyms(file: Path) -> list[list[str]]:
    """The pairs of a table, but for those whose third column says that they are not antonyms."""
    lines = [line.split("\t") for line in read_text(file).splitlines()[1:]]
    return [line[:2] for line in lines if line[2:3] != ["0"]]


def _synonyms(general: General, built: Built) -> csr_array:
    return dictionary_synonyms(
        general, built.language, built.words.texts, np.array(built.words.pos)
    )


def _map(general: General, built: Built, rows: np.ndarray) -> float:
    return retrieval_scores(rows, _synonyms(general, built), np.arange(len(rows)))["map"]


def _antonymy(general: General, built: Built, antonyms: list[list[str]]) -> list[object]:
    """How many listed antonyms and synonyms are among the ten best, and the share removed."""
    words, rows = built.words, built.neighbours.rows[:, :EDGES]
    found = [[words.find(word, built.language) for word in pair] for pair in antonyms]
    opposed = pair_matrix(*np.array([pair for pair in found if None not in pair]).T, len(rows))
    cells: list[object] = []
    for reference in (opposed + opposed.T, _synonyms(general, built)):
        listed = reference[np.arange(len(rows))[:, None], rows].toarray() & (rows != NOBODY)
        removed = opposite_neighbours(
            general, words.keys, 0, np.where(listed, rows, NOBODY), built.language
        )
        cells += [listed.sum(), f"{removed.sum() / listed.sum():.1%}"]
    return cells


def _inferred(general: General, built: Built) -> list[list[object]]:
    """Words that the lexicon does define, treated as if it did not."""
    index, keys = general.index(built.language), built.words.keys
    known = [row for row, key in enumerate(keys) if key in index]
    sample = np.random.default_rng(0).choice(known, _SAMPLE, replace=False)
    terms = [Term(keys[row], built.language) for row in sample]
    own = general.term_vectors[[index[term.key] for term in terms]]
    table = []
    for name, rows, count in (
        ("another word's neighbours", np.roll(sample, 1), EDGES),
        ("its best neighbour", sample, 1),
        ("its ten best neighbours", sample, EDGES),
    ):
        lists = zip(terms, *(part[rows, :count] for part in built.neighbours), strict=True)
        neighbours = {
            term: [(keys[row], score) for row, score in zip(*found, strict=True) if row != NOBODY]
            for term, *found in lists
        }
        vectors = inferred_vectors(general, terms, neighbours)
        strongest = vectors.toarray().argmax(axis=1)[:, None]
        agrees = (np.argsort(-own.toarray(), axis=1)[:, :5] == strongest).any(axis=1)
        table.append([f"from {name}", float(dot(vectors, own).mean()), float(agrees.mean())])
    return table
