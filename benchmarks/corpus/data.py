"""What the corpus benchmarks share."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from benchmarks.lexicon import starter_general
from loaders.labels import search_forms
from loaders.lexicon.glossary import read_glossary
from loaders.records import base_language, term_key
from loaders.texts.corpus import corpus_files, read_word_lists
from loaders.thesaurus import read_thesaurus
from termloom.corpus.dictionary import dictionary_synonyms, listed_words, parts_of_speech
from termloom.corpus.evaluation import references
from termloom.corpus.extraction.candidates import Forms
from termloom.corpus.text.languages import LANGUAGES
from termloom.corpus.text.lemmas import pieces
from termloom.corpus.text.reading import Text, read_corpus
from termloom.corpus.thesaurus.settings import Settings
from termloom.corpus.thesaurus.vocabulary import Vocabulary, build_vocabulary
from termloom.corpus.workers import Workers, connect
from termloom.model.general import General
from termloom.model.text.words import lemma
from vectors.distributional.neighbours import NOBODY, Neighbours
from vectors.distributional.word_runs import Tally


@dataclass
class Bench:
    data: Path
    model: Path | None
    cache: Path
    epochs: int

    @cached_property
    def general(self) -> General:
        return starter_general(self.data, self.model)

    def files(self, corpus: str) -> list[Path]:
        return corpus_files([self.data / "corpus" / corpus])


@dataclass
class Nouns:
    """The words on which every method is scored, and what is scored against.

    Each is a lemma as the lemmatiser gives it, is mostly a noun in WordNet, has at least three
    letters, and is met at least eleven times.
    """

    words: list[str]
    frequency: np.ndarray
    references: dict[str, csr_array]

    @classmethod
    def of(cls, bench: Bench, text: Text) -> "Nouns":
        general, totals = bench.general, Counter[str]()
        for form, count in zip(text.forms, text.counts.tolist(), strict=True):
            totals[lemma(form.lower(), "en")] += count
        index = general.index("en")
        in_wordnet = general.term_senses @ (~general.sense_is_kernel).astype(np.float32) > 0

        def is_noun(word: str) -> bool:
            rows = [index[key] for key in (word, word.upper()) if key in index]
            return [general.term_pos[row] for row in rows if in_wordnet[row]][:1] == ["n"]

        frequent = (word for word, count in totals.items() if count > 10 and len(word) > 2)
        words = sorted(filter(is_noun, frequent))
        wordnet = dictionary_synonyms(general, "en", words, np.full(len(words), "n"))
        moby = listed_words(read_word_lists(bench.data / "gold" / "moby-thesaurus.txt.xz"), words)
        return cls(words, np.array([totals[word] for word in words]), references(wordnet, moby))

    def rows(self, words: Sequence[str]) -> np.ndarray:
        rows = {word: row for row, word in enumerate(self.words)}
        return np.array([rows.get(word, NOBODY) for word in words], np.int32)

    def lists(self, words: Sequence[str], found: Neighbours) -> Neighbours:
        """A method's lists by our rows. A word that it lacks has none; any other is a miss."""
        rows = self.rows(words)
        ours, shape = rows != NOBODY, (len(self.words), found.rows.shape[1])
        lists = Neighbours(np.full(shape, NOBODY, np.int32), np.zeros(shape, np.float32))
        lists.rows[rows[ours]] = np.append(rows, NOBODY)[found.rows[ours]]
        lists.scores[rows[ours]] = found.scores[ours]
        return lists


@dataclass
class Reading:
    """en-general, tokenised. `targets` are those of its words that are among `nouns`."""

    text: Text
    vocabulary: Vocabulary
    nouns: Nouns
    targets: np.ndarray
    workers: Workers

    def words(self, targets: np.ndarray) -> list[str]:
        return [self.vocabulary.words[word] for word in targets]


@contextmanager
def read_general(bench: Bench) -> Iterator[Reading]:
    with connect() as workers, read_corpus(bench.files("en-general"), workers) as text:
        dictionary = parts_of_speech(bench.general, "en")
        vocabulary = build_vocabulary(text, LANGUAGES["en"], dictionary, (), Settings())
        nouns = Nouns.of(bench, text)
        targets = np.flatnonzero(nouns.rows(vocabulary.words) != NOBODY)
        yield Reading(text, vocabulary, nouns, targets, workers)


def is_development(words: Sequence[str]) -> np.ndarray:
    """The quarter of all words on which the ranker and the constants were fitted."""
    return np.array([zlib.crc32(word.encode()) % 4 == 0 for word in words])


def thesaurus_keys(file: Path) -> set[str]:
    """The keys under which people would look up a thesaurus's English labels."""
    return {
        term_key(form.text)
        for concept in read_thesaurus(file).concepts
        for label in concept.labels
        if base_language(label.language) == "en" and not concept.heading
        for form in search_forms(label.text, concept.notation)
    }


def glossary_keys(data: Path) -> set[str]:
    glossary = read_glossary(data / "glossaries" / "openstax-economics.csv", None, "en")
    texts = (word.text for sense in glossary.senses for word in sense.words)
    return {term_key(form.text) for text in texts for form in search_forms(text)}


def singular(term: str) -> str:
    """A term as references are matched: in lower case, without hyphens or plurals."""
    words = pieces(term.replace("-", " "))
    return " ".join(lemma(word, "en") if word[-1] == "s" else word for word in words)


def candidate_names(forms: Forms, tally: Tally) -> list[str]:
    rows = tally.forms.tolist()
    return [singular(" ".join(forms.lowered[form] for form in row if form >= 0)) for row in rows]
