"""Finding a speciality's links: propose pairs, weigh them, and pass links on to equivalents."""

from collections.abc import Iterable, Mapping, Sequence

from loaders.records import Lexicon, Link, Term, Thesaurus
from termloom.model.emergence.candidates import candidate_pairs
from termloom.model.emergence.equivalents import passed_on, translated
from termloom.model.emergence.findings import Finding, one_per_pair, to_links
from termloom.model.emergence.scoring import THRESHOLD
from termloom.model.emergence.stated import Listed, given
from termloom.model.emergence.terms.meanings import Meanings
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.weighing import Nearness, sure_findings
from termloom.model.general import General
from termloom.model.memo import NO_MEMO, Memo
from termloom.model.speciality import Speciality

Neighbours = Mapping[Term, Sequence[tuple[str, float]]]


def emerge(
    general: General,
    speciality: Speciality,
    thesaurus: Thesaurus,
    glossaries: Iterable[Lexicon] = (),
    corpus_neighbours: Neighbours | None = None,
    memo: Memo = NO_MEMO,
) -> list[Link]:
    """The links among a speciality's terms and from them to general words, sorted.

    Terms with no language tag are linked in the language in which the speciality read them. `memo`
    spares the work on whatever has not changed, and is left with what a `Lookup` needs.
    """
    meanings = Meanings(general, speciality, lambda: (thesaurus, glossaries), memo)
    languages = {language: Profiles(meanings, language) for language in meanings.languages}
    own = {
        language: _find(profiles, _nearness(corpus_neighbours or {}, language, speciality))
        for language, profiles in languages.items()
    }
    links = []
    for language, target in languages.items():
        findings = list(own[language])
        known = {frozenset(finding.ends) for finding in findings}
        for other, source in languages.items():
            if other != language and source.speller.has_lexicon:
                inherited = translated(source, own[other], target)
                findings += [
                    f for f in inherited if f.score >= THRESHOLD and frozenset(f.ends) not in known
                ]
        links += to_links(target, findings)
    return one_per_pair(links)


def _find(profiles: Profiles, corpus: Nearness) -> list[Finding]:
    findings = given(profiles) + Listed(profiles).findings(range(profiles.terminology.size))
    findings += sure_findings(profiles, candidate_pairs(profiles, corpus), corpus)
    return [*findings, *passed_on(profiles, findings, THRESHOLD)]


def _nearness(neighbours: Neighbours, language: str, speciality: Speciality) -> Nearness:
    nearness: dict[tuple[str, str], float] = {}
    for (key, tag), others in neighbours.items():
        for other, score in others if speciality.read_in(tag) == language else ():
            pair = min(key, other), max(key, other)
            nearness[pair] = max(score, nearness.get(pair, 0.0))
    return nearness
