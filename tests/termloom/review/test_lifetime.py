"""Decisions across rebuilds and new releases."""

from pathlib import Path

import pytest

from graph.links import write_links
from termloom.review import workflows
from termloom.review.corrections import Correction
from termloom.review.worklist import Selection
from termloom.workflows import query
from tests.graphs import GLOSSARY, MARKETS, URI, build_markets, column, contents, rebuild

LABELS = "MATCH (:Term)-[r:LABEL_OF]->(:Concept {uri: $uri}) RETURN r.text"
PARENTS = "MATCH (:Concept {label: $label})-[:BROADER]->(parent) RETURN parent.label"
LINKED = """
MATCH (:Term {key: 'labour market'})-[r:SYNONYM_OF]-(:Term {key: 'market of labour'}) RETURN r.space
"""


@pytest.fixture
def markets(blank):
    build_markets(blank)
    return blank


def add(cli, *change, verdict="accepted", space=None, other=None):
    return workflows.add(cli.workspace, space, None, Correction(*change), verdict, "", other)


def release(tmp_path, *replacements):
    text = Path(MARKETS).read_text("utf-8")
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    (tmp_path / "markets.ttl").write_text(text, "utf-8")
    return tmp_path / "markets.ttl"


def test_acceptances_feed_the_next_build_and_undoing_them_leaves_no_trace(markets):
    before = contents(markets)
    rows = add(markets, "label", "Levy", "Tax") + add(markets, "concept", "Land tax", "Tax")
    rows += add(markets, "duplicate", "Price decrease", "Price")
    rebuild(markets, MARKETS, glossaries=[GLOSSARY])
    assert column(markets, LABELS, uri=URI + "tax") == ["Levy", "Tax"]
    assert column(markets, PARENTS, label="Land tax") == ["Tax"]
    assert rows[1]["uri"] in list(markets.workspace.knowledge().speciality().concept_uris)
    assert "Price decrease" in column(markets, LABELS, uri=URI + "price")

    workflows.undo(markets.workspace, None, [row["id"] for row in rows])
    rebuild(markets, MARKETS, glossaries=[GLOSSARY])
    assert [
        line for line in contents(markets) if '"Decision"' not in line and '"Ontology"' not in line
    ] == [line for line in before if '"Ontology"' not in line]


def test_decisions_outlive_a_new_release(markets, tmp_path, caplog):
    assert column(markets, LINKED) == ["markets"]
    [row] = add(markets, "label", "market of labour", "Labour market", verdict="rejected")
    add(markets, "label", "Townsfolk", "Urban population")
    rebuild(markets, release(tmp_path, (":urban a", ":city a")))
    assert column(markets, LINKED) == []
    _, waiting = workflows.open_worklist(markets.workspace, None, Selection(["synonyms"]), None)
    assert row["id"] not in [suggestion.proposal.id for suggestion in waiting]
    assert "kept but not applied" in caplog.text

    rebuild(markets, MARKETS)
    assert "Townsfolk" in column(markets, LABELS, uri=URI + "urban")


def judge(cli, name, a, b, *settings):
    query.run(cli.workspace, query.prepare(name, [a, b], settings, None), write=True)


@pytest.mark.parametrize("built_between", [False, True])
def test_a_rejection_in_cypher_holds_until_it_is_undone(markets, built_between):
    judge(markets, "reject-link", "labour market", "market of labour")
    if built_between:
        rebuild(markets, MARKETS, glossaries=[GLOSSARY])
    assert column(markets, LINKED) == []
    workflows.undo(markets.workspace, None, [])
    rebuild(markets, MARKETS, glossaries=[GLOSSARY])
    assert column(markets, LINKED) == ["markets"]


def test_a_decision_on_a_link_of_g_is_logged_and_undone(markets):
    status = "MATCH ()-[r:SYNONYM_OF {space: 'G'}]->() RETURN r.status"
    link = markets.workspace.knowledge().links("markets")[0]
    write_links(markets.workspace.store, [link._replace(relation="synonym", space="G")])
    [earlier] = add(markets, "label", "Levy", "Tax")
    judge(markets, "accept-link", link.a, link.b, "space=G")
    assert column(markets, status) == ["accepted"]
    [row] = workflows.decision_log(markets.workspace, "G", False)

    assert [r["id"] for r in workflows.undo(markets.workspace, None, [])] == [row["id"]]
    assert column(markets, status) == ["proposed"]
    standing = workflows.decision_log(markets.workspace, None, False)
    assert [r["id"] for r in standing] == [earlier["id"]]


def test_the_last_decision_is_found_by_its_time_and_not_its_text(markets):
    add(markets, "label", "Levy", "Tax")
    [later] = add(markets, "label", "Toll", "Tax")
    for label, moment in (("Levy", "05.12Z"), ("Toll", "05.125Z")):
        markets.cypher(
            "MATCH (d:Decision {a: $a}) SET d.at = datetime('2020-01-01T00:00:' + $moment)",
            a=label,
            moment=moment,
        )
    assert [row["id"] for row in workflows.undo(markets.workspace, None, [])] == [later["id"]]


def test_a_decision_in_one_speciality_changes_nothing_in_another(markets):
    rebuild(markets, MARKETS, name="twin", glossaries=[GLOSSARY])
    assert column(markets, LINKED) == ["markets", "twin"]
    add(markets, "label", "market of labour", "Labour market", verdict="rejected", space="twin")
    assert column(markets, LINKED) == ["markets"]

    selection = Selection(other="twin", no_encoder=True)
    _, mappings = workflows.open_worklist(markets.workspace, "markets", selection, None)
    assert mappings[0].proposal.a == mappings[0].proposal.b
    [row] = workflows.decide(markets.workspace, None, [mappings[0].proposal.id], "accepted")
    assert (row["space"], row["relation"], row["other"]) == ("markets", "mapping", "twin")
