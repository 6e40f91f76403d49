"""What each alternative label is to its concept: equivalent, narrower or opposite."""

from collections import defaultdict
from typing import Literal, NamedTuple, get_args

import numpy as np

from loaders.records import UNDETERMINED, Label, LabelKind, Thesaurus, base_language
from termloom.model.emergence.candidates.structure import labels
from termloom.model.emergence.candidates.substitutions import Substitutions
from termloom.model.emergence.evidence.pairs import Pair, distinct
from termloom.model.emergence.findings import Finding
from termloom.model.emergence.stated import Listed
from termloom.model.emergence.terms.meanings import Meanings
from termloom.model.emergence.terms.profiles import Profiles
from termloom.model.emergence.terms.terminology import ALTERNATIVE
from termloom.model.emergence.weighing import Weighing
from termloom.model.general import General
from termloom.model.memo import NO_MEMO, Memo
from termloom.model.speciality import Speciality

_EQUIVALENT = 0.6
_OPPOSITE = 0.5
_PAIRS_AT_ONCE = 20_000


class LabelClass(NamedTuple):
    """A label against its concept's preferred label. "narrower" also holds all that is unsure."""

    relation: Literal["equivalent", "narrower", "opposite"]
    score: float  # the probability of that relation; for "narrower", of neither of the others
    reason: str
    opposites: tuple[Label, ...] = ()  # the concept's other labels that it opposes


_UNSURE = LabelClass("narrower", 1.0, "nothing shows that it means the same")


def classify_labels(
    general: General,
    speciality: Speciality,
    thesaurus: Thesaurus,
    language: str,
    memo: Memo = NO_MEMO,
) -> dict[tuple[str, Label], LabelClass]:
    """The class of every label of a language that is not preferred, by URI and label.

    Untagged labels count too. The thesaurus may hold what the speciality has not learned, so
    only the rows of a build's `memo` serve, and none of its whole results.
    """
    rows_only = Memo(memo.folder, read_only=True)
    meanings = Meanings(
        general, speciality, lambda: (thesaurus, ()), rows_only, get_args(LabelKind)
    )
    classes = {
        (concept.uri, label): _UNSURE
        for concept in thesaurus.concepts
        for label in concept.labels
        if label.kind != "preferred"
        and base_language(label.language) in (base_language(language), UNDETERMINED)
    }
    languages = {speciality.read_in(label.language) for _, label in classes}
    for read_in in sorted(languages):
        found = _Classifier(Profiles(meanings, read_in)).classes()
        classes |= {label: found[label] for label in found.keys() & classes.keys()}
    return classes


class _Classifier:
    def __init__(self, profiles: Profiles) -> None:
        self.terminology = profiles.terminology
        self.alike: dict[Pair, Finding] = {}
        self.unlike: dict[Pair, float] = {}
        pairs = distinct(profiles, [labels(self.terminology), Substitutions(profiles).among_all()])
        pairs = pairs[np.equal(*profiles.table.meaning[pairs.T])]
        opposed = []
        for block in np.split(pairs, range(_PAIRS_AT_ONCE, len(pairs), _PAIRS_AT_ONCE)):
            weighing = Weighing(profiles, block)
            self.alike |= {found.ends: found for found in weighing.findings("synonym", _EQUIVALENT)}
            neither = 1 - weighing.scores["synonym"] - weighing.scores["antonym"]
            self.unlike |= zip(map(tuple, block.tolist()), neither.tolist(), strict=True)
            opposed += weighing.findings("antonym", _OPPOSITE)

        self.opposed: dict[int, dict[int, LabelClass]] = defaultdict(dict)
        for found in opposed + Listed(profiles).findings(range(self.terminology.size)):
            if profiles.entries[found.a].meaning == profiles.entries[found.b].meaning:
                opposite = LabelClass("opposite", round(found.score, 3), found.reason)
                self.opposed[found.a][found.b] = self.opposed[found.b][found.a] = opposite

    def classes(self) -> dict[tuple[str, Label], LabelClass]:
        terminology, classes = self.terminology, {}
        sources, keys = terminology.meanings.sources, terminology.table.key.decoded
        for meaning, namings in sources.namings[terminology.language].items():
            if all(naming.label.kind == "preferred" for naming in namings):
                continue
            numbers = {keys[number]: number for number in terminology.of_meaning(meaning)}
            forms = {
                n.label: [numbers[entry.key] for entry in terminology.read(n)] for n in namings
            }
            for label, own in forms.items():
                if own and label.kind != "preferred":
                    others = {other for number in own for other in self.opposed.get(number, ())}
                    opposites = (
                        sorted(o for o in forms if others.intersection(forms[o])) if others else ()
                    )
                    found = self._class(terminology.name(meaning), own)
                    classes[sources.concepts[meaning].uri, label] = found._replace(
                        opposites=tuple(opposites)
                    )
        return classes

    def _class(self, name: int, forms: list[int]) -> LabelClass:
        ranks = self.terminology.table.rank
        if ranks[name] == ALTERNATIVE:
            return _UNSURE._replace(reason="the concept has no preferred label in this language")
        if any(ranks[form] != ALTERNATIVE for form in forms):
            return LabelClass("equivalent", 1.0, "a form of the preferred label")
        if opposed := [self.opposed[name][form] for form in forms if form in self.opposed[name]]:
            return max(opposed)
        if alike := [self.alike[name, form] for form in forms if (name, form) in self.alike]:
            best = max(alike, key=lambda finding: finding.score)
            return LabelClass("equivalent", round(best.score, 3), best.reason)
        return _UNSURE._replace(score=round(self.unlike[name, forms[0]], 3))
