import math
import shutil
from pathlib import Path

import pytest

from termloom.building import remove, workflows
from termloom.building.workflows import refresh
from termloom.errors import RequestError
from termloom.workflows import status
from tests.graphs import (
    GLOSSARY,
    MARKETS,
    URI,
    build_markets,
    column,
    contents,
    load_general,
    rebuild,
    turtle,
)

FARMS = """
:crop a skos:Concept ; skos:prefLabel "Crop"@en .
:land a skos:Concept ; skos:prefLabel "land tax"@en, "Prix"@fr ; skos:broader :crop .
"""


def test_the_demo_shows_unstated_links_of_both_kinds(demo):
    shown = demo.json("demo")
    assert len(shown["synonyms"]) >= 3 and len(shown["antonyms"]) >= 3
    assert shown["links"] == {"appeared": 0, "vanished": 0, "moved": 0}


def test_every_node_of_the_demo_has_a_unit_vector(demo):
    [row] = demo.cypher(
        """
        MATCH (n:Concept|Sense|Term)
        WITH n, reduce(sum = 0.0, weight IN coalesce(n.weights, []) | sum + weight ^ 2) AS square
        RETURN count(n) AS nodes, min(square) AS least, max(square) AS most,
               sum(CASE size(n.axes) WHEN size(n.weights) THEN 0 ELSE 1 END) AS uneven
        """
    )
    assert row["nodes"] > 300_000 and row["uneven"] == 0
    assert row["least"] == pytest.approx(1, abs=1e-3) == row["most"]


def test_concepts_have_correspondences_and_axes_that_join(blank):
    build_markets(blank)
    assert not column(blank, "MATCH (c:Speciality) WHERE NOT (c)-[:CORRESPONDS_TO]->() RETURN c")
    assert not column(
        blank,
        "MATCH (n:Termloom) UNWIND n.axes AS axis "
        "WITH axis WHERE NOT EXISTS { (:Concept {axis: axis}) } RETURN axis",
    )
    nearest = blank.cypher(
        """
        MATCH (t:Term {key: 'price increase'})
        CALL db.index.vector.queryNodes('termloom_vector', 1, t.vector) YIELD score RETURN score
        """
    )
    assert math.isclose(nearest[0]["score"], 1, abs_tol=1e-4)


def test_labels_are_kept_as_written_and_found_by_their_forms(blank):
    build_markets(blank)
    labels = "MATCH ()-[l:LABEL_OF]->({uri: $uri}) RETURN l.text + '@' + l.language"
    forms = "MATCH (t)-[:HAS_SENSE]->()-[:EVOKES]->({uri: $uri}) RETURN t.key"
    assert column(blank, labels, uri=URI + "vat") == ["VAT (Value Added Tax)@en"]
    assert column(blank, labels, uri=URI + "labour") == ["Labour market@en-GB"]
    assert {"VAT", "value added tax"} <= set(column(blank, forms, uri=URI + "vat"))


def test_a_second_build_changes_nothing(blank):
    assert build_markets(blank)["links"]["appeared"] > 0
    before = contents(blank)
    shutil.rmtree(blank.workspace.cache)
    assert set(rebuild(blank, MARKETS, glossaries=[GLOSSARY])["links"].values()) == {0}
    assert contents(blank) == before


def test_the_order_of_loading_does_not_matter(blank, tmp_path):
    farms = str(turtle(tmp_path, FARMS, "farms"))
    build_markets(blank)
    rebuild(blank, farms)
    at_once = contents(blank)

    blank.cypher("MATCH (n) DETACH DELETE n")
    workflows.load_speciality(blank.workspace, farms, None, None)
    workflows.load_words(blank.workspace, "glossary", GLOSSARY, "markets", None, None)
    load_general(blank)
    refresh(blank.workspace, "emerge")
    workflows.load_speciality(blank.workspace, MARKETS, None, None)
    refresh(blank.workspace, "learn")
    refresh(blank.workspace, "emerge")
    assert contents(blank) == at_once


def test_removing_leaves_the_graph_as_if_it_had_never_been_loaded(blank, tmp_path):
    load_general(blank)
    rebuild(blank, MARKETS)
    alone = contents(blank)
    rebuild(blank, glossaries=[GLOSSARY])
    rebuild(blank, turtle(tmp_path, FARMS, "farms"))
    assert "2 concepts" in blank("remove", "farms", input="n\n", status=1).stderr
    assert "--yes" in blank.error("remove", "farms")
    blank("remove", "farms", input="y\n")
    remove.remove(blank.workspace, "markets-glossary")
    assert contents(blank) == alone


def test_one_speciality_does_not_move_another(blank, tmp_path):
    build_markets(blank)
    vectors = "MATCH (n) WHERE 'markets' IN [n.ontology, n.space] RETURN [n.axes, n.weights]"
    before = column(blank, vectors)
    assert set(rebuild(blank, turtle(tmp_path, FARMS, "farms"))["links"]) and before
    assert column(blank, vectors) == before


