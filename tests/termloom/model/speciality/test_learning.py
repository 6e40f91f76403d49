import random
from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest

from loaders.lexicon.glossary import read_glossary
from loaders.records import (
    Concept,
    Correspondence,
    Label,
    Lexicon,
    Note,
    Opposition,
    Sense,
    Thesaurus,
    Word,
)
from loaders.thesaurus import read_thesaurus
from termloom.model.columns import cells, take
from termloom.model.spaces import JointSpace, LiteralSpace, SpecialitySpace
from termloom.model.speciality import Speciality, learn_speciality
from termloom.model.speciality.analysis import analyse_in
from termloom.model.vocabulary import concentration_changes, vocabulary
from vectors.conceptual.operators import angle, norms
from vectors.conceptual.spaces import fold

EXAMPLE = files("termloom.example")


def concept(uri, *labels, broader=(), language="en", **fields):
    named = [
        Label(text, language, "alternative" if i else "preferred") for i, text in enumerate(labels)
    ]
    return Concept(uri, named, broader=list(broader), **fields)


def glossary(*entries, language="en"):
    senses = [
        Sense(f"{term}#{number}", (Word(term, language),), definition=text, language=language)
        for number, (term, text) in enumerate(entries)
    ]
    return Lexicon("glossary", "glossary", senses)


TWO_BANKS = Thesaurus(
    "banks",
    concepts=[
        concept("finance", "Finance", "Money and credit"),
        concept("lender", "Banks", broader=["finance"]),
        concept("loans", "Loans", broader=["finance"]),
        concept("mortgages", "Mortgages", broader=["loans"]),
        concept("rivers", "Rivers"),
        concept("shore", "Banks", broader=["rivers"]),
        concept("slopes", "Slopes beside water", broader=["rivers"]),
    ],
)


def heads(general, speciality, uri):
    """A concept's correspondences by the general concept's label, the weightiest first."""
    found = sorted(speciality.correspondences, key=lambda entry: -entry.weight)
    return {
        general.concept_labels[general.concept_uris.find(entry.general)]: entry.origin
        for entry in found
        if entry.speciality == uri
    }


def readings(speciality, key, language):
    """How each word of a term was read."""
    rows = np.flatnonzero(speciality.readings.term == speciality.find(key, language))
    return [take(speciality.readings, row) for row in rows]


def assert_complete(speciality):
    for vectors in (speciality.sense_vectors, speciality.term_vectors):
        assert np.allclose(norms(vectors), 1, atol=1e-5)
        assert np.diff(vectors.indptr).max(initial=0) <= 64
    assert {entry.speciality for entry in speciality.correspondences} == set(speciality.axes)


def by_sense(speciality):
    vectors = speciality.sense_vectors
    return {
        sense: (vectors[[row]].indices.tolist(), vectors[[row]].data.tobytes())
        for row, sense in enumerate(speciality.senses)
    }


@pytest.fixture(scope="module")
def sources():
    thesaurus = read_thesaurus(str(EXAMPLE / "economics.ttl"))
    return thesaurus, [read_glossary(str(EXAMPLE / "glossary.csv"), "terms", "en")]


@pytest.fixture(scope="module")
def economics(general, sources):
    return learn_speciality(general, *sources)


def test_everything_gets_a_vector(economics):
    assert_complete(economics)
    assert economics.coverage["en"].in_lexicon > 50
    assert economics.coverage["fr"][1:] == (0, 0)


@pytest.mark.parametrize(
    "concepts",
    [
        [],
        [concept("nameless")],
        [concept("a", "hen", broader=["b"]), concept("b", "egg", broader=["a", "b", "outside"])],
        [concept("a", "Zzqx", deprecated=True, replaced_by=["b"]), concept("b", "radio")],
        [concept("a", "налог", language="ru"), concept("b", "пошлина", language="ru")],
        [concept("a", "...", " ", "the")],
    ],
    ids=["none", "no label", "cycles", "deprecated", "no lexicon", "no words"],
)
@pytest.mark.parametrize("entries", [[], [("owl", "a bird that hunts at night"), ("zzqx", "")]])
def test_awkward_thesauri(general, concepts, entries):
    speciality = learn_speciality(general, Thesaurus("t", concepts=concepts), [glossary(*entries)])
    assert_complete(speciality)
    assert analyse_in(general, speciality, ["night owls"], "en", "bird").vectors.nnz


