import math
import re
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from queries.library import literal, named_queries
from termloom.cli.values import as_text

QUERIES = named_queries()


def ask(demo, name, **given):
    """A named query's rows. Whatever it writes is rolled back."""
    query = QUERIES[name]
    values = {parameter.name: parameter.value for parameter in query.parameters} | given
    with demo.workspace.store.session() as session, session.begin_transaction() as transaction:
        rows = [dict(record.items()) for record in transaction.run(query.cypher, values)]
        transaction.rollback()
    return rows


def leaves(plan):
    below = [name for child in plan.get("children", ()) for name in leaves(child)]
    return below or [plan["operatorType"]]


@pytest.mark.parametrize("query", QUERIES.values(), ids=list(QUERIES))
def test_each_query_can_be_pasted_and_answers_its_example(demo, query):
    declared = {parameter.name for parameter in query.parameters}
    assert set(re.findall(r"\$(\w+)", query.cypher)) == declared
    with demo.workspace.store.session() as session, session.begin_transaction() as transaction:
        result = transaction.run("PROFILE " + query.filled({}))
        rows, summary = list(result), result.consume()
        transaction.rollback()
    assert rows or query.name == "decisions"  # the demo has none
    assert summary.counters.contains_updates == query.writes
    if declared & {"term", "a"} and query.name != "add-opposition":
        starts = leaves(summary.profile)
        assert any("IndexSeek" in start for start in starts)
        assert not any("Scan" in start for start in starts)


def test_the_manual_lists_every_query():
    page = (Path(__file__).parents[2] / "docs" / "cypher.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([a-z-]+)[ `]", page, re.MULTILINE)) == set(QUERIES)


@settings(max_examples=25)
@given(st.text(st.sampled_from("\\u0022\"'$ab`/*\n\x0bé💰")))
@example("\\u0022 + 1 + \\u0022")
def test_a_literal_is_read_back_as_the_same_text(demo, text):
    assert demo.workspace.store.read(f"RETURN {literal(text)} AS text") == [{"text": text}]


def test_a_term_is_found_in_any_case_and_language_but_an_acronym_stays_apart(demo):
    assert ask(demo, "antonyms", term="INFLATION") == ask(demo, "antonyms", term="inflation") != []
    assert ask(demo, "concept", term="cho\u0302mage")[0]["concept"] == "unemployment"
    assert ask(demo, "senses", term="US") != ask(demo, "senses", term="us")
    assert ask(demo, "antonyms", term="inflation", space="no such space") == []


def test_angles_in_cypher_are_those_of_the_model(demo):
    general = demo.workspace.knowledge().general
    a, b = (general.term_vectors[[general.key_row(word, "en")]] for word in ("cat", "dog"))
    cosine = float(a.multiply(b).sum())
    [row] = ask(demo, "angle", a="cat", b="dog")
    assert row["radians"] == pytest.approx(math.acos(cosine), abs=2e-3)
    shares = [row["share"] for row in ask(demo, "shared-concepts", a="cat", b="dog", top=64)]
    assert sum(shares) == pytest.approx(cosine, abs=0.02)
    assert ask(demo, "angle", a="cat", b="cat")[0]["degrees"] < 1
    [strongest] = ask(demo, "strongest-concepts", term="cat", top=1)
    assert strongest["concept"] == general.axis_labels[int(a.argmax())]


def test_the_vector_index_and_plain_cypher_agree(demo):
    for near in ask(demo, "nearest-terms", top=3):
        [exact] = ask(demo, "angle", a="inflation", b=near["term"])
        assert near["angle"] == pytest.approx(exact["radians"], abs=5e-3)


def test_a_context_reorders_the_links_by_their_fit(demo):
    antonyms = [row["antonym"] for row in ask(demo, "antonyms", term="inflation")]
    for antonym in antonyms:
        rows = ask(demo, "antonyms-in-context", term="inflation", context=antonym)
        assert rows[0]["fit"] == 1 and {row["antonym"] for row in rows} == set(antonyms)


def test_the_path_runs_from_the_speciality_to_the_top_of_g(demo):
    [row] = ask(demo, "path-to-general")
    assert as_text(row["path"]).startswith("(inflation)-[:CORRESPONDS_TO]->")
    assert all("General" in node.labels for node in row["path"].nodes[1:]) and len(row["path"]) > 2


def test_cross_links_count_the_steps_through_the_nearest_common_ancestor(demo):
    concepts = demo.workspace.knowledge().thesaurus("economics").concepts
    labels = {concept.uri: concept.label() for concept in concepts}
    tree = nx.DiGraph((c.label(), labels[parent]) for c in concepts for parent in c.broader)
    rows = ask(demo, "cross-links", top=1000)
    for row in rows:
        a, b = (nx.shortest_path_length(tree, row[end]) for end in ("concept_a", "concept_b"))
        assert row["steps"] == min((a[up] + b[up] for up in a.keys() & b.keys()), default=None)
    assert 2 in {row["steps"] for row in rows}


def test_the_first_polysemous_terms_are_those_of_the_whole_list(demo):
    rows = ask(demo, "polysemous-terms", top=1000)
    meanings = [(len(row["concepts"]), row["dictionary_senses"]) for row in rows]
    assert meanings == sorted(meanings, reverse=True) and min(meanings) == (1, 2)
    assert ask(demo, "polysemous-terms", top=5) == rows[:5]


def test_the_runs_changes_add_up_to_the_links(demo):
    runs = ask(demo, "runs", top=1000)
    changes = [row for run in runs for row in ask(demo, "run-changes", run=run["run"], top=10_000)]
    gained = sum((row["before"] is None) - (row["after"] is None) for row in changes)
    assert gained == sum(r["synonym_links"] + r["antonym_links"] for r in ask(demo, "overview")) > 0


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("add-concept", {"parent": "no such concept"}),
        ("add-concept", {"label": "Inflation"}),
        ("add-concept", {"label": " "}),
        ("add-correspondence", {"general": "no such concept"}),
        ("add-correspondence", {"weight": 0}),
        ("add-opposition", {"b": "wage"}),
        ("add-opposition", {"kind": "sideways"}),
        ("reject-link", {"b": "cat"}),
    ],
)
def test_a_change_that_makes_no_sense_is_not_made(demo, name, given):
    assert ask(demo, name, **given) == []
