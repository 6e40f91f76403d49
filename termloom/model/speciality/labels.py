"""What one sense's labels give: the terms that name it, and the texts that say what it means."""

from collections.abc import Container, Iterator
from functools import cache
from typing import NamedTuple

from loaders.labels import search_forms
from loaders.records import UNDETERMINED, Label, Term, base_language, clean_text, term_key
from termloom.model.speciality.names import name_of
from termloom.model.text.words import tokens

# How surely a label says what its concept is. Many alternative labels name something narrower.
_WEIGHTS = {"preferred": 1.0, "alternative": 0.5, "hidden": 0.3, "retired": 0.3}

_base_language = cache(base_language)


def read_in(tag: str, default: str) -> str:
    """The language in which text with this tag is read."""
    language = _base_language(tag)
    return default if language == UNDETERMINED else language


class Passage(NamedTuple):
    """Text about a sense: a label, a definition, or a qualifier that only hints at its field."""

    language: str
    text: str
    weight: float


class Naming(NamedTuple):
    """A term that names a sense."""

    key: str
    language: str
    text: str
    weight: float
    label: int  # its place among the sense's `labels`, or -1 if its language cannot be read
    name: str  # by which a text mentions it
    lemmatised_name: str  # if that is another


class Labelling(NamedTuple):
    namings: list[Naming]
    labels: list[Passage]  # each is read once, whichever terms it gives
    acronyms: list[bool]  # which of the labels are
    hints: list[Passage]


class _Form(NamedTuple):
    """Of two that give one term, the greater counts."""

    weight: float
    leading: bool  # the best form of a label as written; its other forms add no meaning
    text: str
    wording: str  # the form in which it is read
    qualifier: str = ""


class Labeller(NamedTuple):
    language: str  # of untagged text
    readable: Container[str]
    capitals: bool

    def read_in(self, tag: str) -> str:
        return read_in(tag, self.language)

    def labelling(self, labels: list[Label], notation: str = "") -> Labelling:
        forms: dict[Term, _Form] = {}
        hints = set()
        for label in labels:
            for form in self._forms(label, notation):
                term = Term(term_key(form.text), _base_language(label.language))
                forms[term] = max(form, forms.get(term, form))
                if form.qualifier:
                    hints.add(Passage(self.read_in(label.language), form.qualifier, form.weight))

        weights: dict[tuple[str, str], float] = {}
        for term, form in forms.items():
            if (language := self.read_in(term.language)) in self.readable:
                read = language, form.wording
                weights[read] = max(form.weight * form.leading, weights.get(read, 0))
        places = {read: place for place, read in enumerate(sorted(weights))}

        namings = []
        for term, form in sorted(forms.items()):
            language = self.read_in(term.language)
            place = places.get((language, form.wording), -1)
            names = name_of(term, language if place >= 0 else None)
            namings.append(Naming(*term, form.text, form.weight, place, *names))
        passages = [Passage(*read, weights[read]) for read in places]
        acronyms = [_is_acronym(passage.text) for passage in passages]
        return Labelling(namings, passages, acronyms, sorted(hints))

    def _forms(self, label: Label, notation: str) -> Iterator[_Form]:
        written, weight = clean_text(label.text), _WEIGHTS[label.kind]
        if not written:
            return
        forms = search_forms(written, notation, self.capitals)
        best = forms[0].text
        if all(form.text != written for form in forms):
            yield _Form(weight, False, written, best)
        for text, qualifier in forms:
            # An inverted heading is read in its natural order.
            yield _Form(weight, text == best, text, best if "," in text else text, qualifier)


def _is_acronym(text: str) -> bool:
    if text[1:].islower() and text[1:2].isalpha():
        return False
    found = tokens(text)
    return len(found) == 1 and found[0][:2].isupper()
