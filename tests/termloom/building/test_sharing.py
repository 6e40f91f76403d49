"""One server, several programs: other applications, other writers, and readers."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from graph.errors import BusyError
from termloom.building import remove
from termloom.workflows import backup, lookup
from termloom.workspace import Workspace
from tests.conftest import Cli
from tests.graphs import GENERAL, GLOSSARY, MARKETS, URI, build_markets, column, contents, rebuild


def external(blank, folder, **changes):
    address = blank.workspace.store.address
    login = {"NEO4J_URI": address.uri, "NEO4J_PASSWORD": address.password}
    return Cli(folder, **login | changes)


def test_the_same_commands_run_against_neo4j_uri(blank, tmp_path):
    build_markets(blank)
    private = contents(blank)
    blank.cypher("MATCH (n) DETACH DELETE n")
    cli = external(blank, tmp_path)
    cli("load", "general", GENERAL)
    cli("build", MARKETS, "--glossary", GLOSSARY)
    assert contents(blank) == private
    assert cli.json("status")["password_file"] is None
    assert not (tmp_path / "server").exists()


def test_a_wrong_password_or_address_is_one_message(blank, tmp_path):
    wrong = external(blank, tmp_path, NEO4J_PASSWORD="not-the-password")
    assert "refused the password" in wrong.error("build", MARKETS)
    assert "address" in external(blank, tmp_path, NEO4J_URI="localhost").error("status")
    assert column(blank, "MATCH (n) RETURN count(n)") == [0]


def test_another_application_is_left_alone(blank, tmp_path):
    blank.cypher(
        """
        UNWIND [1, 2] AS twice
        CREATE (t:Term {key: 'tax', language: 'en', checksum: 0}), (:Term {checksum: 0}),
               (c:Concept:Speciality {ontology: 'markets', uri: $uri, source: 'markets'}),
               (t)-[:LABEL_OF {source: 'markets'}]->(c),
               (t)-[:SYNONYM_OF {space: 'markets', run: 1}]->(c),
               (:Ontology {name: 'markets', role: 'general'}), (:Run {id: 1, state: 'running'}),
               (:Schema {version: 99}), (:Sense {source: 'markets', id: $uri})
        """,
        uri=URI + "tax",
    )
    theirs = """
        MATCH (n) WHERE NOT n:Termloom
        RETURN elementId(n), labels(n), properties(n), [(n)-[r]-() | properties(r)]
        ORDER BY elementId(n)
    """
    before = blank.cypher(theirs)
    build_markets(blank)
    backup.back_up(blank.workspace, tmp_path / "graph.gz")
    backup.restore(blank.workspace, tmp_path / "graph.gz")
    for name in ("markets", "general"):
        remove.remove(blank.workspace, name)
    assert blank.cypher(theirs) == before
    assert column(blank, "MATCH (n:Termloom) WHERE NOT n:Run AND NOT n:Schema RETURN n") == []


def test_a_newer_schema_is_refused(blank):
    build_markets(blank)
    blank.cypher("MATCH (s:Schema) SET s.version = 2")
    assert "upgrade termloom" in blank.error("synonyms", "tax")
    assert "upgrade termloom" in blank.error("build", MARKETS)


def test_a_second_writer_waits_and_says_why(blank):
    build_markets(blank)
    with blank.workspace.writing("learn"):
        second = subprocess.Popen(
            blank.command("--workspace", blank.path, "emerge"), stderr=subprocess.PIPE, text=True
        )
        assert "Waiting for `termloom learn`" in second.stderr.readline()
        assert second.poll() is None
        with Workspace(blank.path) as reader, pytest.raises(BusyError, match="is changing"):
            reader.knowledge()
    second.communicate()
    assert second.returncode == 0


def test_eight_readers_get_whole_answers_or_busy(blank):
    def answer(workspace):
        with workspace.reading() as knowledge:
            question = lookup.ask(knowledge, "labour market", None, None)
            return lookup.show(knowledge, question, None, None)

    def read(_):
        seen = []
        with Workspace(blank.path) as workspace:
            while not done.wait(0.1):
                try:
                    seen.append(answer(workspace))
                except BusyError:
                    seen.append("busy")
        return seen

    build_markets(blank)
    whole, done = [answer(blank.workspace)], Event()
    with ThreadPoolExecutor(8) as readers:
        results = readers.map(read, range(8))
        try:
            remove.remove(blank.workspace, "markets-glossary")
            whole.append(answer(blank.workspace))
            rebuild(blank, glossaries=[GLOSSARY])
        finally:
            done.set()
    seen = [result for reader in results for result in reader]
    assert whole[0] != whole[1] and "busy" in seen
    assert all(result == "busy" or result in whole for result in seen)
