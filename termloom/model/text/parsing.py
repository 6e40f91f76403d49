"""From a text to weighted words of the general lexicon."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from loaders.records import base_language, term_key
from termloom.model.general.model import General
from termloom.model.text.grammar import grammar
from termloom.model.text.morphology import morphemes
from termloom.model.text.phrases import Phrases
from termloom.model.text.syntax import SYNTACTIC, Role, Slot, Weights, weigh
from termloom.model.text.words import base_forms, tokens

# Rarity counts between these bounds: beyond them it says more of the dictionary than of the word.
_LEAST_IDF, _GREATEST_IDF = 3.0, 8.0
_GUESSED = 0.7  # the weight of a word that is known only by its parts


class Word(NamedTuple):
    """A token or phrase as the lexicon knows it, with its role, which hints at a part of speech."""

    written: int  # the term that it is as written, or -1
    base: int  # the term that it inflects, or -1; "banks" and "savings" have both
    role: Role = ""
    plural: bool = False  # or any other inflection that leaves a noun a noun
    lower_case: bool = False  # and so no proper name


class Part(NamedTuple):
    word: Word
    weight: float
    negated: bool = False
    whole: bool = False  # the lexicon has the entire text


class Parse(NamedTuple):
    tokens: list[str]
    slots: list[Slot]
    parts: list[Part]


class Parser:
    """Parses texts of one language, remembering each word that it has looked up."""

    def __init__(self, general: General, language: str, weights: Weights = SYNTACTIC) -> None:
        language = base_language(language)
        self.general, self.language, self.weights = general, language, weights
        self.rules = grammar(language)
        self.has_lexicon = language in general.languages
        self._row = cache(lambda key: general.key_row(key, language))
        self._phrases = Phrases(
            language, self._is_phrase, partial(general.has_prefix, language=language)
        )
        self._forms = cache(self._look_up)
        self._morphemes = cache(lambda word: morphemes(word, language, self._is_common_word))
        self._rarity = cache(self._measure_rarity)

    def parse(self, text: str, nominal: bool = False) -> Parse:
        """With `nominal` the text is a label, and so a noun phrase whatever its words could be."""
        sequence = tokens(text)
        verbs = self._is_verb if self.has_lexicon and not nominal and len(sequence) > 1 else None
        slots = weigh(sequence, self.rules, verbs, self.weights)
        if not self.has_lexicon:
            return Parse(sequence, slots, [])
        entire = term_key(text).replace("’", "'") if len(sequence) != 1 else sequence[0]
        if self._is_uninflected_entry(entire):
            # The commonest look-up, answered without loading the lemmatiser.
            word = Word(self._row(entire), -1, "head" if nominal else "", False, entire in text)
            return Parse(sequence, slots, [Part(word, 1.0, whole=True)])
        if len(sequence) == 1 or self._row(entire) >= 0:
            parts = self._parts(entire, Slot(1.0, "head" if nominal else ""), text, True)
            return Parse(sequence, slots, parts)

        parts = []
        for start, end, key in self._phrases.segments(sequence):
            if (slot := merged(slots, start, end)).weight:
                parts += self._parts(key, slot, text, end - start == len(sequence))
        return Parse(sequence, slots, parts)

    def _parts(self, key: str, slot: Slot, text: str, whole: bool) -> list[Part]:
        negated = slot.negator >= 0
        written, base, plural = self._forms(key)
        if written >= 0 or base >= 0:
            weight = slot.weight * self._rarity(written, base)
            word = Word(written, base, slot.role, plural, lower_case=key in text)
            return [Part(word, weight, negated, whole)]
        return [
            Part(Word(self._row(stem), -1), slot.weight * share * _GUESSED, negated != denied)
            for stem, share, denied in self._morphemes(key)
        ]

    def _look_up(self, key: str) -> tuple[int, int, bool]:
        written = self._row(key)
        if not key.islower():
            # Short capitals are an acronym (CAP is no cap); longer ones may be a house style.
            singular = self._row(key.removesuffix("s"))
            if singular >= 0 or len(key.removesuffix("s")) < 4:
                return max(written, singular), -1, False
        for form in base_forms(key, self.language):
            if form != key and (base := self._row(form)) >= 0:
                return written, base, not key.lower().endswith(self.rules.verbal_endings)
        return written, -1, False

    def _measure_rarity(self, *terms: int) -> float:
        idf = min(float(self.general.term_idf[term]) for term in terms if term >= 0)
        return min(max(idf, _LEAST_IDF), _GREATEST_IDF) / _GREATEST_IDF

    def _is_uninflected_entry(self, key: str) -> bool:
        row = self._row(key)
        if row < 0 or not key.islower() or key.endswith(self.rules.inflected_endings):
            return False
        return not self.general.sense_is_kernel[self.general.senses_of(row)].all()

    def _is_phrase(self, key: str) -> bool:
        """Idioms such as "in order" and "on the market" are mostly met by chance in a text."""
        if self._row(key) < 0:
            return False
        members = tokens(key)
        edges = {members[0], members[-1]} - self.rules.bound_negators
        return edges.isdisjoint(self.rules.function_words)

    def _is_common_word(self, key: str) -> bool:
        row = self._row(key)
        known = row >= 0 and key not in self.rules.function_words
        return known and self.general.term_texts[row].islower()

    def _is_verb(self, token: str) -> bool:
        written, base, plural = self._forms(token)
        row = base if written < 0 or plural else written
        return row >= 0 and self.general.term_pos[row] == "v"


def merged(slots: Sequence[Slot], start: int, end: int) -> Slot:
    """The slot of a phrase. A negator inside it is part of its name, and denies nothing."""
    if end == start + 1:
        return slots[start]
    members = slots[start:end]
    role = max(members, key=lambda slot: slot.weight).role
    return Slot(sum(slot.weight for slot in members), role, slots[start].negator)
