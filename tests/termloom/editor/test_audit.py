from dataclasses import replace

import numpy as np
import pytest

from loaders.records import Concept, Label, Thesaurus
from termloom.editor.audit import likely_duplicates, mappings, misplaced_concepts
from termloom.editor.audit.nearest import nearest_concepts
from termloom.editor.labels.label_index import LabelIndex
from termloom.editor.matrices import cosines
from termloom.editor.ranking.comparison import blend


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


def test_a_close_neighbour_is_that_of_an_exact_search_and_never_a_linked_one(index, thesaurus):
    names = ["barn owls", "motor buses", "railway yards"]
    added = [Concept(name, [Label(name, "en")]) for name in names]
    grown = rebuilt(index, thesaurus.concepts + added)
    catalogue = grown.catalogue
    views = (grown.views.common_meaning, "spelling", "senses")
    exact = blend({view: cosines(grown.centres(view), grown.centres(view)) for view in views})
    exact[catalogue.surroundings.nonzero()] = 0
    nearest, nearness = nearest_concepts(grown, grown, catalogue.surroundings)
    rows = [catalogue.uris.find(name) for name in names]
    assert nearest[rows].tolist() == exact[rows].argmax(axis=1).tolist()
    assert nearness[rows] == pytest.approx(exact[rows].max(axis=1), abs=1e-5)
    found = np.flatnonzero(nearness)
    assert not catalogue.surroundings[found, nearest[found]].any()
    assert not catalogue.heading[[*found, *nearest[found]]].any()
