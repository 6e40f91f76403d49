"""What users add in Cypher counts, and outlives a new release of their thesaurus."""

from pathlib import Path

import pytest

from graph.decisions import Decision, Proposal, append_decisions
from termloom.building import remove, workflows
from tests.graphs import MARKETS, URI, build_markets, column, contents, load_general, rebuild

PARENTS = "MATCH ({uri: $uri})-[:BROADER]->(parent) RETURN parent.label"


def next_release(folder):
    """Rural population goes, Tax is renamed, and Levy arrives."""
    lines = Path(MARKETS).read_text().replace('"Tax"@en', '"Taxation"@en').splitlines()[:-1]
    path = folder / "markets.ttl"
    path.write_text("\n".join([*lines, ':levy a skos:Concept ; skos:prefLabel "Levy"@en .']))
    return path


def decide(cli, verdict, relation, a, b, **fields):
    proposal = Proposal("markets", relation, a, b, **fields)
    append_decisions(cli.workspace.store, [Decision(proposal, verdict)])


def test_a_release_reports_its_changes_and_equals_a_first_build(blank, tmp_path):
    build_markets(blank)
    [report] = rebuild(blank, next_release(tmp_path))["loaded"]
    assert (report["added"], report["removed"]) == ([URI + "levy"], [URI + "rural"])
    assert URI + "tax" in report["changed"] and URI + "price" not in report["changed"]
    rebuild(blank, MARKETS)
    there_and_back = contents(blank)
    blank.cypher("MATCH (n) DETACH DELETE n")
    build_markets(blank)
    assert contents(blank) == there_and_back


def test_what_goes_and_returns_before_learning_gets_its_vectors_back(blank, tmp_path):
    build_markets(blank)
    before = contents(blank)
    for file in (next_release(tmp_path), MARKETS):
        workflows.load_speciality(blank.workspace, str(file), None, None)
    rebuild(blank)
    assert contents(blank) == before
    remove.remove(blank.workspace, "general")
    load_general(blank)
    rebuild(blank, MARKETS)
    assert contents(blank) == before


def test_cypher_additions_count_and_survive(blank, tmp_path):
    build_markets(blank)
    blank.cypher(
        """
        MATCH (rural {uri: $uri + 'rural'}), (tax {uri: $uri + 'tax'}),
              (water:General {label: 'water'})
        CREATE (own:Termloom:Concept:Speciality {
                   ontology: 'markets', uri: 'urn:own', label: 'Village people'
               }),
               (own)-[:BROADER]->(rural), (tax)-[:CORRESPONDS_TO]->(water)
        SET tax.reviewed_by = 'Ana'
        """,
        uri=URI,
    )
    for files in ([], [next_release(tmp_path)]):
        rebuild(blank, *files)
        assert column(blank, PARENTS, uri="urn:own") == ["Rural population"]
        assert column(blank, "MATCH (c {uri: 'urn:own'}) RETURN size(c.axes) > 0") == [True]
        assert column(
            blank, "MATCH ({reviewed_by: 'Ana'})-[:CORRESPONDS_TO]->(g) RETURN g.label"
        ) == ["water"]
    assert column(blank, "MATCH (c {uri: $uri}) RETURN c.deprecated", uri=URI + "rural") == [True]
    assert blank.json("show", "village people")["concepts"][0]["uri"] == "urn:own"


@pytest.mark.parametrize(
    "addition",
    ["SET c:Checked", "SET c.notes = ['Ask Ana']", "CREATE (c)-[:SEE {source: 'ILO report'}]->(t)"],
)
def test_any_addition_keeps_a_dropped_concept(blank, tmp_path, addition):
    build_markets(blank)
    match = "MATCH (c:Speciality {label: 'Rural population'}), (t:Speciality {label: 'Price'})"
    blank.cypher(f"{match} {addition} SET t.notation = 'P1'")
    blank.cypher("MATCH (t:Term {key: 'prix'}) SET t.checked = true")
    release = next_release(tmp_path)
    release.write_text(release.read_text().replace(', "Prix"@fr', ""))
    rebuild(blank, release)
    assert column(blank, f"{match} RETURN [c.withdrawn, t.notation]") == [[True, "P1"]]
    assert column(blank, "MATCH (t {checked: true}) RETURN t.key") == ["prix"]


