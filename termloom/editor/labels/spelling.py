"""What texts look like: their letter sequences, stems and initials."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
import Stemmer
from scipy import sparse

from loaders.records import unaccented
from termloom.model.text.grammar import grammar
from termloom.model.text.words import words
from vectors.distributional.grams import gram_digests

_GRAM_COLUMNS = 1 << 18
_BRITISH = re.compile(r"(?<=\w{3})(?:our(?=s?$|al|er|ite|hood|ed|ing)|[iy]s(?=e|ing|ation))")


@lru_cache(maxsize=1 << 16)
def letters(text: str) -> str:
    """A text without its accents, spaces and punctuation."""
    return unaccented("".join(words(text)))


def letter_grams(texts: Sequence[str]) -> sparse.csr_array:
    """Which runs of three to five letters each text holds, hashed into a fixed set of columns."""
    rows, digests = gram_digests([unaccented(" ".join(words(text))) for text in texts])
    columns = (digests >> np.uint64(40)).astype(np.int32) % _GRAM_COLUMNS
    present = np.ones(len(rows), bool), (rows, columns)
    return sparse.csr_array(present, (len(texts), _GRAM_COLUMNS)).astype(np.float32)


def rarity(occurrences: sparse.csr_array) -> np.ndarray:
    """Each column's inverse document frequency, scaled to be about 1 at most for any n rows.

    It is ln((n + 1) / (rows that hold it + ½)) / ln(n + 1).
    """
    counts = np.bincount(occurrences.indices, minlength=occurrences.shape[1])
    return (1 - np.log(counts + 0.5) / np.log(occurrences.shape[0] + 1)).astype(np.float32)


def content_words(text: str, language: str) -> list[str]:
    """A text's words, less its function words unless it has no others."""
    every = words(text)
    skipped = function_words(language)
    return [word for word in every if word not in skipped] or every


def content_stems(text: str, language: str) -> list[str]:
    return [stem(word, language) for word in content_words(text, language)]


@cache
def function_words(language: str) -> frozenset[str]:
    """Negators are not among them: "non-profit" does not name "profit"."""
    return grammar(language).function_words - grammar(language).negators


@lru_cache(maxsize=1 << 18)
def stem(word: str, language: str) -> str:
    """A lower-case word's Snowball stem, without accents.

    >>> stem("organisations", "en") == stem("organization", "en"), stem("labour", "en")
    (True, 'labor')
    """
    if language == "en":
        word = _BRITISH.sub(lambda found: "or" if found[0] == "our" else found[0][0] + "z", word)
    stemmer = _stemmer(language)
    return unaccented(stemmer.stemWord(word) if stemmer else word)


@cache
def _stemmer(language: str) -> Stemmer.Stemmer | None:
    try:
        return Stemmer.Stemmer(language, 0)
    except KeyError:
        return None


def initials(text: str, language: str) -> tuple[str, str]:
    """The acronyms that a phrase would have, without and with its function words.

    >>> initials("particle in cell", "en"), initials("particle", "en")
    (('pc', 'pic'), ('', ''))
    """
    short, full = (
        unaccented("".join(word[0] for word in parts)) if len(parts) > 1 else ""
        for parts in (content_words(text, language), words(text))
    )
    return short, full if full != short else ""


def acronym(key: str) -> str:
    """The letters of a term key that is, or could be, an acronym; else empty."""
    if key != key.lower():
        return letters(key.removesuffix("s"))
    return letters(key) if 2 <= len(key) <= 4 and key.isalpha() else ""
