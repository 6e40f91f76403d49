"""Tokens and lemmas, in any language."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from loaders.records import term_key
from termloom.model.text.grammar import grammar

# `\w` leaves out the combining marks with which Indic scripts, Thai and Arabic write vowels.
_MARKS = "".join(
    character
    for character in map(chr, range(0x300, 0x1000))
    if unicodedata.category(character).startswith("M")
)
WORD = rf"[^\W_]+(?:[{_MARKS}]+[^\W_]*)*"
_WORDS = re.compile(WORD)
_TOKENS = re.compile(rf"{WORD}|[,;:.!?()\[\]/&–—]")


def words(text: str) -> list[str]:
    """A text's words in lower case. Hyphens and apostrophes part words as spaces do.

    >>> words("L'économie: long-term GDP")
    ['l', 'économie', 'long', 'term', 'gdp']
    """
    return _WORDS.findall(unicodedata.normalize("NFC", text).lower())


def tokens(text: str) -> list[str]:
    """A text's words as term keys (acronyms keep their capitals) and the marks that part clauses.

    >>> tokens("Prices, not GDP")
    ['prices', ',', 'not', 'GDP']
    """
    found = _TOKENS.findall(unicodedata.normalize("NFC", text))
    shouted = len(found) > 1 and text.isupper()
    return [token.lower() if shouted or token[1:].islower() else term_key(token) for token in found]


@cache
def _lemmatiser(language: str) -> Callable[[str], str]:
    from simplemma import Lemmatizer
    from simplemma.strategies import DefaultStrategy
    from simplemma.strategies.dictionaries import TrieDictionaryFactory
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    if language not in SUPPORTED_LANGUAGES:
        return str
    # A trie is built once and then loads at once; the default dictionary is decoded at each start.
    strategy = DefaultStrategy(dictionary_factory=TrieDictionaryFactory())
    lemmatiser = Lemmatizer(cache_max_size=0, lemmatization_strategy=strategy)
    return lambda word: lemmatiser.lemmatize(word, language)


@lru_cache(maxsize=1 << 18)
def lemma(word: str, language: str) -> str:
    """A word's dictionary form in lower case; the word itself in a language with no lemmatiser."""
    return _lemmatiser(language)(word).lower() if word else word


def lemmas(text: str, language: str) -> list[str]:
    return [lemma(word, language) for word in words(text)]


def content_lemmas(text: str, language: str) -> list[str]:
    """The lemmas of a text's words, less function words and numbers."""
    skipped = grammar(language).function_words
    return [
        lemma(word, language) for word in words(text) if word not in skipped and not word.isdigit()
    ]


def base_forms(word: str, language: str) -> Iterator[str]:
    """What a token may be a form of, likeliest first and starting with itself.

    The lemmatiser is loaded only if the caller asks for more than the token as written. Its one
    answer can be the wrong one of two ("leaves"), so the regular endings are tried as well.
    """
    yield word
    lower = word.lower()
    if lower != word:
        yield word.removesuffix("s") if word.endswith("s") else lower
    yield lemma(lower, language)
    for ending, replacement in grammar(language).inflections:
        if lower.endswith(ending) and len(lower) - len(ending) + len(replacement) > 2:
            yield lower.removesuffix(ending) + replacement
