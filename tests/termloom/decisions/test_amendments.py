import random
from copy import deepcopy

import pytest

from graph.decisions import Decision, Proposal, standing
from loaders.checks import check
from loaders.records import Concept, Correspondence, Label, Link, Opposition, SenseId, Thesaurus
from termloom.decisions import apply_decisions, decide_links


def garden(**parents):
    concepts = [
        Concept(f"g:{name}", [Label(name, "en")], broader=[f"g:{p}" for p in above.split()])
        for name, above in parents.items()
    ]
    return Thesaurus("garden", concepts=concepts)


def decision(relation, a, b, verdict="accepted", links=(), **details):
    return Decision(Proposal("garden", relation, a, b, "en", **details), verdict, links=links)


def amended(thesaurus, *decisions):
    result = apply_decisions(thesaurus, decisions)
    return {concept.uri: concept for concept in result.concepts}, result


def test_a_label_is_added_and_the_original_is_left_alone():
    thesaurus = garden(plant="", tree="plant")
    before = deepcopy(thesaurus)
    concepts, _ = amended(thesaurus, decision("label", "Arbor", "g:tree"))
    assert concepts["g:tree"].labels == [Label("tree", "en"), Label("Arbor", "en", "alternative")]
    assert thesaurus == before


@pytest.mark.parametrize("tag", ["en-GB", "und"])
def test_a_new_label_takes_the_tag_that_the_thesaurus_uses(tag):
    thesaurus = Thesaurus("garden", concepts=[Concept("g:a", [Label("harbour", tag)])])
    concepts, _ = amended(thesaurus, decision("label", "haven", "g:a"))
    assert concepts["g:a"].labels[1].language == tag


def test_a_synonym_of_a_label_becomes_a_label_unless_it_holds_in_one_context():
    concepts, _ = amended(
        garden(plant="", tree="plant"),
        decision("synonym", "tree", "arbor"),
        decision("synonym", "plant", "factory", context="industry"),
    )
    assert [len(concepts[uri].labels) for uri in ("g:tree", "g:plant")] == [2, 1]


def test_a_new_concept_gets_a_uri_in_the_thesaurus_namespace():
    new = decision(
        "concept", "oak", "g:tree", definition="It has acorns.", translations=("fr=chêne",)
    )
    concepts, _ = amended(garden(plant="", tree="plant"), new)
    [oak] = (concept for uri, concept in concepts.items() if uri.startswith("g:new-"))
    assert oak.labels == [Label("oak", "en"), Label("chêne", "fr")]
    assert (oak.broader, oak.notes[0].text) == (["g:tree"], "It has acorns.")


def test_a_concept_that_a_new_release_has_published_is_not_made_twice():
    release = garden(plant="", tree="plant", oak="tree")
    _, result = amended(release, decision("concept", "Oak", "g:tree"))
    assert result == release


def test_a_merge_hands_over_labels_children_and_related_links():
    thesaurus = garden(plant="", tree="plant", arbor="plant", oak="arbor", saw="")
    concepts, _ = amended(
        thesaurus,
        decision("related", "g:saw", "g:arbor"),
        decision("duplicate", "g:arbor", "g:tree"),
    )
    assert concepts["g:arbor"] == Concept(
        "g:arbor", [Label("arbor", "en")], deprecated=True, replaced_by=["g:tree"]
    )
    assert Label("arbor", "en", "alternative") in concepts["g:tree"].labels
    assert (concepts["g:oak"].broader, concepts["g:saw"].related) == (["g:tree"], ["g:tree"])


def test_a_decision_follows_a_concept_to_its_replacement():
    concepts, _ = amended(
        garden(plant="", tree="plant", arbor="plant"),
        decision("duplicate", "g:arbor", "g:tree"),
        decision("label", "timber", "g:arbor"),
    )
    assert Label("timber", "en", "alternative") in concepts["g:tree"].labels


def test_a_move_leaves_one_parent_for_another():
    thesaurus = garden(plant="", tree="plant", herb="plant", oak="herb")
    concepts, _ = amended(thesaurus, decision("broader", "g:oak", "g:tree", replaces="g:herb"))
    assert concepts["g:oak"].broader == ["g:tree"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (("broader", "g:plant", "g:oak"), "cycle"),
        (("related", "g:plant", "g:oak"), "hierarchy already joins"),
        (("label", "Oak", "g:plant"), 'already a label of "oak"'),
        (("label", "elm", "g:gone"), "not a concept in use"),
    ],
)
def test_a_decision_that_no_longer_fits_is_passed_over_with_a_notice(change, cause):
    thesaurus = garden(plant="", tree="plant", oak="tree")
    _, result = amended(thesaurus, decision(*change))
    assert result.concepts == thesaurus.concepts
    assert cause in result.notices[0]


def test_oppositions_and_correspondences_feed_the_next_learning():
    _, result = amended(
        garden(sun="", shade=""),
        decision("opposite", "g:sun", "g:shade", kind="scalar"),
        decision("correspondence", "g:sun", "roget:Light"),
        decision("correspondence", "g:shade", "roget:Ghost", "rejected"),
    )
    assert result.oppositions == [Opposition("g:shade", "g:sun", "scalar")]
    assert result.correspondences == [
        Correspondence("g:sun", "roget:Light", 1.0),
        Correspondence("g:shade", "roget:Ghost", 0.0),
    ]


@pytest.mark.parametrize("seed", range(150))
def test_no_run_of_acceptances_brings_in_a_fault(seed):
    chance = random.Random(seed)
    names = [f"c{number}" for number in range(12)]
    thesaurus = garden(c0="", **{n: chance.choice(names[:i]) for i, n in enumerate(names) if i})
    decisions = []
    for _ in range(10):
        relation = chance.choice(["label", "concept", "duplicate", "related", "broader"])
        a, b, old = (f"g:{name}" for name in chance.choices(names, k=3))
        term = chance.choice([*names[:3], "x", "y", "z"])
        decisions.append(
            decision(relation, term if relation in ("label", "concept") else a, b, replaces=old)
        )
    _, result = amended(thesaurus, *decisions)
    faults = {f.code for f in check(result) if f.severity != "note"}
    assert not faults
    assert {concept.uri for concept in result.concepts} >= {f"g:{name}" for name in names}


def link(a, b, concept_b="", relation="synonym", space="garden", context=""):
    sense_b = SenseId(space, concept_b) if concept_b else SenseId("wordnet", b)
    return Link(
        relation,
        a,
        b,
        "en",
        space,
        context,
        0.9,
        0.2,
        SenseId("wordnet", a),
        sense_b,
        (),
        "",
        False,
    )


def test_a_rejection_holds_for_every_label_of_the_concept_but_in_one_speciality():
    links = [
        link("arbor", "tree", "g:tree"),
        link("arbor", "woody plant", "g:tree", context="forest"),
        link("arbor", "tree", "g:tree", space="graphs"),
        link("arbor", "spindle", "g:axle"),
    ]
    assert decide_links(links, [decision("label", "Arbor", "g:tree", "rejected")]) == links[2:]


def test_an_accepted_link_stays_when_it_is_no_longer_proposed():
    old = link("arbor", "tree")
    accepted = decision("synonym", "tree", "arbor", links=(old,))
    assert decide_links([], [accepted]) == [old._replace(status="accepted")]


def test_the_last_word_stands_and_undoing_leaves_none():
    history = [decision("synonym", "a", "b"), decision("synonym", "B", "A", "rejected")]
    assert standing(history) == history[1:]
    assert standing([*history, decision("synonym", "a", "b", "undone")]) == []
