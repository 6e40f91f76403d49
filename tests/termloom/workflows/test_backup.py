import gzip
import shutil

from graph.decisions import Decision, Proposal, append_decisions, read_decisions
from tests.graphs import DATA, URI, build_markets, column, contents, rebuild


def test_a_backup_carries_everything(blank, tmp_path):
    build_markets(blank)
    proposal = Proposal("markets", "related", URI + "tax", URI + "labour")
    append_decisions(blank.workspace.store, [Decision(proposal, "accepted", "a note")])
    blank.cypher(
        """
        MATCH (c:Speciality {label: 'Tax'}), (g:General {label: 'tax'})
        SET c:`Our ``own`` label`, c += {
            checked: date('2020-02-03'), terms: [duration('P1M2DT3S')], mass: 0.123456789,
            due: datetime('2020-07-03T04:05[Europe/Paris]'), opens: time('09:00+01:00'),
            office: point({latitude: 1.5, longitude: 2.5}), limits: [0.5, 1.0 / 0, 0.0 / 0]
        }
        CREATE (c)-[:`SEE ALSO` {since: localdatetime('2020-02-03T04:05')}]->(g)
        """
    )
    rebuild(blank)
    before, decisions = contents(blank, history=True), read_decisions(blank.workspace.store)
    answer = blank.json("neighbours", "tax")
    totals = blank.json("backup", tmp_path / "graph.gz")

    blank.cypher("MATCH (n) DETACH DELETE n")
    shutil.rmtree(blank.workspace.cache)
    assert blank.json("restore", tmp_path / "graph.gz") == totals
    assert contents(blank, history=True) == before
    assert read_decisions(blank.workspace.store) == decisions
    assert blank.json("neighbours", "tax") == answer


def test_restoring_asks_first_and_refuses_a_damaged_or_newer_file(blank, tmp_path):
    build_markets(blank)
    before, path = contents(blank, history=True), tmp_path / "graph.gz"
    path.write_text("a thesaurus")
    assert "not a backup" in blank.error("backup", path)
    path.unlink()
    blank.cypher("MATCH (c:Speciality {label: 'Tax'}) CREATE (:Note)-[:ABOUT]->(c)")
    assert "1 edges" in blank("backup", path).stderr
    assert "1 edges" in blank("restore", path, input="n\n", status=1).stderr
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    assert "damaged" in blank.error("restore", path, "--yes")
    path.write_bytes(gzip.compress(gzip.decompress(whole).replace(b'"version":1', b'"version":2')))
    assert "upgrade termloom" in blank.error("restore", path, "--yes")
    assert contents(blank, history=True) == before


def test_a_version_1_backup_opens_and_builds(blank):
    blank("restore", DATA / "version-1.termloom.gz")
    rebuild(blank)
    assert column(blank, "MATCH (c:Speciality) RETURN count(c.vector)") == [10]
    assert column(blank, "MATCH (c {label: 'Tax'})-[:RELATED]-(o) RETURN o.label") == [
        "Labour market"
    ]
    assert blank.json("antonyms", "price increase")[0]["term"] == "Price decrease"


def test_vectors_of_a_removed_g_come_back_whole(blank, tmp_path):
    build_markets(blank)
    blank("remove", "general", "--yes")
    before = contents(blank)
    blank("backup", tmp_path / "graph.gz")
    blank("restore", tmp_path / "graph.gz", "--yes")
    assert contents(blank) == before
