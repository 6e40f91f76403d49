"""The evidence for a link in an editor's words, and the kind of an opposition."""

from loaders.records import OppositionKind
from termloom.model.emergence.evidence.pairs import Pairs
from termloom.model.emergence.scoring import Measures, Relation
from termloom.model.emergence.terms.dictionary import Reversal
from termloom.model.emergence.terms.wording import NEGATION, Wording, letters
from termloom.model.text.words import words

_CLOSE_IN_CORPUS = 0.05
_LIKE_DEFINITIONS = 0.4  # the share of their words in common
_ONE_FAMILY = 0.7  # the share of the shorter word with which the longer starts
_GRADED_DOMAINS = {"noun.attribute", "noun.feeling", "noun.state", "adv.all"}
_GRADED_SHADES = 4  # a graded adjective has many shades, as "hot" has "warm" and "scalding"


def quoted(text: str) -> str:
    return f"“{text}”"


class Explanation:
    """The reading of one row of evidence."""

    def __init__(self, pairs: Pairs, measures: Measures, row: int) -> None:
        self.pairs, self.measures, self.row = pairs, measures, row
        self.general = pairs.general
        self.speller = pairs.speller
        self.contrast = pairs.contrasts[row]
        self.exchanges = pairs.exchanges[row]

    def __getitem__(self, name: str) -> float:
        return float(self.measures[name][self.row])

    def reason(self, relation: Relation) -> str:
        clauses = self._likeness() if relation == "synonym" else self._opposition()
        a, b = self.pairs.ends[self.row]
        if self["same_meaning"] and a.source == b.source:
            clauses.insert(0, "labels of one concept")
        if self["corpus"] > _CLOSE_IN_CORPUS:
            clauses.append("the corpus uses them alike")
        return "; ".join(clauses)

    def is_stated(self, relation: Relation) -> bool:
        """Whether the thesaurus, a glossary or the dictionary already gives this very pair."""
        a, b = self.pairs.ends[self.row]
        if relation == "synonym":
            in_dictionary = self["same_sense"] or self["whole_synset"] > 0
            return a.source == b.source >= 0 or bool(self["literal"] and in_dictionary)
        return bool(
            self["literal"] and (self["antonym_senses"] or self["whole_stated_antonym"] > 0)
        )

    def kind(self) -> OppositionKind:
        """Complementary if one denies the other, scalar if they are graded, and otherwise dual."""
        left, right = self.contrast.left, self.contrast.right
        turned = self._reversal()
        if (NEGATION in left) != (NEGATION in right) or (turned and turned.negates):
            return "complementary"
        rows = self.speller.row(left), self.speller.row(right)
        return "scalar" if min(rows) >= 0 and all(map(self._is_graded, rows)) else "dual"

    def _likeness(self) -> list[str]:
        left, right, shared, reordered = self.contrast
        a, b = self.pairs.ends[self.row]
        if self["acronym"] and not shared:
            return ["one abbreviates the other"]
        if not (left or right) and (reordered or len(words(a.key)) != len(words(b.key))):
            return ["the same words in another construction"]
        if self["same_letters"]:
            return ["the same words but for spelling or number"]
        if self["same_sense"]:
            sense = self.pairs.profiles.table.sense[self.pairs.a[self.row]]
            if definition := self.general.definitions[sense]:
                return [f"the dictionary gives both the sense {quoted(definition)}"]
        if not (left and right):
            clauses = [f"{self._text(left or right)} adds little to the other term"]
        elif shared or len(self.exchanges) > 1:
            swaps = " and ".join(f"{self._text(x)} for {self._text(y)}" for x, y in self.exchanges)
            clauses = [f"they differ only by {swaps}, {self._why_alike()}"]
        else:
            clauses = [f"two words {self._why_alike()}"]
        if self["definition_overlap"] > _LIKE_DEFINITIONS:
            clauses.append("their definitions agree")
        return clauses

    def _why_alike(self) -> str:
        if count := int(self["part_kept"]):
            others = "another concept" if count == 1 else f"{count} other concepts"
            return f"which the labels of {others} use alike"
        if self["part_synset"] > 0:
            return "which share a sense in the dictionary"
        if self["part_derived"] > 0 or self["part_stem"] > _ONE_FAMILY:
            return "which are of one word family"
        return "which evoke the same concepts"

    def _opposition(self) -> list[str]:
        left, right, shared, _ = self.contrast
        if self["negated"]:
            return ["one is the negation of the other"]
        if self["antonym_senses"] and not shared:
            return ["the dictionary opposes their senses"]
        if left and right:
            pair = f"{self._text(left)} and {self._text(right)}"
            clauses = [
                f"{pair} {self._why_opposed()}" + (", and the rest is the same" * bool(shared))
            ]
        else:
            clauses = ["they evoke opposite concepts"]
        if self["definition_opposed"] > 0 and self["definition_overlap"] > _LIKE_DEFINITIONS:
            clauses.append("their definitions differ by a pair of opposites")
        if self["sibling"] or self["related"]:
            clauses.append("the thesaurus sets them side by side")
        return clauses

    def _why_opposed(self) -> str:
        if self["part_stated_antonym"] > 0 or self["part_antonym"] > 0:
            return "are opposites in the dictionary"
        if turned := self._reversal():
            return "differ by a negative prefix" if turned.negates else "have opposite prefixes"
        if self["part_derived_antonym"] > 0:
            return "derive from opposites"
        if self["part_indirect_antonym"] > 0 or self["part_inherited_antonym"] > 0:
            return "are close to a pair of opposites"
        return "evoke opposite concepts"

    def _reversal(self) -> Reversal | None:
        left, right = self.contrast.left, self.contrast.right
        return self.pairs.profiles.dictionary.reversal(letters(left), letters(right))

    def _is_graded(self, term: int) -> bool:
        senses = self.general.senses_of(term)
        if not len(senses):
            return False
        shades = self.general.relation("similar").indptr
        sense = senses[0]
        if self.general.sense_pos[sense] == "a":
            return bool(shades[sense + 1] - shades[sense] >= _GRADED_SHADES)
        return self.general.sense_domains[sense] in _GRADED_DOMAINS

    def _text(self, part: Wording) -> str:
        a, b = self.pairs.ends[self.row]
        owner = a if set(part) <= set(a.wording) else b
        return quoted(self.speller.written(part, owner.text))
