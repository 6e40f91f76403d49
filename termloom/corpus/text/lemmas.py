"""The lemmas under which a corpus counts words and terms."""

import re
import unicodedata
from collections.abc import Collection, Container

from termloom.model.text.words import base_forms, lemma

_TYPOGRAPHY = str.maketrans(
    {"\u2010": "-", "\u2011": "-", "\u00ad": ""}
    | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄ"}
)
_GAPS = re.compile(r"[\s'’ʼ]+")


def folded(form: str) -> str:
    """A token in lower case, with composed accents, plain hyphens and no ligatures.

    >>> folded("Reﬁ\u00adnance")
    'refinance'
    """
    if not form.isascii():
        form = unicodedata.normalize("NFC", form).translate(_TYPOGRAPHY) or form
    return form.lower()


def pieces(term: str) -> list[str]:
    """A term's words, parted as the tokeniser parts them.

    >>> pieces("Taux d’intérêt")
    ['taux', 'd', 'intérêt']
    """
    return [piece for piece in _GAPS.split(folded(term)) if piece]


def lemma_phrase(term: str, language: str) -> str:
    """What all the inflections of a term have in common."""
    return " ".join(lemma(piece, language) for piece in pieces(term.replace("-", " ")))


def corpus_lemma(
    word: str, language: str, known: Container[str], terms: Container[str], seen: Collection[str]
) -> str:
    """The lemmatiser's answer, mended where a dictionary, a thesaurus or the text knows better."""
    if not word[0].isalpha():
        return word
    base = lemma(word, language)
    if base == word:
        # The lemmatiser does not know a field's own words, but the text shows their singular.
        new_plural = word[-1] == "s" and len(word) > 3 and word[-2] != "s" and word not in known
        return lemma(word[:-1], language) if new_plural and word[:-1] in seen else word
    if word in terms and word[-1] not in "sx":
        return word  # "banking" is a term of its own, where "banks" is "bank"
    if base in known:
        return base
    # Its rules can make a word up: "midwive", "playe".
    fallback = base if base in seen else word
    return next((form for form in base_forms(word, language) if form in known), fallback)
