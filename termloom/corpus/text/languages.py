"""The closed classes of words that corpus statistics rely on, beyond those of text analysis."""

from dataclasses import dataclass

from loaders.records import base_language
from termloom.corpus.text.reading import Text
from termloom.errors import RequestError
from termloom.model.text.grammar import grammar

_COMMON_FORMS = 2000
_LEAST_FUNCTION_WORDS = 0.1  # running text has about 0.4


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


@dataclass(frozen=True)
class Language:
    code: str
    stop_words: frozenset[str]
    articles: frozenset[str]
    noun_openers: frozenset[str]  # what stands just before a noun phrase
    links: frozenset[str]  # the function words that a term can hold
    most_links: int
    participles: tuple[str, ...]  # their endings
    joins: dict[str, frozenset[str]]  # lemmas, by the names of evidence.JOINS


_MARKS = {"comma": _set(","), "bracket": _set("( ["), "quote": _set('" “ ” « »')}

_ENGLISH = Language(
    code="en",
    stop_words=grammar("en").function_words
    | _set(
        """one two three four five six seven eight nine ten more most less least many much few
        several same own only even still yet however although though whereas thus therefore
        himself herself myself ourselves yourself anyone everyone everything nothing none out up
        down again ever else amongst whilst whatever whoever"""
    ),
    articles=_set("the a an"),
    noun_openers=_set(
        "the a an this these those its their his her our your of in for by with from on some each"
    ),
    links=_set("of"),
    most_links=1,
    participles=("ed", "ing"),
    joins=_MARKS
    | {word: _set(word) for word in ("or", "and", "be", "of")}
    | {"naming": _set("call know refer also spell term name")},
)

_FRENCH = Language(
    code="fr",
    stop_words=grammar("fr").function_words
    | _set(
        """me m te t moi toi soi eux ton ta tes ça cela ceci quoi quel quelle quels quelles quelque
        quelques plus moins bien peu trop encore déjà toujours alors donc car puis là ici rien
        aujourd hui jusque jusqu puisque puisqu tandis deux trois quatre cinq non oui"""
    ),
    articles=_set("le la l les un une"),
    noun_openers=_set("le la l les un une du des au aux ce cet cette ces son sa ses mon ma mes"),
    links=_set("de d du des à au aux en l la"),
    most_links=2,
    participles=("é", "ée", "és", "ées"),
    joins=_MARKS
    | {"or": _set("ou"), "and": _set("et"), "be": _set("être"), "of": _set("de d du des")}
    | {"naming": _set("appeler nommer aussi également surnommer dénommer")},
)

LANGUAGES = {"en": _ENGLISH, "fr": _FRENCH}


def language_of(text: Text, asked: str | None) -> Language:
    """The language asked for, or else the one whose function words fill most of the text."""
    if asked:
        if base_language(asked) not in LANGUAGES:
            raise RequestError(f"A corpus must be in English (en) or French (fr), not {asked}.")
        return LANGUAGES[base_language(asked)]
    common = (-text.counts).argsort(kind="stable")[:_COMMON_FORMS]
    forms = [(text.forms[form].lower(), text.counts[form]) for form in common]
    words = sum(count for form, count in forms if form.isalpha())
    uses = {
        code: sum(count for form, count in forms if form in grammar(code).function_words)
        for code in (*LANGUAGES, "de", "es")
    }
    code = max(uses, key=uses.__getitem__)
    if code not in LANGUAGES or uses[code] < _LEAST_FUNCTION_WORDS * words:
        raise RequestError(
            "The text does not read as English or French. If it is one of them, give --language."
        )
    return LANGUAGES[code]
