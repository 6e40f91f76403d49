"""The likeliest synonyms or opposites of any text among a speciality's terms, however unsure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product

import numpy as np

from loaders.records import Label, Link, term_key
from termloom.model.emergence.candidates.neighbours import neighbours
from termloom.model.emergence.candidates.spelling import Lookalikes
from termloom.model.emergence.candidates.substitutions import Substitutions
from termloom.model.emergence.equivalents import passed_on, translated
from termloom.model.emergence.evidence.pairs import as_pairs, distinct
from termloom.model.emergence.findings import Finding, to_links
from termloom.model.emergence.scoring import THRESHOLD, Relation
from termloom.model.emergence.stated import Listed, given
from termloom.model.emergence.terms.meanings import OUTSIDE, Meanings, Naming
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.terminology import PREFERRED_NAME
from termloom.model.emergence.weighing import Weighing
from termloom.model.text.analysis import analyse
from vectors.conceptual.operators import dot

_NEIGHBOURS = 150
_BY_LEXICON = 30
_LEANING = 0.4
_FLOOR = 0.01  # below this a pair is no answer at all
_STAND_IN = 0.3  # a label that is this surely equivalent may speak for its concept


class Lookup:
    """A speciality made ready for any number of questions in one language."""

    def __init__(self, meanings: Meanings, language: str) -> None:
        self.meanings = meanings
        self.profiles = Profiles(meanings, meanings.speciality.read_in(language))
        self.terminology = self.profiles.terminology
        self.search = _Search(self.profiles)

    def related(self, relation: Relation, text: str, context: str = "") -> list[Link]:
        """Links from `text`, best first. The answer is the end that is not `term_key(text)`."""
        asked = self._readings(text, context)
        if not asked:
            return []
        findings = [
            finding
            for finding in (
                *self.search.findings(relation, asked),
                *self._inherited(relation, asked),
            )
            if finding.relation == relation and (finding.a in asked) != (finding.b in asked)
        ]
        if context:
            findings = self._in_context(findings, asked, context)
        findings = [finding for finding in findings if finding.score >= _FLOOR]
        if relation == "antonym":
            findings = self._one_per_meaning(findings, asked)
        findings.sort(key=lambda finding: -finding.score)
        own, key = self.profiles.entries[asked[0]].key, term_key(text)
        best: dict[str, Link] = {}
        for link in to_links(self.profiles, findings):
            answer = link.b if link.a == own else link.a
            if answer not in (own, key):
                best.setdefault(answer, _renamed(link, own, key))
        return list(best.values())

    def _one_per_meaning(self, findings: list[Finding], asked: list[int]) -> list[Finding]:
        """An opposite is a meaning, so its name answers for all its labels.

        A label that scores far better than the name answers itself: it may be something narrower.
        """
        entries = self.profiles.entries
        groups: dict[object, list[tuple[int, Finding]]] = defaultdict(list)
        for finding in sorted(findings, key=lambda finding: -finding.score):
            answer = _answer(finding, asked)
            meaning = entries[answer].meaning
            groups[entries[answer].key if meaning == OUTSIDE else meaning].append((answer, finding))
        chosen = []
        for group in groups.values():
            best = group[0][1]
            named = next(
                (finding for answer, finding in group if entries[answer].rank == PREFERRED_NAME),
                best,
            )
            chosen.append(named if named.score >= _STAND_IN * best.score else best)
        return chosen

    def _readings(self, text: str, context: str) -> list[int]:
        """The entries that a text names; of homonyms, the one nearest the context."""
        entry = next(iter(self.terminology.read(Naming(Label(text)))), None)
        if not entry:
            return []
        numbers, context = self.terminology.keyed(entry.key), context or entry.qualifier
        if not numbers:
            return [self.profiles.analyse(entry, context)]
        if context:
            fits = self._fits(numbers, context)
            return [number for number, fit in zip(numbers, fits, strict=True) if fit == fits.max()]
        return numbers

    def _inherited(self, relation: Relation, asked: list[int]) -> Iterator[Finding]:
        """The opposites of the same concepts in the language that the speciality is read in."""
        if relation == "antonym" and (pivot := self._pivot):
            terminology = pivot.profiles.terminology
            names = {terminology.name(self.profiles.entries[number].meaning) for number in asked}
            findings = pivot.findings(relation, sorted(names - {-1})) if names - {-1} else []
            yield from translated(pivot.profiles, findings, self.profiles)

    @cached_property
    def _pivot(self) -> "_Search | None":
        general, language = self.profiles.general, self.meanings.speciality.language
        if language == self.terminology.language or language not in general.languages:
            return None
        return _Search(Profiles(self.meanings, language))

    def _in_context(self, findings: list[Finding], asked: list[int], context: str) -> list[Finding]:
        """Answers keep up to all of their score, and at least half, as they suit the context.

        An opposition that a list binds to a context is judged by that context instead.
        """
        answers = [_answer(found, asked) for found in findings]
        fits = self._fits(answers, context)
        factors = 0.5 + 0.5 * fits / max(fits.max(initial=0), 1e-9) if fits.any() else fits + 1
        general, language = self.profiles.general, self.terminology.language
        for place, found in enumerate(findings):
            if found.context:
                both = analyse(general, [found.context, context], language)
                same = found.context == term_key(context)
                factors[place] = 1.0 if same else dot(both[[0]], both[[1]])[0]
        return [
            found._replace(score=found.score * float(factor))
            for found, factor in zip(findings, factors, strict=True)
        ]

    def _fits(self, numbers: list[int], context: str) -> np.ndarray:
        profiles = self.profiles
        theme = analyse(profiles.general, [context], self.terminology.language)
        named = [profiles.context(number) == term_key(context) for number in numbers]
        return np.maximum(dot(profiles.table.theme[np.array(numbers, np.int64)], theme), named)


class _Search:
    """Finds what may be linked to a few entries, among all those of one language."""

    def __init__(self, profiles: Profiles) -> None:
        self.profiles, self.terminology = profiles, profiles.terminology
        self._lookalikes, self._substitutions = Lookalikes(profiles), Substitutions(profiles)
        self._listed, self._given = Listed(profiles), given(profiles)

    def findings(self, relation: Relation, asked: list[int]) -> list[Finding]:
        profiles = self.profiles
        speakers = sorted({*asked, *(end for f in self._equivalents(asked) for end in f.ends)})
        weighing = Weighing(profiles, distinct(profiles, self._pairs(relation, asked, speakers)))
        if relation == "antonym" and weighing.measures:
            weighing.scores[relation] = _with_leanings(weighing)
        findings = weighing.findings(relation, _FLOOR) + self._listed.findings(speakers)
        findings += [found for found in self._given if found.a in speakers or found.b in speakers]
        findings += self._equivalents(end for found in findings for end in found.ends)
        return [*findings, *passed_on(profiles, findings, _FLOOR)]

    def _equivalents(self, numbers: Iterable[int]) -> list[Finding]:
        """The labels that may speak for the meanings of some entries."""
        fellows = np.array(self._fellows(numbers), np.int64)
        pairs = np.c_[self.terminology.names[self.profiles.table.meaning[fellows]], fellows]
        return Weighing(self.profiles, distinct(self.profiles, [pairs])).findings(
            "synonym", _STAND_IN
        )

    def _pairs(
        self, relation: Relation, asked: list[int], speakers: list[int]
    ) -> Iterator[np.ndarray]:
        profiles, numbers = self.profiles, np.array(speakers)
        yield self._lookalikes.of(numbers)
        yield self._substitutions.of(numbers)
        yield neighbours(profiles, numbers, _NEIGHBOURS)
        yield as_pairs(product(asked, self._fellows(asked)))
        for number in asked:
            related = profiles.meanings.related_to(profiles.entries[number].meaning)[:_NEIGHBOURS]
            others = [*map(self.terminology.name, related), *self._by_lexicon(relation, number)]
            yield as_pairs((number, other) for other in others if other >= 0)

    def _by_lexicon(self, relation: Relation, number: int) -> list[int]:
        """Of the entries that the general lexicon has, those that it relates most to this one."""
        terms = self.profiles.table.term
        term = terms[number]
        if term < 0:
            term = self.profiles.speller.head_row(self.profiles.entries[number].wording)
        listed = np.flatnonzero(terms[: self.terminology.size] >= 0)
        if term < 0:
            return []
        scores = self.profiles.dictionary.scores(np.full(listed.size, term), terms[listed])
        strengths = scores.antonymy if relation == "antonym" else scores.synonymy
        return listed[np.argsort(-strengths, kind="stable")[:_BY_LEXICON]].tolist()

    def _fellows(self, numbers: Iterable[int]) -> list[int]:
        """All the entries of the same meanings."""
        meanings = sorted({self.profiles.entries[number].meaning for number in numbers})
        return [number for meaning in meanings for number in self.terminology.of_meaning(meaning)]


def _answer(finding: Finding, asked: list[int]) -> int:
    return finding.a if finding.b in asked else finding.b


def _with_leanings(weighing: Weighing) -> np.ndarray:
    """Antonymy, raised a little where the general lexicon finds the terms to lean opposite ways.

    The models are fitted to tell sure links from the rest, and say little about the order of the
    rest: 1 − (1 − P)(1 − weight · general antonymy² · cosine of the themes).
    """
    measures, sure = weighing.measures, weighing.scores["antonym"]
    leaning = np.maximum(measures["whole_antonymy"], measures["part_head_antonymy"]).clip(0)
    leaning[(measures["more_words"] > 1) & (measures["whole_antonymy"] < 0)] *= 0.5
    leaning[measures["ancestor"]] = 0
    raised = 1 - (1 - sure) * (1 - _LEANING * leaning**2 * measures["theme_cosine"].clip(0, 1))
    # What is not sure enough to be stored must not look so here.
    return np.where(sure >= THRESHOLD, sure, np.minimum(raised, THRESHOLD - 0.01))


def _renamed(link: Link, old: str, new: str) -> Link:
    """The link with one end as the user typed it."""
    (a, sense_a), (b, sense_b) = sorted(
        (new if key == old else key, sense)
        for key, sense in ((link.a, link.sense_a), (link.b, link.sense_b))
    )
    return link._replace(a=a, b=b, sense_a=sense_a, sense_b=sense_b)
