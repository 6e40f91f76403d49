"""The words of a built thesaurus, and how to find one."""

from dataclasses import dataclass
from functools import cached_property

from termloom.corpus.text.lemmas import folded, lemma_phrase


@dataclass
class Words:
    """Columns of one table: the targets, by part of speech and then by falling frequency."""

    texts: list[str]  # in lower case
    keys: list[str]  # as terms of the graph
    lemmas: list[str]
    pos: list[str]
    frequency: list[int]

    def find(self, text: str, language: str) -> int | None:
        """The row of a word or phrase, as written or in any inflection."""
        written = " ".join(folded(text).replace("’", "'").split())
        if written in self._by_text:
            return self._by_text[written]
        # The lemmatiser does not know the plurals of a field's own words.
        lemmas = (lemma_phrase(form, language) for form in (written, written.removesuffix("s")))
        return next((self._by_lemmas[key] for key in lemmas if key in self._by_lemmas), None)

    @cached_property
    def _by_text(self) -> dict[str, int]:
        return _first_rows(self.texts)

    @cached_property
    def _by_lemmas(self) -> dict[str, int]:
        return _first_rows(self.lemmas)


def _first_rows(names: list[str]) -> dict[str, int]:
    return {name: row for row, name in reversed(list(enumerate(names)))}
