"""Language tags as files write them, to BCP 47, and the language of texts that have none."""

import re
from collections.abc import Iterable
from functools import lru_cache

from loaders.records import UNDETERMINED

# The two-letter code, then its ISO 639-2 and 639-3 codes and its names.
_LANGUAGES = """
ar ara arb arabic; bg bul bulgarian; ca cat catalan; cs ces cze czech; cy cym wel welsh;
da dan danish dansk; de deu ger german deutsch allemand; el ell gre greek;
en eng english anglais englisch; es spa spanish espanol espagnol; et est estonian;
eu eus baq basque; fa fas per persian; fi fin finnish suomi; fr fra fre french francais franzosisch;
ga gle irish; gl glg galician; he heb hebrew; hi hin hindi; hr hrv croatian;
hu hun hungarian; id ind indonesian;
is isl ice icelandic; it ita italian italiano; ja jpn japanese; ko kor korean; la lat latin;
lt lit lithuanian; lv lav latvian; ms msa zsm malay; mt mlt maltese; nb nob; nl nld dut dutch
nederlands; nn nno; no nor norwegian norsk; pl pol polish polski; pt por portuguese portugues;
ro ron rum romanian; ru rus russian; sk slk slo slovak; sl slv slovenian; sq sqi als albanian;
sr srp serbian; sv swe swedish svenska; sw swa swahili; th tha thai; tr tur turkish;
uk ukr ukrainian; vi vie vietnamese; zh zho chi cmn chinese
"""

STARTER_LANGUAGE = "en"
_GUESSED = ("fr", "es", "it", "de", "pt", "nl")  # each costs the loading of a dictionary
_WORD = re.compile(r"[^\W\d_]{3,}")
_SAMPLE_WORDS = 300
_SURE_SHARE = 0.75
_LEAST_SHARE = 0.15  # AGROVOC is mostly Latin names, and has twice this
_LEAST_LEAD = 3  # in words
_ENOUGH_WORDS = 20

CODES = {name: entry.split()[0] for entry in _LANGUAGES.split(";") for name in entry.split()}


@lru_cache(maxsize=1024)
def language_tag(written: str | None) -> str:
    """A tag in its usual form, with its region and script.

    >>> language_tag("EN_gb"), language_tag("fra"), language_tag("zh-hant"), language_tag(None)
    ('en-GB', 'fr', 'zh-Hant', 'und')
    """
    parts = re.findall("[a-z0-9]+", (written or "").lower())
    if not parts:
        return UNDETERMINED
    language, *subtags = parts
    cased = [{2: part.upper(), 4: part.title()}.get(len(part), part) for part in subtags]
    return "-".join([CODES.get(language, language), *cased])


def guess_language(texts: Iterable[str]) -> str:
    """The language whose dictionary has clearly more of the words than English has, else English.

    It is undetermined if there are many words and no dictionary has even a few of them.

    >>> guess_language(["marché du travail", "chômage", "salaire"]), guess_language(["pain"])
    ('fr', 'en')
    """
    from simplemma import is_known

    words = sorted(set(_WORD.findall(" ".join(texts))))
    words = words[:: 1 + len(words) // _SAMPLE_WORDS]
    known = {}
    for language in (STARTER_LANGUAGE, *_GUESSED):
        known[language] = sum(
            is_known(word.lower() if word.isupper() else word, language, low_memory=True)
            for word in words
        )
        english = known[STARTER_LANGUAGE]
        if known[language] >= _SURE_SHARE * len(words) or len(words) - english < _LEAST_LEAD:
            break
    best = max(known, key=known.__getitem__)
    if known[best] < _LEAST_SHARE * len(words):
        return UNDETERMINED if len(words) >= _ENOUGH_WORDS else STARTER_LANGUAGE
    is_clear = known[best] >= max(1.25 * english, english + _LEAST_LEAD)
    return best if is_clear else STARTER_LANGUAGE
