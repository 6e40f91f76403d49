from dataclasses import replace

from loaders.records import Concept, Label, Thesaurus
from termloom.editor.audit import likely_duplicates, mappings, misplaced_concepts
from termloom.editor.labels.label_index import LabelIndex


def rebuilt(index, concepts):
    return LabelIndex.build(Thesaurus("t", concepts=concepts), "en", index.general, index.encoder)


def test_the_misplaced_concept_comes_first(index, thesaurus):
    stray = Concept("stray", [Label("sea birds", "en")], broader=["policies"])
    first = misplaced_concepts(rebuilt(index, [*thesaurus.concepts, stray]))[0]
    assert (first.subject, first.replaces, first.target) == ("stray", "policies", "birds")


def test_a_concept_entered_twice_is_found_and_siblings_are_not(index, thesaurus):
    again = Concept("again", [Label("railway station", "en")], broader=["buildings"])
    found = likely_duplicates(rebuilt(index, [*thesaurus.concepts, again]))
    pairs = [{finding.subject, finding.target} for finding in found]
    assert {"again", "railway stations"} in pairs[:2]
    assert {"moths", "beetles"} not in pairs


def test_mappings_join_what_two_thesauri_share(index):
    names = ["owl", "motorcar", "sonnet"]
    other = rebuilt(index, [Concept(name, [Label(name, "en")]) for name in names])
    found = {(finding.subject, finding.target) for finding in mappings(index, other)}
    assert found == {("owls", "owl"), ("automobiles", "motorcar")}


def test_a_flat_list_has_nothing_misplaced(index, thesaurus):
    flat = rebuilt(index, [replace(concept, broader=[]) for concept in thesaurus.concepts])
    assert misplaced_concepts(flat) == []


def test_a_negation_is_no_duplicate(index, thesaurus):
    names = ["migratory song birds", "non-migratory song birds"]
    added = [Concept(name, [Label(name, "en")], broader=["birds"]) for name in names]
    found = likely_duplicates(rebuilt(index, thesaurus.concepts + added))
    assert set(names) not in [{finding.subject, finding.target} for finding in found]
