"""Finding a speciality's own terms in a text, however they are inflected."""

import bisect
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from loaders.records import UNDETERMINED, Term
from termloom.model.arrays import Strings
from termloom.model.columns import Lists
from termloom.model.text.parsing import Parse, merged
from termloom.model.text.phrases import Phrases
from termloom.model.text.words import base_forms, lemma, tokens
from vectors.conceptual.pairwise import dots
from vectors.conceptual.rows import probabilities, row_numbers, row_sizes, row_sums, with_values

_INFLECTED = 0.4  # "security" is less likely to mean Securities than "securities" is
_HEADING = 0.15
_THEMATIC = 8.0
# Between these cosines with its text, a lone word comes to be trusted in its special sense.
_DOUBTED, _TRUSTED = 0.1, 0.5
_LEAST_TRUST = 0.1


def name_of(term: Term, language: str | None) -> tuple[str, str]:
    """A term's words as "tag:words", and its lemmas in `language` likewise, if they differ."""
    key, tag = term
    sequence = key.split() if key.islower() and key.replace(" ", "").isalnum() else tokens(key)
    bases = _bases(sequence, language) if language else sequence
    return f"{tag}:{' '.join(sequence)}", f"{tag}:{' '.join(bases)}" if bases != sequence else ""


def index_names(names: Sequence[str], lemmatised: Sequence[str]) -> tuple[Strings, csr_array]:
    """The terms' names in order, and a matrix of those × terms, from what `name_of` gives."""
    inflecting = [term for term, name in enumerate(lemmatised) if name]
    keys = [*names, *filter(None, lemmatised)]
    numbers = {key: number for number, key in enumerate(dict.fromkeys(sorted(keys)))}
    rows = np.fromiter(map(numbers.__getitem__, keys), np.int32)
    terms = np.r_[: len(names), inflecting].astype(np.int32)
    weights = np.repeat(np.array([1, _INFLECTED], np.float32), [len(names), len(inflecting)])
    return Strings.of(numbers), csr_array((weights, (rows, terms)), (len(numbers), len(names)))


def senses_by_name(
    name_terms: csr_array, term_senses: csr_array, headings: np.ndarray
) -> csr_array:
    """Names × senses. A heading or a deprecated concept gives way to a subject of the same name."""
    senses = name_terms @ term_senses
    is_heading = np.pad(headings, (0, senses.shape[1] - headings.size))[senses.indices]
    return with_values(senses, np.where(is_heading, senses.data * _HEADING, senses.data))


def _bases(sequence: Sequence[str], language: str) -> list[str]:
    return [lemma(token, language) if token.islower() else token for token in sequence]


class Mention(NamedTuple):
    name: int
    share: float  # of the weight of the text's words
    is_phrase: bool


class Finder:
    """Looks for names in texts of one language. Untagged names belong to every language."""

    def __init__(self, keys: Sequence[str], language: str) -> None:
        self.keys, self.language = keys, language
        tags = dict.fromkeys((f"{language}:", f"{UNDETERMINED}:"))
        self._tags = [tag for tag in tags if self._starts(tag)]
        self._row = cache(self._look_up)
        self._word_row = cache(self._look_up_word)
        self._phrases = Phrases(language, self._is_name, self._opens_name)

    def forms_of(self, sequence: list[str]) -> list[int]:
        """The names that are the whole of some tokens: as written first, then as lemmas."""
        spellings = sequence, _bases(sequence, self.language)
        rows = dict.fromkeys(self._row(" ".join(spelling)) for spelling in spellings if spelling)
        return [row for row in rows if row >= 0]

    def mentions(self, parse: Parse, inside: bool = False) -> list[Mention]:
        """The names in a text, longest first. With `inside`, the text itself does not count.

        A negated name is left out: "non-tax revenue" is not about tax.
        """
        sequence = parse.tokens
        total = sum(slot.weight for slot in parse.slots)
        if not self._tags or not total or (inside and len(sequence) == 1):
            return []
        found = []
        for start, end, key in self._phrases.segments(sequence, len(sequence) - inside):
            name = self._row(key) if end > start + 1 else self._word_row(key)
            if name >= 0 and (slot := merged(parse.slots, start, end)).weight and slot.negator < 0:
                found.append(Mention(name, slot.weight / total, end > start + 1))
        return found

    def _starts(self, prefix: str) -> bool:
        row = bisect.bisect_left(self.keys, prefix)
        return row < len(self.keys) and self.keys[row].startswith(prefix)

    def _opens_name(self, prefix: str) -> bool:
        return prefix[-1] == " " and any(self._starts(tag + prefix) for tag in self._tags)

    def _is_name(self, name: str) -> bool:
        return self._row(name) >= 0

    def _look_up(self, name: str) -> int:
        for tag in self._tags:
            row = bisect.bisect_left(self.keys, tag + name)
            if row < len(self.keys) and self.keys[row] == tag + name:
                return row
        return -1

    def _look_up_word(self, token: str) -> int:
        rows = map(self._row, base_forms(token, self.language) if token.islower() else [token])
        return next((row for row in rows if row >= 0), -1)


def mentioned_senses(
    mentions: Lists,
    name_senses: csr_array,
    sense_themes: csr_array,
    text_themes: csr_array,
) -> csr_array:
    """Texts × senses: each `Mention`'s share of its text, split among the senses of its name.

    Senses whose vector in G suits the text's get more. A single word that does not suit its text is
    probably meant in an everyday sense, and counts for little.
    """
    found, texts = mentions.items, mentions.owners
    priors = name_senses[found.name]
    owners = row_numbers(priors)
    fits = dots(sense_themes, priors.indices, text_themes, texts[owners])
    odds = with_values(priors, priors.data**2 * np.exp(_THEMATIC * fits))
    chosen = probabilities(odds)

    trust = np.interp(row_sums(chosen, chosen.data * fits), [_DOUBTED, _TRUSTED], [_LEAST_TRUST, 1])
    trust[found.is_phrase] = 1
    trust[row_sizes(text_themes)[texts] == 0] = 1
    cells = trust * found.share, np.arange(texts.size), mentions.offsets
    by_text = csr_array(cells, (mentions.sizes.size, texts.size))
    return (by_text @ chosen).astype(np.float32)
