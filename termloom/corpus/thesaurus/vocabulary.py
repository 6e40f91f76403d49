"""The words of a corpus, and which of them are targets."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from loaders.records import term_key
from termloom.corpus.text.languages import Language
from termloom.corpus.text.lemmas import corpus_lemma, folded, pieces
from termloom.corpus.text.reading import Text
from termloom.corpus.thesaurus.settings import Settings
from termloom.model.text.words import lemma
from vectors.distributional.counting import count_framed
from vectors.distributional.phrases import Trie, build_trie, merge_phrases
from vectors.distributional.tokens import BREAK

SENTENCE_BREAK = 0
RARE = 1  # the one word that stands for all those too rare to count

Phrases = dict[tuple[int, ...], str]  # terms' keys, by the words that spell them

_SHORTEST_TARGET = 3
# A word in no dictionary is a noun if this share of its uses is a whole noun phrase ("the X of").
_NOUN_FRAMES = 0.12
# So, with more evidence, is a noun that the dictionary knows better as something else ("deposit").
_SECOND_NOUN_FRAMES = 0.2


@dataclass
class Vocabulary:
    """Words are lemmas and phrases, by falling frequency, after SENTENCE_BREAK and RARE."""

    language: Language
    words: list[str]
    keys: list[str]  # each word's key as a term
    frequency: np.ndarray
    traits: np.ndarray  # as in evidence.Counts
    pos: np.ndarray  # n, v, a, r; empty for a function word, a mark, or an unknown word
    is_content: np.ndarray
    is_known: np.ndarray
    min_count: int
    word_of_form: np.ndarray
    trie: Trie

    def streams(self, text: Text) -> Iterator[np.ndarray]:
        """The text's chunks as word numbers."""
        for chunk in text.chunks():
            yield merge_phrases(self.word_of_form.take(chunk), self.trie)

    def among(self, words: Collection[str]) -> np.ndarray:
        return np.array([word in words for word in self.words])

    def targets(self, pos: str, dictionary_only: bool = False) -> np.ndarray:
        """The words of one part of speech that get neighbours."""
        long = np.array([len(word) >= _SHORTEST_TARGET for word in self.words])
        chosen = (self.pos == pos) & long & (self.frequency >= self.min_count)
        return np.flatnonzero(chosen & self.is_known if dictionary_only else chosen)


def default_min_count(tokens: int) -> int:
    """The paper's "more than ten times", eased for small texts."""
    if tokens >= 2_000_000:
        return 11
    return 5 if tokens >= 100_000 else 2


class _Lemmas(NamedTuple):
    of_word: dict[str, str]  # by folded form
    words: list[str]  # the break, RARE, and then those frequent enough, commonest first
    word_of_form: np.ndarray
    shares: np.ndarray  # of each word's uses: capitalised, in capitals, inflected


class _Census(NamedTuple):
    """Of the words and then the phrases, once the phrases have been merged."""

    phrases: list[str]
    trie: Trie
    frequency: np.ndarray
    framed: np.ndarray  # the share of uses that are a whole noun phrase


def build_vocabulary(
    text: Text,
    language: Language,
    dictionary: Mapping[str, str],
    terms: Collection[str],
    settings: Settings,
) -> Vocabulary:
    """`dictionary` gives each key's parts of speech, commonest first; `terms` are specialities'."""
    min_count = settings.min_count or default_min_count(int(text.counts.sum()))
    lemmas = _lemmatise(text, language, dictionary, set(terms), min_count)
    single_terms, phrases = _term_numbers(terms, lemmas, language.code)
    census = _take_census(text, language, lemmas, phrases, min_count)

    added = (0, len(census.phrases))
    words = lemmas.words + [phrase.lower() for phrase in census.phrases]
    capitalised, in_capitals, inflected = np.pad(lemmas.shares, ((0, 0), added))
    is_phrase = np.arange(len(words)) >= len(lemmas.words)
    keys = [_key(*pair, dictionary) for pair in zip(lemmas.words, in_capitals, strict=False)]
    readings = [dictionary.get(key, "") for key in keys] + ["n"] * len(census.phrases)

    pos = np.array([tags[:1] for tags in readings], "U1")
    pos[single_terms] = "n"
    is_known, is_name = pos != "", (capitalised > 0.5) & (in_capitals <= 0.5)
    pos[~is_known & ~is_name & (census.framed >= _NOUN_FRAMES)] = "n"
    pos[np.array(["n" in tags for tags in readings]) & (census.framed >= _SECOND_NOUN_FRAMES)] = "n"
    is_content = is_phrase | [w[:1].isalpha() and w not in language.stop_words for w in words]
    pos[~is_content] = ""
    return Vocabulary(
        language=language,
        words=words,
        keys=keys + census.phrases,
        frequency=census.frequency,
        traits=np.column_stack([capitalised, in_capitals, inflected, is_phrase]),
        pos=pos,
        is_content=is_content,
        is_known=is_known,
        min_count=min_count,
        word_of_form=lemmas.word_of_form,
        trie=census.trie,
    )


