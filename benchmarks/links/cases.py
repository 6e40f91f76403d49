"""The specialities on which links are fitted, and those on which they are only measured."""

import csv
from pathlib import Path
from typing import NamedTuple

import termloom
from benchmarks import hiding
from benchmarks.hiding import Question, hide_labels
from loaders.lexicon.glossary import read_glossary
from loaders.records import Lexicon, Sense, Thesaurus, Word, term_key
from loaders.thesaurus import read_thesaurus
from termloom.model.emergence import Meanings
from termloom.model.general import General
from termloom.model.speciality import Speciality, learn_speciality

EXAMPLE = Path(termloom.__file__).parent / "example"
LABELS = Path(__file__).parents[1] / "labels"
BARE = "bare"  # the name of the term list that holds the hidden labels

THESAURI = {
    "stw": hiding.STW,
    "unesco": hiding.UNESCO,
    "fibo": hiding.FIBO,
    "voc4cat": hiding.VOC4CAT,
    "pato": hiding.PATO,
    # These four give no training cases, though a few of their pairs occur in the others too.
    "agrovoc": hiding.AGROVOC,
    "eurovoc": hiding.EUROVOC,
    "icelandic": hiding.TERMBASE,
    "physh": hiding.PHYSH,
}


class Case(NamedTuple):
    thesaurus: Thesaurus
    glossaries: list[Lexicon]
    hidden: list[Question]


def read_case(data: Path, name: str) -> Case:
    """A thesaurus by its name.

    In "stw:2", fold 2 of its alternative labels become bare terms. STW has the OpenStax glossary
    otherwise, and so has any thesaurus whose name is followed by "+".
    """
    base, _, fold = name.removesuffix("+").partition(":")
    file = EXAMPLE / "economics.ttl" if base == "example" else data / "thesauri" / THESAURI[base]
    thesaurus = read_thesaurus(file)
    if fold:
        thesaurus, hidden = hide_labels(thesaurus, "en", int(fold))
        senses = [Sense(term_key(term.text), (Word(term.text, "en"),)) for term in hidden]
        return Case(thesaurus, [Lexicon(BARE, "glossary", senses)], hidden)
    glossaries = [EXAMPLE / "glossary.csv"] if base == "example" else []
    if name == "stw" or name.endswith("+"):
        glossaries.append(data / "glossaries" / "openstax-economics.csv")
    return Case(thesaurus, [read_glossary(file) for file in glossaries], [])


class Bench(NamedTuple):
    data: Path
    general: General
    corpus: str | None = None

    def learn(self, case: Case) -> Speciality:
        return learn_speciality(self.general, case.thesaurus, case.glossaries)

    def meanings(self, case: Case) -> Meanings:
        return Meanings(self.general, self.learn(case), lambda: (case.thesaurus, case.glossaries))


def read_labels(name: str) -> list[dict[str, str]]:
    with (LABELS / name).open(encoding="utf-8", newline="") as stream:
        lines = (line for line in stream if not line.startswith("#"))
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
