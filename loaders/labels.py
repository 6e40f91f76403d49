"""From a label as an editor wrote it to the forms that people type."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from loaders.records import Concept, clean_text, unaccented


class Form(NamedTuple):
    text: str
    qualifier: str = ""  # the context that tells this form from its homonyms


# Brackets that touch a word, as in "O(N) symmetry", belong to it.
_BRACKETS = re.compile(r"(?P<before>.+?) [(\[](?P<inside>[^()\[\]]+)[)\]](?P<after>(?: .+)?)")
_ROMAN_NUMBER = re.compile("I{1,3}|IV|VI{0,3}")
_DOTTED_CODE = re.compile(r"(?:[A-Z]{1,2}(?:\.\d+)+|\d+(?:\.\d+){2,})\.? (?=\w)")
_FEMININE = re.compile(r"([^\W\d_]+), -([^\W\d_]+)")
_OPTIONAL_PLURAL = re.compile(r"(?<=[^\W\d_]{3})\((e?s|e|x)\)")
_ALTERNATIVE = re.compile(r"(?:or|also|ou|oder) (.+)")
# Usual qualifiers, whose few letters occur in order in many a label.
_PLACES = {"EC", "EEC", "EU", "GB", "UE", "UK", "UN", "US", "USA", "USSR"}
_JOINERS = {"and", "or", "&", "et", "ou", "und", "oder", "y", "e", "и", "etc."}
_NAME_ENDINGS = {"inc", "ltd", "llc", "plc", "co", "jr", "sr"}
_FRENCH_PARTICLES = {"à", "au", "aux", "d'", "dans", "de", "du", "en", "l'", "la", "le", "les"}
_FRENCH_PARTICLES |= {"par", "s'", "sans", "se", "sous", "sur"}
# The masculine ending that each feminine one replaces. Others are added or overlap the word.
_MASCULINE = {"euse": "eur|eux", "trice": "teur", "rice": "eur", "ive": "if", "ve": "f"}
_MASCULINE |= {"ière": "ier", "ère": "er", "ète": "et", "elle": "eau|el", "se": "x", "que": "c"}


def search_forms(label: str, notation: str = "", capitals: bool = False) -> list[Form]:
    """The forms of a label, with the one that best says its meaning first. Never empty.

    The label itself is among them only if it is already what people type. `capitals` says that the
    whole vocabulary is in capitals (see `in_capitals`), so that RICE is likely to be rice.

    >>> [form.text for form in search_forms("GDP (Gross Domestic Product)")]
    ['Gross Domestic Product', 'GDP']
    >>> search_forms("Morphology (linguistics)")
    [Form(text='Morphology', qualifier='linguistics')]
    >>> [form.text for form in search_forms("V.09.02  Fiscal policy", "V.09.02")]
    ['Fiscal policy']
    >>> [form.text for form in search_forms("acids, fatty") + search_forms("manageur, -euse")]
    ['fatty acids', 'acids, fatty', 'manageur', 'manageuse']
    """
    text = without_code(clean_text(label), notation)
    if is_node_label(text):
        text = text[1:-1].strip()
    if not capitals and not any(mark in text for mark in "([,"):
        return [Form(text)]
    forms = [
        Form(ordered, form.qualifier)
        for inflected in _inflections(text)
        for form in _without_brackets(inflected)
        for ordered in _word_orders(form.text)
    ]
    if capitals:
        forms[:0] = [
            Form(form.text.lower(), form.qualifier) for form in forms[:1] if _is_wordlike(form.text)
        ]
    return list(dict.fromkeys(forms))


def in_capitals(concepts: Iterable[Concept]) -> bool:
    """Whether a vocabulary writes its words in capitals, as many older thesauri do."""
    long = [label.text for concept in concepts for label in concept.labels if len(label.text) > 6]
    return sum(map(str.isupper, long)) > 0.9 * len(long)


def _is_wordlike(text: str) -> bool:
    return len(text) > 2 and not any(map(str.isdigit, text)) and bool(re.search("[AEIOUY]", text))


def without_code(label: str, notation: str = "") -> str:
    """A label without the class number that it starts with."""
    if notation and label.startswith(notation):
        rest = re.fullmatch(r"[.:)]? (?:[-–—:] )?([^\W_].*)", label[len(notation) :])
        if rest:
            return rest[1]
    code = _DOTTED_CODE.match(label)
    return label[code.end() :] if code else label


def is_node_label(label: str) -> bool:
    """Whether a label is written as ISO 25964 writes a guide to an array: <milk by source>."""
    return bool(re.fullmatch(r"<[^<>=/]+ [^<>=/]+>", label))


def abbreviates(short: str, long: str) -> bool:
    """Whether `short` is an acronym of `long`.

    Its letters must occur in order, the first at the start (Schwartz and Hearst, 2003). A short
    form with fewer than two capitals could be a word, so it must be exactly the initials.

    >>> abbreviates("COLAs", "cost-of-living adjustments"), abbreviates("USA", "Tuition")
    (True, False)
    """
    letters = "".join(_words(short.removesuffix("s") if short[:-1].isupper() else short))
    words = _words(long)
    if not 2 <= len(letters) <= 12 or short.count(" ") > 1 or len(long) < len(letters) + 3:
        return False
    initials = "".join(word[0] for word in words)
    if sum(map(str.isupper, short)) < 2:
        main = "".join(word[0] for word in words if len(word) > 3)
        return len(letters) > 2 and letters in (initials, main)
    if letters == initials:
        return True
    if long.isupper() and len(letters) > 6:
        return False
    if words[:1] in (["the"], ["le"], ["la"], ["les"], ["l"]):
        words = words[1:]
    remaining = iter("".join(words))
    in_order = all(letter in remaining for letter in letters)
    return (in_order and words[0][0] == letters[0]) or sorted(letters) == sorted(initials)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", unaccented(text.lower()))


def _without_brackets(text: str) -> list[Form]:
    match = _BRACKETS.fullmatch(text)
    if not match or _ROMAN_NUMBER.fullmatch(match["inside"]):  # iron (III) is not iron (II)
        return [Form(text)]
    before, inside, after = match["before"], match["inside"].strip(), match["after"]
    qualifier = ""
    if _stands_for(inside, before):
        texts = [before + after, inside + after]
    elif abbreviates(before, inside) or (_is_foreign_acronym(before, inside) and not after):
        texts = [inside + after, before + after]
    elif after and (kept := _before_expansion(before, inside)):
        texts = [before + after, f"{kept} {inside}{after}"]
    elif (other := _ALTERNATIVE.fullmatch(inside)) and not after:
        texts = [before, other[1]]
    elif _is_postponed(inside) and not after:
        texts = [_joined(inside, before), before]
    elif _is_reordered(before, inside):
        texts = [before + after, inside + after]
    else:
        texts, qualifier = [before + after], inside
    return [
        Form(form.text, ", ".join(filter(None, (qualifier, form.qualifier))))
        for text in texts
        for form in _without_brackets(text)
    ][:8]


def _stands_for(inside: str, label: str) -> bool:
    """Whether what is in brackets is the label's acronym, and not a qualifier with its letters.

    >>> _stands_for("TV", "television"), _stands_for("CA", "court of law")
    (True, False)
    """
    if not abbreviates(inside, label):
        return False
    letters, words = "".join(_words(inside)), _words(label)
    if inside in _PLACES:
        return letters == "".join(word[0] for word in words if len(word) > 3)
    # Two letters match by chance too easily for one of them to come from within a later word.
    return len(letters) > 2 or letters[1] in words[0] + "".join(word[0] for word in words)


def _is_foreign_acronym(short: str, long: str) -> bool:
    """An acronym that is spelt out in translation: OECD (Organisation de coopération ...)."""
    spelt_out = len(long.split()) >= 3 and not long.isupper()
    return spelt_out and bool(re.fullmatch("[A-Z]{3,6}", short)) and short[0] == long[0].upper()


def _before_expansion(text: str, acronym: str) -> str:
    """The words of `text` that come before those that `acronym` stands for."""
    words = text.split()
    for start in range(len(words) - 2, 0, -1):
        if _stands_for(acronym, " ".join(words[start:])):
            return " ".join(words[:start])
    return ""


def _is_postponed(inside: str) -> bool:
    """French dictionaries file "en option" as "option (en)"."""
    words = inside.replace("’", "'").split()
    return 0 < len(words) <= 2 and all(word in _FRENCH_PARTICLES for word in words)


def _is_reordered(text: str, inside: str) -> bool:
    """As in "balance of trade (trade balance)"."""
    one, other = ({word for word in _words(part) if len(word) > 2} for part in (text, inside))
    return len(one) > 1 and one == other


def _inflections(text: str) -> list[str]:
    if _FEMININE.search(text):
        return [_FEMININE.sub(r"\1", text), _FEMININE.sub(lambda m: _feminine(m[1], m[2]), text)]
    if _OPTIONAL_PLURAL.search(text):
        return [_OPTIONAL_PLURAL.sub("", text), _OPTIONAL_PLURAL.sub(r"\1", text)]
    return [text]


def _feminine(masculine: str, ending: str) -> str:
    if ending in _MASCULINE and (old := re.search(f"(?:{_MASCULINE[ending]})$", masculine)):
        return masculine[: old.start()] + ending
    overlaps = (size for size in range(len(ending) - 1, 1, -1) if masculine.endswith(ending[:size]))
    return masculine + ending[next(overlaps, 0) :]


def _word_orders(text: str) -> list[str]:
    """An inverted heading in natural order too. A list such as "food, drink and tobacco" stays."""
    parts = text.split(", ")
    if len(parts) != 2:
        return [text]
    head, modifier = parts
    words = modifier.lower().split()
    if (
        len(words) > 3
        or len(head.split()) > 3
        or not set(words).isdisjoint(head.lower().split())
        or _JOINERS.intersection(text.lower().split())
        or modifier.lower().rstrip(".") in _NAME_ENDINGS
        or not modifier[:1].isalpha()
    ):
        return [text]
    if modifier.islower() and head[1:].islower():
        head = head.lower()  # its capital only marked the start of the label
    return [_joined(modifier, head), text]


def _joined(first: str, second: str) -> str:
    return first + second if first[-1] in "-'’" else f"{first} {second}"
