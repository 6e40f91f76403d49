"""Why two general words are synonyms or antonyms, in words."""

from itertools import islice
from typing import NamedTuple

from termloom.model.pairs.evidence import FULLY, Evidence
from vectors.conceptual.rows import row_entries

_LONGEST_QUOTATION = 90
_WORDS_GIVEN = 2
_PATH_TRUST = {"stated": 1.0, "negation": 0.5}


class End(NamedTuple):
    """One side of a link."""

    key: str
    sense: int


class Reason(NamedTuple):
    text: str
    stated: bool = False  # a source already states the link


def synonym_reason(evidence: Evidence, pair: int, a: End, b: End) -> Reason:
    """The strongest evidence that a pair is alike."""
    if evidence["one denied"][pair]:
        return Reason("one denies the opposite of the other")
    whole, same_sense = evidence["whole words"][pair] > 0, a.sense == b.sense
    if whole and same_sense and (definition := evidence.general.definitions[a.sense]):
        if len(definition) > _LONGEST_QUOTATION:
            definition = definition[:_LONGEST_QUOTATION].rsplit(" ", 1)[0] + " …"
        return Reason(f"both mean “{definition}”", stated=True)
    if whole and (same_sense or evidence["same run"][pair] > 0):
        return Reason("the general thesaurus lists them together", stated=True)
    if evidence["similar"][pair] > 0:
        return Reason("the dictionary calls their senses similar")
    if evidence["defines"][pair] > 0:
        return Reason("one is defined by the other")

    first, second = _words_around(evidence, pair)
    shared = sorted(first.keys() & second.keys(), key=lambda t: (-first[t] * second[t], t))
    keys = (evidence.general.term_keys[term] for term in shared)
    others = (f"“{key}”" for key in keys if key not in (a.key, b.key))
    if around := list(islice(others, _WORDS_GIVEN)):
        return Reason(f"both are close to {' and '.join(around)}")
    return Reason("they evoke the same concepts")


def antonym_reason(evidence: Evidence, pair: int, a: End, b: End) -> Reason:
    """The strongest evidence that a pair is opposed."""
    if evidence["one denied"][pair]:
        return Reason("one denies what the other means")
    if evidence["antonym words"][pair] > FULLY:
        return Reason("the dictionary gives them as antonyms", stated=True)
    if evidence["negative affix"][pair] > FULLY:
        return Reason("one is the other with a negative affix")
    if evidence["denied"][pair] > 0.5:
        return Reason("the definition of one denies the other")
    if evidence["antonym senses"][pair] > 0 and evidence["whole words"][pair] > 0:
        return Reason("the dictionary opposes their senses", stated=True)

    if not (poles := _poles(evidence, pair)):
        return Reason("they evoke opposed concepts")
    steps = " and ".join(
        f"“{end.key}” is close to “{pole}”"
        for end, pole in zip((a, b), poles, strict=True)
        if end.key != pole
    )
    opposition = "“{}” and “{}” are opposites".format(*poles)
    return Reason(f"{steps}; {opposition}" if steps else opposition)


def _words_around(evidence: Evidence, pair: int) -> list[dict[int, float]]:
    """Each side's lexical vector, as weights by term."""
    rows = (
        row_entries(evidence.readings.wordings, side[pair]) for side in (evidence.a, evidence.b)
    )
    return [dict(zip(terms.tolist(), weights.tolist(), strict=True)) for terms, weights in rows]


def _poles(evidence: Evidence, pair: int) -> list[str]:
    """The two opposites to which the pair's sides are closest, if there are any."""
    general = evidence.general
    first, second = _words_around(evidence, pair)
    paths = [
        (weight * second[opposite] * trust, [term, opposite])
        for source, trust in _PATH_TRUST.items()
        for term, weight in first.items()
        for opposite in row_entries(general.contrasts[source], term)[0].tolist()
        if opposite in second
    ]
    _, terms = max(paths, default=(0, []))
    return [general.term_keys[term] for term in terms]