def test_history_shows_what_a_glossary_changed(blank):
    load_general(blank)
    first = rebuild(blank, MARKETS)["run"]
    second = rebuild(blank, glossaries=[GLOSSARY])["run"]
    changes = blank.json("history", first, second)
    appeared = {(row["a"], row["b"]) for row in changes if row["change"] == "appeared"}
    assert ("labour market", "market of labour") in appeared
    remove.remove(blank.workspace, "markets-glossary")
    assert status.changes(blank.workspace, first, second + 1) == []
    assert [run["command"] for run in blank.json("history")][-2:] == ["build", "remove"]


def test_a_glossary_on_its_own_is_read_in_the_language_of_its_words(blank, tmp_path):
    load_general(blank)
    file = tmp_path / "travail.csv"
    file.write_text(
        "term,definition\nchômage,Situation des personnes sans emploi.\n"
        "salaire minimum,Rémunération la plus basse permise.\n",
        encoding="utf-8",
    )
    rebuild(blank, glossaries=[str(file)])
    assert column(blank, "MATCH (t:Term {key: 'chômage'}) RETURN t.language") == ["fr"]


def test_stated_lists_win(blank, tmp_path):
    build_markets(blank)
    (tmp_path / "map.csv").write_text("speciality,general\nTax,water\nNothing,water\n")
    (tmp_path / "opposed.csv").write_text("a,b,kind\nTax,Labour market,dual\n")
    assert "Nothing" in blank("load", "correspondences", tmp_path / "map.csv").stderr
    blank("load", "opposites", tmp_path / "opposed.csv")
    refresh(blank.workspace, "emerge")
    assert column(
        blank,
        "MATCH ({uri: $uri})-[r:CORRESPONDS_TO]->(g) RETURN g.label + ' ' + r.origin",
        uri=URI + "tax",
    ) == ["water stated"]
    assert column(
        blank, "MATCH ({key: 'tax'})-[r:ANTONYM_OF]-({key: 'labour market'}) RETURN r.kind"
    ) == ["dual"]


@pytest.mark.parametrize("content", [None, "<broken> a ;;", "@prefix a: <urn:a:> .\n"])
def test_a_bad_file_is_one_message_and_no_change(blank, tmp_path, content):
    build_markets(blank)
    before, path = contents(blank, history=True), tmp_path / "markets.ttl"
    if content:
        path.write_text(content)
    assert "markets.ttl" in blank.error("build", MARKETS, path)
    assert contents(blank, history=True) == before


def test_an_unrelated_file_of_the_same_name_does_not_replace_the_first(blank, tmp_path):
    build_markets(blank)
    before = contents(blank, history=True)
    other = tmp_path / "markets.csv"
    other.write_text("id,label\n1,moss\n2,fern\n")
    with pytest.raises(RequestError, match="--name"):
        rebuild(blank, turtle(tmp_path, FARMS, "farms"), other)
    with pytest.raises(RequestError, match="--name"):
        rebuild(blank, MARKETS, name="Markets")
    glossary = tmp_path / "markets-glossary.csv"
    glossary.write_text("term,definition\nmoss,a small plant\n")
    with pytest.raises(RequestError, match="rename the file"):
        rebuild(blank, glossaries=[str(glossary)])
    assert "Did you mean markets" in blank.error("load", "glossary", glossary, "-s", "marktes")
    assert "language tag" in blank.error("build", MARKETS, "--language", "klingon")
    assert contents(blank, history=True) == before


def test_what_was_loaded_is_not_served_until_it_is_learned(blank):
    load_general(blank)
    rebuild(blank, MARKETS)
    workflows.load_words(blank.workspace, "glossary", GLOSSARY, None, None, None)
    assert "not been learned" in blank.error("neighbours", "tax")
    assert status.status(blank.workspace)["state"] == "needs learning"


def test_labels_stay_text(blank, tmp_path):
    labels = ['=SUM(1) "q" `b` \\\\ $x', "}) DETACH DELETE n //", "<b>a</b> [red]AND[/red] * ~"]
    text = "".join(
        f":c{i} a skos:Concept ; skos:prefLabel '''{x}'''@en ." for i, x in enumerate(labels)
    )
    load_general(blank)
    rebuild(blank, turtle(tmp_path, text), name="it's `odd`")
    for label in (label.replace("\\\\", "\\") for label in labels):
        assert label in blank("show", label).stdout


@pytest.mark.parametrize("parent", [lambda i: i - 1, lambda i: 0], ids=["deep", "wide"])
def test_extreme_hierarchies_build(blank, tmp_path, parent):
    path = Path(tmp_path / "shape.csv")
    rows = (f"{i},tax {i},{parent(i) if i else ''}\n" for i in range(2_000))
    path.write_text("id,label,broader\n" + "".join(rows))
    load_general(blank)
    assert rebuild(blank, path)["specialities"][0]["concepts"] == 2_000
    assert column(blank, "MATCH (c:Speciality) RETURN count(c.weights)") == [2_000]
