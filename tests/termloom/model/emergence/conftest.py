from dataclasses import replace
from pathlib import Path

import pytest

import termloom
from loaders.lexicon.glossary import read_glossary
from loaders.records import Concept, Label, Lexicon, Sense, Thesaurus, Word, term_key
from loaders.thesaurus import read_thesaurus
from termloom.model.emergence import Lookup, Meanings, classify_labels, emerge
from termloom.model.speciality import learn_speciality

EXAMPLE = Path(termloom.__file__).parent / "example"


class Field:
    """A learned speciality and its links."""

    def __init__(self, general, thesaurus, glossaries=(), oppositions=(), corpus=None):
        self.general, self.glossaries = general, list(glossaries)
        self.thesaurus = replace(thesaurus, oppositions=list(oppositions))
        self.speciality = learn_speciality(general, self.thesaurus, self.glossaries)
        self.links = emerge(general, self.speciality, self.thesaurus, self.glossaries, corpus)
        self.meanings = Meanings(
            general, self.speciality, lambda: (self.thesaurus, self.glossaries)
        )

    def between(self, a, b, language="en"):
        wanted = (*sorted((a, b)), language)
        return [link for link in self.links if (link.a, link.b, link.language) == wanted]

    def relation(self, a, b, language="en"):
        return next((link.relation for link in self.between(a, b, language)), None)

    def answers(self, relation, text, context="", language="en"):
        links = Lookup(self.meanings, language).related(relation, text, context)
        return [link.b if link.a == term_key(text) else link.a for link in links]

    def classes(self, thesaurus=None, languages=("en", "de", "zh")):
        model = self.general, self.speciality, thesaurus or self.thesaurus
        return {
            label.text: found
            for language in languages
            for (_, label), found in classify_labels(*model, language).items()
        }


def outline(text):
    """A concept a line, indented under its parent: "name = alternative = Name@de"."""
    concepts, parents = [], {}
    for line in filter(str.strip, text.splitlines()):
        depth = len(line) - len(line.lstrip())
        labels = []
        for written in line.strip().removeprefix("#").split(" = "):
            label, _, language = written.partition("@")
            named = any(other.language == (language or "en") for other in labels)
            labels.append(Label(label, language or "en", "alternative" if named else "preferred"))
        parents = {level: uri for level, uri in parents.items() if level < depth}
        broader = [parents[max(parents)]] if parents else []
        parents[depth] = uri = f"urn:{'/'.join([*broader, labels[0].text]).replace('urn:', '')}"
        concepts.append(Concept(uri, labels, broader=broader, heading="#" in line))
    return Thesaurus("field", concepts=concepts)


def glossary(entries):
    senses = [
        Sense(term, (Word(term, "en"),), definition=definition, language="en")
        for term, definition in entries.items()
    ]
    return Lexicon("terms", "glossary", senses)


@pytest.fixture(scope="session")
def field(general):
    def build(text, terms=(), **options):
        entries = terms if isinstance(terms, dict) else dict.fromkeys(terms, "")
        return Field(general, outline(text), [glossary(entries)] if entries else [], **options)

    build.outline = outline
    return build


@pytest.fixture(scope="session")
def example(general):
    thesaurus = read_thesaurus(EXAMPLE / "economics.ttl")
    return Field(general, thesaurus, [read_glossary(EXAMPLE / "glossary.csv")])
