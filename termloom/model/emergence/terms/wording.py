"""What a term says once its spelling, number and word order are set aside."""

import html
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from loaders.records import unaccented
from termloom.model.general import General
from termloom.model.text.grammar import grammar
from termloom.model.text.words import base_forms, lemma, tokens

# Content words with the head last: "rate of interest" and "interest rates" are (interest, rate).
Wording = tuple[str, ...]

NEGATION = "non"

# Prepositions that only attach a complement. The others ("before", "against") carry meaning.
_LINKERS = {
    "en": {"of", "for", "in", "on"},
    "fr": {"de", "d", "du", "des", "à", "au", "aux", "en"},
    "es": {"de", "del"},
}
_NEGATORS = {"not", "nicht"}
_ARTICLES = {"the", "la", "le", "les", "l", "el", "los", "las"}
# Signs that tell terms apart, as in C++, B- and Na+.
_SIGNS = re.compile(r"[+#*%<>=±−′°$€£]|(?<=\w)-(?!\S)|(?<!\S)-(?=\d)")
_MARKS = frozenset(",;:.!?()[]–—")


class Contrast(NamedTuple):
    """The words that only the first wording has, that only the second has, and that both have."""

    left: Wording
    right: Wording
    shared: Wording
    reordered: bool  # the shared words play other parts, as in "tax law" and "law tax"

    @property
    def added(self) -> Wording:
        """The words that one wording adds, if it has all the other's."""
        return () if self.left and self.right else self.left or self.right


def contrast(a: Wording, b: Wording) -> Contrast:
    left = tuple(word for word in a if word not in b)
    right = tuple(word for word in b if word not in a)
    shared = tuple(word for word in a if word in b)
    return Contrast(left, right, shared, shared != tuple(word for word in b if word in a))


def frames(wording: Wording) -> Iterator[tuple[Wording, Wording, Wording]]:
    """Each run of one or two words, and the whole, between what precedes and what follows it."""
    size = len(wording)
    for start in range(size):
        for end in range(start + 1, min(start + 2, size) + 1):
            yield wording[:start], wording[start:end], wording[end:]
    if size > 2:
        yield (), wording, ()


def letters(wording: Wording) -> str:
    """A wording without spaces or accents: what "health care" and "healthcare" share."""
    return unaccented("".join(wording))


class Speller:
    """Reduces the terms of one language to their wordings, and finds those in the lexicon."""

    def __init__(self, general: General, language: str) -> None:
        self.general = general
        self.language = language
        self.grammar = grammar(language)
        self.has_lexicon = language in general.languages
        self._linkers = _LINKERS.get(language, set())
        self.wording, self.row, self._spell = (
            cache(self._wording),
            cache(self._row),
            cache(self._plain),
        )

    def term(self, key: str) -> int:
        """The general term that has exactly this key, or -1."""
        return self.general.key_row(key, self.language) if self.has_lexicon else -1

    def _wording(self, text: str) -> Wording:
        found = [
            token
            for token in tokens(html.unescape(text).replace("&", " and "))
            if token not in _MARKS
        ]
        groups: list[list[str]] = [[]]
        for place, token in enumerate(found):
            inner = 0 < place < len(found) - 1
            if inner and token in self._linkers and f"{token}-" not in text:
                groups.append([])
            elif not self._is_filler(token, place < len(found) - 1 and not groups[-1], text):
                groups[-1] += self._spell(token)
        if self.grammar.head_last is False:
            groups = [group[::-1] for group in groups]
        return (*_SIGNS.findall(text), *(word for group in reversed(groups) for word in group))

    def _row(self, wording: Wording) -> int:
        """The general term that a wording spells, or -1."""
        words = wording[::-1] if self.grammar.head_last is False else wording
        for joint in (" ", "-", "") if len(words) > 1 else ("",):
            if (term := self.term(joint.join(words))) >= 0:
                return term
        return -1

    def head_row(self, wording: Wording) -> int:
        """The general term that a wording spells or, failing that, that its head does."""
        row = self.row(wording)
        return row if row >= 0 else self.row(wording[-1:])

    def text(self, wording: Wording) -> str:
        """A wording in the order of its language."""
        return " ".join(wording[::-1] if self.grammar.head_last is False else wording)

    def written(self, part: Wording, text: str) -> str:
        """Part of a wording, in the words of the text that it came from."""
        found = tokens(text)
        places = [i for i, token in enumerate(found) if set(self._spell(token)) & set(part)]
        return " ".join(found[places[0] : places[-1] + 1]) if places else self.text(part)

    def _is_filler(self, token: str, opens_phrase: bool, text: str) -> bool:
        if token == "s":
            return "'s" in text or "’s" in text
        return opens_phrase and token in _ARTICLES

    def _plain(self, token: str) -> Wording:
        if token in _NEGATORS:
            return (NEGATION,)
        if not self.has_lexicon:
            return (token,)
        rest = token.removeprefix(NEGATION)
        if rest != token and len(rest) > 3 and self.term(self._singular(rest)) >= 0:
            return (NEGATION, *self._spell(rest))
        return (self._standard(self._singular(token)),)

    def _singular(self, word: str) -> str:
        """A word's dictionary form, unless it has a meaning of its own, as "developing" has."""
        if len(word) < 4 or word.isupper():
            return word
        row = self.term(word)
        plural = word.endswith(("s", "x", "men")) and not word.endswith(("ss", "ics", "is", "us"))
        if row >= 0 and not plural:
            return word
        if word.endswith(("ing", "ed")):
            return word
        forms = base_forms(word, self.language) if row < 0 else [lemma(word, self.language)]
        return next((form for form in forms if self.term(form) >= 0), word)

    def _standard(self, word: str) -> str:
        """One spelling for "labour" and "labor": look-alikes whose main sense is the same."""
        general = self.general
        row = self.term(word)
        if row < 0 and "is" in word[3:]:
            respelt = re.sub(r"is(?=(?:ation|ed?|er|ing)s?$)", "iz", word)
            return respelt if respelt == word else self._standard(self._singular(respelt))
        senses = general.senses_of(row).tolist() if row >= 0 and len(word) > 3 else []
        if not senses or general.sense_is_kernel[senses[0]]:
            return word
        alike = [
            key
            for other in general.words_of(senses[0], self.language).tolist()
            if (key := general.term_keys[other])[0] == word[0]
            and key.isalpha()
            and OSA.distance(key, word) <= 1 + (min(len(key), len(word)) > 6)
            and general.senses_of(other)[0] == senses[0]
        ]
        return min(alike, key=lambda key: (len(key), "iz" not in key, key), default=word)
