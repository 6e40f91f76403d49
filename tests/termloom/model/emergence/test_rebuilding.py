"""What is learned and linked with a memo of other inputs is what is from scratch, to the bit."""

import copy
import shutil
from dataclasses import replace

import pytest

from loaders.records import Concept, Correspondence, Label, Note, Opposition, Sense, Term, Word
from termloom.model.emergence import Lookup, Meanings, classify_labels, emerge, weighing
from termloom.model.memo import Memo
from termloom.model.speciality import learn_speciality
from termloom.model.text.parsing import Parser


def named(thesaurus, label):
    return next(c for c in thesaurus.concepts if c.label("en").lower() == label)


def entry(term, definition="a fall in the size of a good while its price stays"):
    return Sense(f"new {term}", (Word(term, "en"),), definition=definition, language="en")


def new_term(thesaurus, glossary):
    glossary.senses.append(entry("shrinkflation"))


def new_names_in_old_texts(thesaurus, glossary):
    glossary.senses += [entry("goods"), entry("rate"), entry("interest rates", "what loans cost")]


def new_concept(thesaurus, glossary):
    labels = [Label("Rural income", "en"), Label("Countryside earnings", "en", "alternative")]
    thesaurus.concepts.append(Concept("a:first", labels, broader=[named(thesaurus, "poverty").uri]))


def new_labels(thesaurus, glossary):
    for concept in thesaurus.concepts[::9]:
        *modifiers, _ = concept.label("en").split()
        concept.labels.append(Label(" ".join([*modifiers, "policy"]), "en", "alternative"))


def moved_concept(thesaurus, glossary):
    named(thesaurus, "rural population").broader = [named(thesaurus, "urban population").uri]
    named(thesaurus, "inflation").notes.append(Note("Prices swell, as opposed to poverty.", "en"))


def removals(thesaurus, glossary):
    del thesaurus.concepts[::17], glossary.senses[::3]


def statements(thesaurus, glossary):
    thesaurus.correspondences.append(Correspondence("Inflation", "Music"))
    thesaurus.oppositions.append(Opposition("poverty", "inflation"))


def build(general, thesaurus, glossary, memo, folder, corpus=None):
    speciality = learn_speciality(general, thesaurus, [glossary], memo=memo)
    speciality.save(folder)
    links = emerge(general, speciality, thesaurus, [glossary], corpus, memo)
    return links, [file.read_bytes() for file in folder.iterdir()]


@pytest.fixture(scope="module")
def first(example, tmp_path_factory):
    memo, model = Memo(tmp_path_factory.mktemp("memo"), "first"), tmp_path_factory.mktemp("model")
    return memo, build(example.general, example.thesaurus, *example.glossaries, memo, model)


@pytest.fixture
def memo(first, tmp_path):
    return Memo(shutil.copytree(first[0].folder, tmp_path / "memo"), "second")


@pytest.mark.parametrize(
    "change",
    [
        new_term,
        new_names_in_old_texts,
        new_concept,
        new_labels,
        moved_concept,
        removals,
        statements,
    ],
)
def test_a_rebuild_equals_a_build_from_scratch(example, first, memo, tmp_path, change):
    records = copy.deepcopy((example.thesaurus, *example.glossaries))
    change(*records)
    again = build(example.general, *records, memo, tmp_path / "again")
    assert again == build(example.general, *records, Memo(), tmp_path / "scratch") != first[1]


def test_unchanged_inputs_give_the_same_from_the_memo_alone(example, first, memo, tmp_path):
    records = example.thesaurus, *example.glossaries
    assert (
        build(example.general, *records, replace(memo, version="first"), tmp_path / "m") == first[1]
    )


def test_a_speciality_that_grows_from_nothing(example, first, tmp_path):
    [glossary], thesaurus = example.glossaries, example.thesaurus
    unreadable = replace(thesaurus, concepts=[Concept("a", [Label("zzqx", "en")])])
    steps = [
        (replace(thesaurus, concepts=[]), []),
        (unreadable, []),
        (thesaurus, []),
        (thesaurus, glossary.senses),
    ]
    for step, (concepts, senses) in enumerate(steps):
        memo = Memo(tmp_path / "memo", str(step))
        built = build(
            example.general, concepts, replace(glossary, senses=senses), memo, tmp_path / "m"
        )
    assert built == first[1]


def test_labels_are_classed_alike_with_a_builds_memo(example, first):
    thesaurus = copy.deepcopy(example.thesaurus)
    new_labels(thesaurus, None)
    model = example.general, example.speciality, thesaurus, "en"
    assert classify_labels(*model, first[0]) == classify_labels(*model) != {}


def test_new_corpus_neighbours_are_weighed(example, first, memo, tmp_path):
    link = next(link for link in example.links if link.score < 0.9 and link.language == "en")
    model = example.general, example.thesaurus, *example.glossaries
    corpus = {Term(link.a, "en"): [(link.b, 0.8)]}
    again = build(*model, memo, tmp_path / "again", corpus)
    assert again == build(*model, Memo(), tmp_path / "scratch", corpus) != first[1]


def test_a_new_term_is_all_that_is_read_and_weighed_again(example, memo, tmp_path, monkeypatch):
    parsed, weighed = set(), []
    parse, evidence = Parser.parse, weighing.evidence
    monkeypatch.setattr(Parser, "parse", lambda *a: parsed.add(a[1]) or parse(*a))
    monkeypatch.setattr(weighing, "evidence", lambda p: weighed.extend(p.ends) or evidence(p))
    [glossary] = example.glossaries
    new = entry("shrinkflation")
    grown = replace(glossary, senses=[*glossary.senses, new])
    build(example.general, example.thesaurus, grown, memo, tmp_path / "model")
    assert parsed == {"shrinkflation", new.definition}
    assert weighed and all("shrinkflation" in (a.key, b.key) for a, b in weighed)


@pytest.mark.parametrize(
    ("language", "text"), [("en", "unskilled workers"), ("fr", "pauvreté"), ("it", "povertà")]
)
def test_a_look_up_needs_only_the_memo(example, first, language, text):
    memo = replace(first[0], read_only=True)
    kept = Meanings(example.general, example.speciality, lambda: pytest.fail("read"), memo)
    found, expected = (
        Lookup(m, language).related("antonym", text) for m in (kept, example.meanings)
    )
    assert found == expected and bool(found) == (language != "it")