def _lemmatise(
    text: Text, language: Language, dictionary: Mapping[str, str], terms: set[str], min_count: int
) -> _Lemmas:
    """Each distinct word is lemmatised once."""
    lowered = list(map(folded, text.forms))
    seen, known = set(lowered), {key.lower() for key in dictionary}
    of_word = {word: corpus_lemma(word, language.code, known, terms, seen) for word in seen}
    # Function words stay function words: "its" is no plural, and the French "son" no noun.
    for word in language.stop_words & seen:
        if of_word[word] not in language.stop_words:
            of_word[word] = word

    bases = list(map(of_word.__getitem__, lowered))
    numbers: dict[str, int] = defaultdict(count().__next__)
    lemma_of_form = np.fromiter(map(numbers.__getitem__, bases), np.int32, len(bases))
    lemmas, totals = list(numbers), np.bincount(lemma_of_form, text.counts)
    kept = [n for n in np.flatnonzero(totals >= min_count).tolist() if lemmas[n] != BREAK]
    kept.sort(key=lambda number: (-totals[number], lemmas[number]))
    words = [BREAK, "", *(lemmas[number] for number in kept)]
    word_of_lemma = np.full(len(lemmas), RARE, np.int32)
    word_of_lemma[numbers[BREAK]] = SENTENCE_BREAK
    word_of_lemma[kept] = range(RARE + 1, len(words))
    word_of_form = word_of_lemma[lemma_of_form]

    inflected = [form != base for form, base in zip(lowered, bases, strict=True)]
    shares = _shares(text, inflected, word_of_form, len(words))
    return _Lemmas(of_word, words, word_of_form, shares)


def _shares(text: Text, inflected: list[bool], word_of_form: np.ndarray, size: int) -> np.ndarray:
    """Of each word's uses: those that are capitalised, in capitals, and inflected."""
    forms = np.flatnonzero(word_of_form != RARE).tolist()
    written = [text.forms[form] for form in forms]
    flags = [
        [form[0].isupper() for form in written],
        [form.removesuffix("s").isupper() for form in written],
        [inflected[form] for form in forms],
    ]
    owners, counts = word_of_form[forms], text.counts[forms]
    flagged = [np.bincount(owners, counts * flag, size) for flag in flags]
    return (flagged / np.bincount(owners, counts, size).clip(1)).astype(np.float32)


def _take_census(
    text: Text, language: Language, lemmas: _Lemmas, phrases: Phrases, min_count: int
) -> _Census:
    words = lemmas.words
    opens = np.array([word in language.noun_openers for word in words])
    closes = np.array([word in language.stop_words or not word[:1].isalnum() for word in words])
    closes[RARE] = False
    names = sorted(set(phrases.values()))
    numbers = {name: number for number, name in enumerate(names, len(words))}
    trie = build_trie({parts: numbers[name] for parts, name in phrases.items()}, len(words))
    frames = [np.pad(mask, (0, len(names))) for mask in (opens, closes)]
    counts = np.zeros((len(words) + len(names), 2), np.int64)
    for chunk in text.chunks():
        counts += count_framed(merge_phrases(lemmas.word_of_form.take(chunk), trie), *frames)
    frequency, framed = counts.T

    # A phrase too rare to be a word must not swallow the words that it is made of.
    kept = {parts: name for parts, name in phrases.items() if frequency[numbers[name]] >= min_count}
    if kept != phrases:
        return _take_census(text, language, lemmas, kept, min_count=0)
    return _Census(names, trie, frequency, framed / frequency.clip(1))


def _term_numbers(
    terms: Collection[str], lemmas: _Lemmas, language: str
) -> tuple[list[int], Phrases]:
    """The terms that are words of the corpus, and those that are phrases.

    Of several terms with the same lemmas, the shortest names the phrase.
    """
    numbers = {word: number for number, word in enumerate(lemmas.words)}
    single, phrases = [], {}
    for key in sorted(terms, key=lambda key: (-len(key), key)):
        for spelling in (key, key.replace("-", " ")):
            bases = (lemmas.of_word.get(word) or lemma(word, language) for word in pieces(spelling))
            parts = tuple(numbers.get(base, RARE) for base in bases)
            if not parts or RARE in parts:
                continue
            if len(parts) > 1:
                phrases[parts] = key
                continue
            if key.islower():  # an acronym says nothing of the common word that has its letters
                single.append(parts[0])
            break
    return single, phrases


def _key(word: str, in_capitals: float, dictionary: Mapping[str, str]) -> str:
    """A word is an acronym if the text mostly writes it so, or if the dictionary only does."""
    acronym = term_key(word.upper()) if in_capitals or word not in dictionary else word
    if word in dictionary:
        return acronym if in_capitals > 0.5 and acronym in dictionary else word
    return acronym if in_capitals > 0.5 or acronym in dictionary else word
