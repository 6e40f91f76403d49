"""Guesses for the words that a translated lexicon lacks.

A translation covers its language unevenly, but most of what it misses shares a stem with one of its
own words ("chanceux", "chance") or with one of the dictionary's ("nihilisme", "nihilism"). Short
words are where look-alikes are false friends, so they are guessed only as loanwords ("motel").
"""

import bisect
import os
from typing import NamedTuple

from loaders.records import unaccented
from termloom.model.general import General

_SHORTEST_WORD = 7
_SHORTEST_LOANWORD = 5
# A translation of this many terms has the common false friends ("chair", "blesser") itself.
_BROAD = 20_000
# The letters that two words must share, and how much of the longer one these must be.
_STEMS = ((5, 0.7), (7, 0.5))
_NEARBY_KEYS = 25


class Cognate(NamedTuple):
    term: int
    share: float  # of the longer word, that the two have in common


def cognates(general: General, word: str, language: str) -> list[Cognate]:
    """The closest word of `language` and of each native language."""
    if language not in general.translated or not word.isalpha():
        return []
    native = [own for own in general.languages if own not in general.translated]
    if len(word) >= _SHORTEST_WORD:
        spellings = {language: word} | dict.fromkeys(native, unaccented(word))
        found = (_closest(general, spelling, own) for own, spelling in spellings.items())
        return [cognate for cognate in found if cognate]
    span = general.span(language)
    if len(word) < _SHORTEST_LOANWORD or span.stop - span.start < _BROAD:
        return []
    rows = (general.key_row(word, own) for own in native)
    return [Cognate(row, 1.0) for row in rows if row >= 0 and _is_common(general, row)]


def _closest(general: General, word: str, language: str) -> Cognate | None:
    start, stop = general.languages[language]
    place = bisect.bisect_left(general.term_keys, word, start, stop)
    matches = []
    for row in range(max(start, place - _NEARBY_KEYS), min(stop, place + _NEARBY_KEYS)):
        key = general.term_keys[row]
        stem = len(os.path.commonprefix([word, key]))  # noqa: RUF071 (these are no paths)
        share = stem / max(len(word), len(key))
        related = any(stem >= letters and share >= least for letters, least in _STEMS)
        if related and _is_common(general, row):
            matches.append(Cognate(row, share))
    return max(matches, key=lambda match: match.share, default=None)


def _is_common(general: General, term: int) -> bool:
    """Whether a term is one word, and no name."""
    key = general.term_keys[term]
    return key.isalpha() and general.term_texts[term] == key