def test_loosely_typed_cypher_is_understood(blank):
    build_markets(blank)
    blank.cypher(
        """
        MATCH (tax:Speciality {label: 'Tax'})
        CREATE (:Termloom:Term {key: 'toll'})-[:LABEL_OF]->(tax)
        CREATE (:Termloom:Concept:Speciality {
            ontology: 'markets', uri: 'urn:own', label: 'Crop price', source: 'ILO report'
        })
        WITH 1 AS one UNWIND [null, date('2020-01-01')] AS at
        CREATE (:Termloom:Decision {
            space: 'markets', relation: 'related', a: $a, b: $b, verdict: 'rejected', at: at
        })
        """,
        a=URI + "tax",
        b=URI + "labour",
    )
    decide(blank, "accepted", "related", URI + "tax", URI + "labour")
    rebuild(blank)
    assert blank.json("show", "toll")["concepts"][0]["related"] == ["Labour market"]
    assert blank.json("show", "crop price")["concepts"][0]["uri"] == "urn:own"


def test_a_link_deleted_with_no_decision_is_found_again(blank):
    found = build_markets(blank)["links"]["appeared"]
    blank.cypher("MATCH ()-[link:SYNONYM_OF|ANTONYM_OF]->() DELETE link")
    assert rebuild(blank)["links"]["appeared"] == found > 0


def test_a_change_to_g_in_cypher_is_noticed(blank):
    build_markets(blank)
    rebuild(blank)
    blank.cypher(
        """
        CREATE (:Termloom:Concept:General {ontology: 'general', uri: 'urn:debt', label: 'debt'})
        """
    )
    rebuild(blank)
    assert column(blank, "MATCH (c {uri: 'urn:debt'}) RETURN c.axis IN c.axes") == [True]
    assert column(blank, "MATCH (c:Speciality) RETURN DISTINCT size(c.vector)") == [19]


def test_dense_vectors_follow_a_change_to_g(blank):
    build_markets(blank)
    of_tax = (
        "MATCH (t:SpecialityTerm {key: 'tax'}) RETURN t.axes AS a, t.weights AS w, t.vector AS v"
    )
    [before] = blank.cypher(of_tax)
    blank.cypher(
        """
        MATCH (tax:Term {key: 'tax', language: 'en'}), (money:General {label: 'money'})
        CREATE (tax)-[:LABEL_OF]->(money)
        """
    )
    rebuild(blank)
    [after] = blank.cypher(of_tax)
    assert after["w"] != before["w"]
    assert [after["v"][axis] for axis in after["a"]] == after["w"]


def test_decisions_amend_the_graph_survive_a_release_and_can_be_undone(blank, tmp_path):
    build_markets(blank)
    untouched = contents(blank)
    decisions = [
        ("accepted", "broader", URI + "labour", URI + "people", {"replaces": URI + "economy"}),
        ("accepted", "duplicate", URI + "vat", URI + "tax", {}),
        ("accepted", "concept", "Crop price", URI + "price", {"language": "en"}),
        ("rejected", "synonym", "labour market", "market of labour", {"language": "en"}),
    ]
    for *decision, fields in decisions:
        decide(blank, *decision, **fields)
    for files in ([], [next_release(tmp_path)], [MARKETS]):
        rebuild(blank, *files)
        assert column(blank, PARENTS, uri=URI + "labour") == ["Population"]
        assert column(blank, "MATCH (c {deprecated: true}) RETURN c.uri") == [URI + "vat"]
        assert column(blank, "MATCH ({label: 'Crop price'})-[:BROADER]->(p) RETURN p.label") == [
            "Price"
        ]
        assert not column(
            blank, "MATCH ({key: 'labour market'})-[r]-({key: 'market of labour'}) RETURN r"
        )

    for _, *decision, fields in decisions:
        decide(blank, "undone", *decision, **fields)
    rebuild(blank)
    assert [line for line in contents(blank) if '"Decision"' not in line] == untouched