def test_a_label_is_read_in_the_context_of_its_kin(general):
    speciality = learn_speciality(general, TWO_BANKS)
    by_concept = {speciality.axes[r.sense]: r for r in readings(speciality, "banks", "en")}
    for uri, expected in (("lender", "financial institution"), ("shore", "sloping land")):
        reading = by_concept[uri]
        assert expected in general.definitions[reading.general_sense]
        assert reading.whole and reading.confidence > 0.5
    assert (
        heads(general, speciality, "lender").keys().isdisjoint(heads(general, speciality, "shore"))
    )


def test_a_context_chooses_among_a_terms_concepts(general):
    speciality = learn_speciality(general, TWO_BANKS)
    for context, uri in (("money", "lender"), ("river", "shore")):
        vector = analyse_in(general, speciality, ["bank"], "en", context).vectors
        assert speciality.axes[angle(speciality.concept_vectors, vector).argmin()] == uri


def test_an_unreadable_concept_takes_after_its_nearest_readable_kin(general):
    chain = [concept(f"c{i}", f"zzq{i}x", broader=[f"c{i - 1}"]) for i in range(1, 30)]
    speciality = learn_speciality(
        general, Thesaurus("t", concepts=[concept("c0", "Music"), *chain])
    )
    assert "Music" in heads(general, speciality, "c29")


def test_a_language_with_no_lexicon_is_never_read_as_english(general):
    labels = [Label("fire", "en"), Label("Brand", "de")]
    speciality = learn_speciality(general, Thesaurus("t", concepts=[Concept("a", labels)]))
    german = speciality.find("brand", "de")
    assert readings(speciality, "brand", "de") == []
    assert angle(speciality.term_vectors[[german]], speciality.sense_kerns) < 0.1


@pytest.mark.parametrize(("language", "read"), [("en", True), ("de", False)])
def test_untagged_text_is_read_in_the_given_language(general, language, read):
    thesaurus = Thesaurus("t", concepts=[concept("a", "Brand", language="und")])
    speciality = learn_speciality(general, thesaurus, language=language)
    assert bool(readings(speciality, "brand", "fr")) == read


def test_a_stated_correspondence_wins_and_passes_down(general):
    stated = [Correspondence("LOANS", "music"), Correspondence("Nothing", "Music")]
    speciality = learn_speciality(general, replace(TWO_BANKS, correspondences=stated))
    assert heads(general, speciality, "loans") == {"Music": "stated"}
    assert next(iter(heads(general, speciality, "mortgages").items())) == ("Music", "proposed")
    assert "Music" not in heads(general, speciality, "finance")
    assert (
        general.axis_labels[speciality.sense_kerns[[speciality.axes.find("loans")]].argmax()]
        == "Music"
    )
    assert ["'Nothing'" in notice for notice in speciality.notices] == [True]


def test_a_vetoed_correspondence_is_never_proposed(general):
    before = learn_speciality(general, TWO_BANKS).correspondences
    vetoes = [entry._replace(weight=0, origin="stated") for entry in before]
    after = learn_speciality(general, replace(TWO_BANKS, correspondences=vetoes))
    assert_complete(after)
    assert {c[:2] for c in before}.isdisjoint(c[:2] for c in after.correspondences)


def test_an_entry_evokes_the_concept_that_it_defines(general):
    entries = glossary(
        ("bank", "a firm that takes deposits of money and lends them"),
        ("bank", "the sloping land beside a river"),
        ("overdraft", "a loan from a bank"),
    )
    speciality = learn_speciality(general, TWO_BANKS, [entries])
    evoked = [[speciality.axes[c] for c in speciality.evokes[[row]].indices] for row in (7, 8, 9)]
    assert evoked == [["lender"], ["shore"], []]
    overdraft = speciality.sense_vectors[[9]][:, speciality.general_size :]
    assert speciality.axes[overdraft.argmax()] == "loans"


def test_oppositions_come_from_labels_definitions_and_lists(general):
    concepts = [
        concept("urban", "Urban population"),
        concept("rural", "Rural population"),
        concept("linear", "Linear model"),
        concept("nonlinear", "Non-linear model"),
        concept("bull", "Bull market", notes=[Note("Prices rise, as opposed to a bear market.")]),
        concept("bear", "Bear market"),
    ]
    stated = [Opposition("urban", "Rural population", "dual", "census")]
    speciality = learn_speciality(general, Thesaurus("t", concepts=concepts, oppositions=stated))
    assert [entry[:3] for entry in speciality.oppositions] == [
        ("bear", "bull", "dual"),
        ("linear", "nonlinear", "complementary"),
    ]
    space = SpecialitySpace(general, speciality)
    pair = space.vectors(["urban population", "rural population"], "en")
    gains = [
        space.antonym_lists("en").gain(pair[[0]], pair[[1]], kind=k)
        for k in ("dual", "complementary")
    ]
    assert gains[0] > gains[1] + 0.02


