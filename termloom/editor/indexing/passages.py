"""Documents as passages of about a title's length, and passages as arrays of stems."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from termloom.editor.labels.spelling import function_words, stem
from termloom.model.text.words import WORD

_LONGEST_TITLE = 300  # characters
_LONGEST_PASSAGE = 60  # words
_SENTENCE_END = re.compile(r"\n\s*\n|(?<=[^\W\d_]{3}[.!?])\s+|(?<=[\d)\"”][.!?])\s+(?=[A-Z])")
_DOTTED_ACRONYM = re.compile(r"\b(?:[A-Z]\.){2,}")
_TOKENS = re.compile(rf"{_DOTTED_ACRONYM.pattern}|{WORD}|[:;,.?!()–—]")


def split_passages(text: str) -> Iterator[str]:
    """A short text whole; a long one by the sentence, and a very long sentence in pieces."""
    short = len(text) < _LONGEST_TITLE and "\n\n" not in text.strip()
    for sentence in [text] if short else _SENTENCE_END.split(text):
        words = sentence.split()
        for start in range(0, len(words), _LONGEST_PASSAGE):
            yield " ".join(words[start : start + _LONGEST_PASSAGE])


class Tokens:
    """The content words of some passages, one passage after another, in parallel arrays."""

    def __init__(self, passages: Sequence[str], language: str) -> None:
        self.passages = [unicodedata.normalize("NFC", text) for text in passages]
        found = [_TOKENS.findall(text) for text in self.passages]
        self.written = list(chain.from_iterable(found))
        numbers = {form: number for number, form in enumerate(dict.fromkeys(self.written))}
        forms = np.array([numbers[form] for form in self.written], np.int32)
        owners = np.repeat(np.arange(len(passages)), [len(tokens) for tokens in found])

        self.words = [form.replace(".", "").lower() for form in numbers]
        self.stems = [stem(word, language) for word in self.words]
        skipped = function_words(language)
        mark = np.array([not form[0].isalnum() for form in numbers], bool)[forms]
        empty = np.array([word in skipped for word in self.words], bool)[forms]
        capitals = np.array([form[:2].isupper() and len(form) > 1 for form in numbers], bool)[forms]
        shouted = np.array([text.isupper() and " " in text for text in passages], bool)[owners]

        # "US" and "IT" are content, unless everything is in capitals.
        kept = ~mark & (~empty | (capitals & ~shouted))
        self.places = np.flatnonzero(kept).tolist()  # in `written`
        self.forms = forms[kept]  # in `words` and `stems`
        self.owners = owners[kept]
        self.capitals = capitals[kept]
        self.clauses = np.cumsum(mark)[kept]
        self.counts = np.bincount(self.owners, minlength=len(passages))
        self.starts = np.cumsum(self.counts) - self.counts
        gaps = np.diff(self.places, prepend=-2, append=-2) != 1
        gaps[self.starts] = True
        self.opens, self.closes = gaps[:-1], gaps[1:]  # a run of content words

    def quote(self, passage: int, tokens: list[int]) -> tuple[str, ...]:
        """These tokens as the passage has them: one stretch if they are close, else one by one."""
        places = sorted({self.places[token] for token in tokens if token >= 0})
        if len(places) < 2 or places[-1] - places[0] > len(places) + 1:
            return tuple(self.written[place] for place in places)
        stretch = self.written[places[0] : places[-1] + 1]
        if (spaced := " ".join(stretch)) in self.passages[passage]:
            return (spaced,)
        found = re.search(r"[\W_]*".join(map(re.escape, stretch)), self.passages[passage])
        return (found[0] if found else spaced,)
