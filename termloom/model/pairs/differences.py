"""Where two phrases differ, if they share the rest."""

from collections.abc import Sequence

from termloom.model.text.grammar import grammar
from termloom.model.text.words import words


def differences(
    a_texts: Sequence[str], b_texts: Sequence[str], language: str
) -> tuple[list[int], list[str], list[str]]:
    """The pairs of phrases that start or end alike, and what is left of each side without that.

    >>> differences(["rise", "urban population"], ["fall", "rural populations"], "en")
    ([1], ['urban'], ['rural'])
    """
    pairs, a_parts, b_parts = [], [], []
    for pair, (a, b) in enumerate(zip(a_texts, b_texts, strict=True)):
        if not a.isalpha() and not b.isalpha():
            first, second = words(a), words(b)
            shared = _strip_shared(first, second, language)
            if not grammar(language).function_words.issuperset(shared):
                pairs.append(pair)
                a_parts.append(" ".join(first))
                b_parts.append(" ".join(second))
    return pairs, a_parts, b_parts


def _strip_shared(first: list[str], second: list[str], language: str) -> list[str]:
    """Take off both lists the words that they start and end with in common, and give those."""
    shared = []
    for end in (0, -1):
        while min(len(first), len(second)) > 1 and _same_word(first[end], second[end], language):
            shared.append(first.pop(end))
            second.pop(end)
    return shared


def _same_word(a: str, b: str, language: str) -> bool:
    return a == b or (a[:3] == b[:3] and not _stems(a, language).isdisjoint(_stems(b, language)))


def _stems(word: str, language: str) -> set[str]:
    """A word with and without each regular ending. Loading the lemmatiser would take longer."""
    endings = grammar(language).inflections
    return {word, *(word.removesuffix(end) + stem for end, stem in endings if word.endswith(end))}
