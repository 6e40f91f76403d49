"""The graph is read again only if someone else has written to it, and then always."""

import logging

import pytest

from graph.reader import read_thesaurus
from graph.sources import read_sources
from termloom.building import workflows
from termloom.workspace import Workspace
from tests.graphs import GLOSSARY, MARKETS, URI, build_markets, contents, load_general, rebuild

NEW_CONCEPT = (
    "CREATE (:Termloom:Concept:Speciality {ontology: 'markets', uri: 'urn:x', label: 'toll'})"
)


def uris(cli):
    return {concept.uri for concept in cli.workspace.knowledge().thesaurus("markets").concepts}


def test_a_snapshot_equals_a_reading(blank):
    build_markets(blank)
    store = blank.workspace.store
    source = read_sources(store)["markets"]
    assert list((blank.workspace.cache / "snapshots/specialities").glob("*.json"))
    assert blank.workspace.snapshots.thesaurus(source) == read_thesaurus(store, source)


def test_our_own_writes_do_not_have_g_read_again(blank, caplog):
    caplog.set_level(logging.INFO, "termloom")
    load_general(blank)
    rebuild(blank, MARKETS)
    assert "Reading the general lexicon" in caplog.text
    caplog.clear()
    workflows.load_words(blank.workspace, "glossary", GLOSSARY, None, None, None)
    rebuild(blank)
    assert "Reading the general lexicon" not in caplog.text


def test_an_edit_between_runs_is_seen_at_once(blank):
    build_markets(blank)
    assert URI + "tax" in uris(blank)
    blank.cypher(NEW_CONCEPT)
    assert "urn:x" in uris(blank)


@pytest.mark.parametrize(
    "extra", ["", " WITH 1 AS one MATCH (c {uri: 'urn:x'}) SET c.unheard_of = 1"]
)
def test_an_edit_in_the_midst_of_our_writes_is_seen(blank, extra):
    build_markets(blank)
    with blank.workspace.locked(), blank.workspace.store.transaction() as ours:
        ours.write("MATCH (run:Run) SET run.at = datetime()")
        with Workspace(blank.path) as stranger:
            stranger.store.write(NEW_CONCEPT + extra)
    assert "urn:x" in uris(blank)


def test_an_edit_through_the_query_command_with_new_names_is_seen(blank):
    build_markets(blank)
    edit = (
        "MATCH (c:Speciality {label: 'Tax'}) SET c += {definition: 'a toll', aa: 1, bb: 2, cc: 3}"
    )
    blank("query", "--write", edit)
    concepts = blank.workspace.knowledge().thesaurus("markets").concepts
    assert "a toll" in [note.text for concept in concepts for note in concept.notes]


def test_a_concept_deleted_and_made_again_gets_its_vector(blank):
    build_markets(blank)
    blank.cypher(NEW_CONCEPT)
    rebuild(blank)
    before = contents(blank)
    blank.cypher("MATCH (c:Concept {uri: 'urn:x'}) DETACH DELETE c")
    blank.cypher(NEW_CONCEPT)
    rebuild(blank)
    assert contents(blank) == before
