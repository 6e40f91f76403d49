"""Links that follow from others: through a concept's equivalent labels, and across languages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, product

from termloom.model.emergence.findings import Finding
from termloom.model.emergence.reasons import quoted
from termloom.model.emergence.terms.meanings import OUTSIDE
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.terminology import ALTERNATIVE

_MOST_EQUIVALENTS = 6
_TRANSLATED = 0.97  # two languages seldom carve a concept quite alike

# For each meaning, how surely each of some of its entries means what its name does.
_Equivalents = dict[int, dict[int, float]]


def passed_on(
    profiles: Profiles, findings: Sequence[Finding], threshold: float
) -> Iterator[Finding]:
    """What holds for a term holds for its equivalents, as surely as they are equivalent."""
    equivalents = _equivalents(profiles, findings)
    yield from _among_equivalents(profiles, equivalents, threshold)
    yield from _through_equivalents(profiles, equivalents, findings, threshold)


def _through_equivalents(
    profiles: Profiles, equivalents: _Equivalents, findings: Sequence[Finding], threshold: float
) -> Iterator[Finding]:
    entries = profiles.entries

    def stand_ins(number: int) -> list[tuple[int, float]]:
        sureness = equivalents.get(entries[number].meaning, {})
        others = sureness.items() if number in sureness else ()
        return [(number, 1.0), *((n, p * sureness[number]) for n, p in others if n != number)]

    is_name = cache(lambda number: profiles.dictionary.is_name(profiles.table.term[number]))
    for finding in findings:
        if entries[finding.a].meaning == entries[finding.b].meaning:
            continue
        # Northern and Southern Rhodesia are opposed in name only: Zambia and Zimbabwe are not.
        if finding.relation == "antonym" and not finding.stated and any(map(is_name, finding.ends)):
            continue
        for (a, p), (b, q) in product(stand_ins(finding.a), stand_ins(finding.b)):
            swaps = [(new, old) for new, old in ((a, finding.a), (b, finding.b)) if new != old]
            if swaps and (score := finding.score * p * q) >= threshold:
                steps = [
                    f"{quoted(entries[n].text)} means {quoted(entries[o].text)}" for n, o in swaps
                ]
                reason = "; ".join([*steps, finding.reason])
                stated = _in_dictionary(profiles, finding.relation, a, b)
                yield finding._replace(a=a, b=b, score=score, reason=reason, stated=stated)


def _equivalents(profiles: Profiles, findings: Sequence[Finding]) -> _Equivalents:
    entries = profiles.entries
    equivalents: _Equivalents = defaultdict(dict)
    for found in sorted(findings, key=lambda found: (-found.score, found.ends)):
        meaning = entries[found.a].meaning
        if found.relation == "synonym" and meaning == entries[found.b].meaning != OUTSIDE:
            name = profiles.terminology.name(meaning)
            if name in found.ends and len(equivalents[meaning]) <= _MOST_EQUIVALENTS:
                equivalents[meaning].setdefault(name, 1.0)
                equivalents[meaning].setdefault(found.other_end(name), found.score)
    return equivalents


def _among_equivalents(
    profiles: Profiles, equivalents: _Equivalents, threshold: float
) -> Iterator[Finding]:
    entries = profiles.entries
    for meaning, sureness in equivalents.items():
        name = profiles.terminology.name(meaning)
        for a, b in combinations(sorted(sureness.keys() - {name}), 2):
            if (score := sureness[a] * sureness[b]) >= threshold:
                reason = f"both are equivalents of {quoted(entries[name].text)}"
                yield Finding(
                    "synonym", a, b, score, reason, entries[a].source == entries[b].source
                )


def _in_dictionary(profiles: Profiles, relation: str, a: int, b: int) -> bool:
    """Whether the dictionary gives this very pair, however it was reached."""
    general, table = profiles.general, profiles.table
    if not (table.literal[a] and table.literal[b]):
        return False
    x, y = int(table.term[a]), int(table.term[b])
    if relation == "antonym":
        return y in profiles.dictionary.antonyms.get(x, ())
    shared = set(general.senses_of(x).tolist()).intersection(general.senses_of(y).tolist())
    return x != y and not general.sense_is_kernel[list(shared)].all()


def translated(
    source: Profiles, findings: Sequence[Finding], target: Profiles
) -> Iterator[Finding]:
    """The oppositions between concepts' names in one language, put on their names in another."""
    for finding in findings:
        if finding.relation != "antonym":
            continue
        ends = source.entries[finding.a], source.entries[finding.b]
        a, b = (target.terminology.name(end.meaning) for end in ends)
        if min(a, b) < 0:
            continue
        if all(end.rank != ALTERNATIVE for end in (*ends, target.entries[a], target.entries[b])):
            names = " and ".join(sorted(quoted(end.text) for end in ends))
            reason = f"they name the same concepts as {names}; {finding.reason}"
            score = finding.score * _TRANSLATED
            yield finding._replace(a=a, b=b, score=score, reason=reason, stated=False)