def test_the_order_of_the_input_changes_nothing(general, sources, economics):
    shuffle = random.Random(0).sample
    thesaurus, (terms,) = sources
    concepts = [
        replace(c, labels=c.labels[::-1], notes=c.notes[::-1], related=c.related[::-1])
        for c in shuffle(thesaurus.concepts, len(thesaurus.concepts))
    ]
    again = learn_speciality(
        general, replace(thesaurus, concepts=concepts), [replace(terms, senses=terms.senses[::-1])]
    )
    assert by_sense(again) == by_sense(economics)
    assert (again.term_vectors != economics.term_vectors).nnz == 0
    assert list(again.term_texts) == list(economics.term_texts)


@pytest.mark.parametrize("term", ["inflation", "seigniorage"])
def test_a_new_definition_changes_only_the_vectors_near_it(general, sources, economics, term):
    thesaurus, glossaries = sources
    new = glossary((term, "what a government gains when it prints money and prices rise"))
    before, after = (
        by_sense(economics),
        by_sense(learn_speciality(general, thesaurus, [*glossaries, new])),
    )
    changed = [sense for sense in before if before[sense] != after[sense]]
    assert len(after) == len(before) + 1
    assert (term == "inflation") <= len(changed) < len(before) / 10


def test_a_saved_speciality_loads_as_it_was(economics, tmp_path):
    economics.save(tmp_path)
    loaded = Speciality.load(tmp_path)
    assert by_sense(loaded) == by_sense(economics)
    assert list(loaded.terms) == list(economics.terms)
    for name in ("correspondences", "oppositions", "coverage"):
        assert getattr(loaded, name) == getattr(economics, name)
    assert list(cells(loaded.readings)) == list(cells(economics.readings)) != []


def test_a_term_in_any_form_is_its_stored_vector(general, economics):
    stored = economics.term_vectors_in_gs([economics.find("interest rate", "en")])
    vectors = analyse_in(general, economics, ["Interest rate", "interest rates"], "en").vectors
    assert angle(vectors, stored).max() < 1e-3


def test_a_sentence_in_a_language_with_no_lexicon_is_read_by_its_terms(general, economics):
    vector = analyse_in(general, economics, ["la hausse des taux d'intérêt"], "fr").vectors
    nearest = angle(economics.concept_vectors, vector).argmin()
    assert economics.concept_labels[nearest].lower() == "interest rate"


def test_each_speciality_has_its_block_in_the_joint_space(general, economics):
    space = JointSpace(general, [learn_speciality(general, TWO_BANKS), economics])
    labels = space.strongest(space.vectors(["slopes beside water"], "en"), 10)
    assert "banks:Slopes beside water" in labels
    assert "economics:inflation" in map(
        str.lower, space.strongest(space.vectors(["inflation"], "en"), 10)
    )


def test_the_literal_space_unfolds_words_and_concepts(general, economics):
    space = LiteralSpace("all", general, [learn_speciality(general, TWO_BANKS), economics])
    vectors = space.vectors(["coin", "mortgages", "zzqx"], "en")
    coin = general.term_vectors[[general.term_row("coin", "en")]]
    assert angle(fold(vectors[[0]], len(general.axes)), coin) < 1e-3
    assert "banks:Mortgages" in space.strongest(vectors[[1]], 20)
    assert np.allclose(norms(vectors), [1, 1, 0], atol=1e-5)


def test_the_vocabulary_has_new_terms_and_special_senses(general, economics):
    found = vocabulary(general, economics, "en")
    related = general.term_rows(["stagflation", "overdraft", "levy", "shareholding"], "en")
    others = general.term_rows(["giraffe", "violin", "kidney", "sonnet"], "en")
    assert found.scores[related].min() > found.scores[others].max()
    bond = general.term_row("bond", "en")
    assert found.special[bond] and "debt" in general.definitions[found.senses[bond]]


def test_the_papers_test_scores_every_term(general):
    small = replace(general, languages={"en": [0, 3000]})
    changes = concentration_changes(small, learn_speciality(general, TWO_BANKS), "en")
    assert changes.shape == (3000,) and np.isfinite(changes).all() and changes.std() > 0
