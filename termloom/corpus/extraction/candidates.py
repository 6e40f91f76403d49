"""The noun phrases of a text, counted with all their inflections."""

import hashlib
from dataclasses import dataclass
from functools import reduce

import numpy as np

from termloom.corpus.text.languages import Language
from termloom.corpus.text.lemmas import corpus_lemma, folded
from termloom.corpus.text.reading import Text
from termloom.model.text.grammar import grammar
from vectors.distributional import word_runs
from vectors.distributional.word_runs import Runs, Shapes, Tally

# What the place of each use may show, in the order of the tally's columns.
CUES = (
    *("whole", "extended left", "extended right", "framed", "capitalised", "in capitals"),
    *("plural", "subject", "named", "glossed", "complement", "before of", "bare"),
)


@dataclass
class Forms:
    """What is known of each distinct token of a text."""

    language: Language
    written: list[str]
    lowered: list[str]
    bases: list[str]  # what the variants of a term share: "banks" is "bank", "banking" is not
    lemmas: list[str]
    pos: np.ndarray  # the commonest, or empty if no dictionary has the word
    shapes: Shapes

    def among(self, words: frozenset[str]) -> np.ndarray:
        pairs = zip(self.lowered, self.lemmas, strict=True)
        return np.array([word in words or lemma in words for word, lemma in pairs])

    def runs(self, stream: np.ndarray) -> Runs:
        return word_runs.find_runs(stream, self.shapes, self.language.most_links)


def describe_forms(text: Text, language: Language, dictionary: dict[str, str]) -> Forms:
    lowered = list(map(folded, text.forms))
    seen, head_last = set(lowered), grammar(language.code).head_last
    seen |= {part for word in seen for part in word.split("-") if part}
    lemma_of = {word: corpus_lemma(word, language.code, dictionary, (), seen) for word in seen}
    # English nouns vary only in number. French adjectives agree in gender too.
    base_of = {word: lemma_of[word] if word[-1] == "s" or not head_last else word for word in seen}
    for word in language.stop_words & seen:
        base_of[word] = word
    bases = [" ".join(base_of.get(part, part) for part in word.split("-")) for word in lowered]

    readings = [dictionary.get(word) or dictionary.get(lemma_of[word], "") for word in lowered]
    lemmas = [lemma_of[word] for word in lowered]
    pos = np.array([tags[:1] for tags in readings], "U1")
    may_be_noun = np.array(["n" in tags or not tags for tags in readings])
    shapes = _shapes(language, lowered, lemmas, bases, pos, may_be_noun)
    return Forms(language, text.forms, lowered, bases, lemmas, pos, shapes)


def _shapes(
    language: Language,
    words: list[str],
    lemmas: list[str],
    bases: list[str],
    pos: np.ndarray,
    may_be_noun: np.ndarray,
) -> Shapes:
    """A term is a noun with modifiers: before it in English, and after it in French."""
    head_last = grammar(language.code).head_last
    content = (pos != "r") & [
        len(word) > 1 and word[0].isalpha() and word not in language.stop_words for word in words
    ]
    participle = np.array([word.endswith(language.participles) for word in words])
    past = participle & [
        word != lemma and not word.endswith("ing")
        for word, lemma in zip(words, lemmas, strict=True)
    ]
    if not head_last:
        past &= pos != "n"  # "marché" and "entrée" are nouns
    noun = content & may_be_noun & ~past
    modifier = content & ((pos != "v") | noun | participle)
    parts = [[_hashed(part) for part in base.split()] for base in bases]
    return Shapes(
        first=modifier if head_last else noun,
        inner=modifier,
        last=noun if head_last else modifier,
        link=np.array([word in language.links for word in words]),
        digests=np.array(list(map(word_runs.digest, parts)), np.uint64),
        lengths=np.array(list(map(len, parts))),
    )


def count_candidates(text: Text, forms: Forms, min_count: int) -> Tally:
    """The columns of the counts are uses, passages, and then CUES."""
    language, shapes = forms.language, forms.shapes
    opener, closer = forms.among(language.noun_openers), ~shapes.inner & (forms.pos != "v")
    be, of = forms.among(language.joins["be"]), forms.among(language.joins["of"])
    naming = forms.among(language.joins["naming"] | language.joins["quote"])
    bracket, article = forms.among(language.joins["bracket"]), forms.among(language.articles)
    capital = np.array([form[0].isupper() for form in forms.written])
    shouted = np.array([form.removesuffix("s").isupper() for form in forms.written])
    plural = np.array(
        [
            word[-1] in "sx" and word[-1] != base[-1:]
            for word, base in zip(forms.lowered, forms.bases, strict=True)
        ]
    )

    def tally(stream: np.ndarray) -> Tally:
        runs = forms.runs(stream)
        # A chunk ends with a sentence break, so the token before its first is one too.
        starts, ends = runs.starts, runs.starts + runs.sizes
        earlier, before, first, last, after = (
            stream.take(places, mode="wrap")
            for places in (starts - 2, starts - 1, starts, ends - 1, ends)
        )
        left, right = shapes.inner[before], shapes.inner[after]
        opening = (before == 0) | (article[before] & (earlier == 0))
        cues = {
            "whole": ~left & ~right,
            "extended left": left,
            "extended right": right,
            "framed": opener[before] & closer[after],
            "capitalised": (capital[first] & (before != 0)) | (capital[last] & (runs.sizes > 1)),
            "in capitals": shouted[last],
            "plural": plural[last] | plural[first],
            "subject": opening & be[after],
            "named": (naming[before] | (naming[earlier] & ~left)) & ~right,
            "glossed": ~left & bracket[after],
            "complement": of[before] & ~right,
            "before of": of[after],
            "bare": ~left & ~article[before],
        }
        return word_runs.tally_runs(stream, runs, (cues[name] for name in CUES))

    total = reduce(word_runs.merge_tallies, map(tally, text.chunks()))
    return total.where(total.uses >= min_count)


def _hashed(word: str) -> int:
    return int.from_bytes(hashlib.blake2b(word.encode(), digest_size=8).digest())
