"""`termloom export` from a graph."""

import csv
import json

import numpy as np
import pytest
import rdflib
from gensim.models import KeyedVectors
from openpyxl import load_workbook
from rdflib.namespace import SKOS

from graph.links import read_links, write_links
from termloom.building import workflows as building
from termloom.errors import RequestError
from termloom.export.synonyms.evidence import is_common_word
from termloom.export.workflows import Request, export
from termloom.review import workflows
from tests.graphs import MARKETS, URI, build_markets, rebuild, turtle

M = rdflib.Namespace(URI)


@pytest.fixture(scope="module")
def built(blank_server):
    blank_server.cypher("MATCH (n) DETACH DELETE n")
    build_markets(blank_server)
    return blank_server


@pytest.fixture
def markets(built):
    """One graph serves the whole module. A test may add a speciality of its own to it."""
    links = read_links(built.workspace.store, "markets")
    yield built
    built.cypher("MATCH (d:Decision) DELETE d")
    built.cypher("MATCH (c:Concept) WHERE c.source IS NULL DETACH DELETE c")
    write_links(built.workspace.store, links)


def add(cli, *change, verdict="accepted", space="markets", other=None, note=""):
    correction = workflows.Correction(*change)
    return workflows.add(cli.workspace, space, None, correction, verdict, note, other)


def exported(cli, file, space="markets", **options):
    export(cli.workspace, Request(file, space=space, **options))
    return file


def test_only_what_was_stated_accepted_or_added_in_cypher_goes_out(markets, tmp_path):
    def gained(**options):
        graph = rdflib.Graph().parse(exported(markets, tmp_path / "out.ttl", **options))
        source = rdflib.Graph().parse(MARKETS)
        assert set(source) <= set(graph)
        return set(graph - source)

    assert gained() == set()
    assert (M.labour, SKOS.altLabel, rdflib.Literal("market of labour", "en-GB")) in gained(
        proposed=0.0
    )
    add(markets, "label", "Levy", "Tax")
    add(markets, "label", "Toll", "Tax", verdict="rejected")
    markets.cypher(
        """MATCH (tax:Concept {uri: $tax})
        CREATE (:Termloom:Concept:Speciality {ontology: 'markets', uri: $new, label: 'Tithe'})
        -[:BROADER]->(tax)""",
        tax=URI + "tax",
        new=URI + "tithe",
    )
    expected = {
        (M.tax, SKOS.altLabel, rdflib.Literal("Levy", "en")),
        (M.tithe, rdflib.RDF.type, SKOS.Concept),
        (M.tithe, SKOS.prefLabel, rdflib.Literal("Tithe", "en")),
        (M.tithe, SKOS.broader, M.tax),
    }
    assert gained() == expected
    assert (
        set(rdflib.Graph().parse(data=markets("export", "-s", "markets", "--changes").stdout))
        == expected
    )


def test_every_label_comes_back_after_loading_twice(markets, tmp_path):
    labels = '"sofa"@en-GB, "divano"@it ; skos:altLabel "couch"@en, "settee"@en'
    source = turtle(tmp_path, f":a a skos:Concept ; skos:prefLabel {labels} .")
    for _ in range(2):
        rebuild(markets, source)
    file = exported(markets, tmp_path / "out.nt", "own")
    assert set(rdflib.Graph().parse(file)) == set(rdflib.Graph().parse(source))
    assert '"sofa"@en-GB' in file.read_text()


@pytest.mark.parametrize("language", [None, "fr"])
def test_a_table_goes_out_as_skos_and_its_changes_alone(markets, tmp_path, language):
    (tmp_path / "farm.csv").write_text("id,label,broader\n1,plant,\n2,crop,1\n")
    building.build(
        markets.workspace, [str(tmp_path / "farm.csv")], f"farm-{language}", (), language
    )
    add(markets, "label", "harvest", "2", space=f"farm-{language}")
    farm = rdflib.Namespace("https://example.org/farm/")
    whole, changes = (
        rdflib.Graph().parse(
            exported(
                markets, tmp_path / "out.ttl", f"farm-{language}", base=str(farm), changes=alone
            )
        )
        for alone in (False, True)
    )
    assert set(changes) == {(farm["2"], SKOS.altLabel, rdflib.Literal("harvest", language))}
    assert set(changes) | {(farm["2"], SKOS.broader, farm["1"])} <= set(whole)


def test_a_source_is_known_from_any_folder(markets, tmp_path, monkeypatch):
    (tmp_path / "tools.csv").write_text("id,label\n1,tool\n")
    (tmp_path / "words.csv").write_text("term,definition\nspade,a tool for digging\n")
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(tmp_path)
        rebuild(markets, "tools.csv", glossaries=["words.csv"])
    with pytest.raises(RequestError, match="is a source of the graph"):
        exported(markets, tmp_path / "words.csv", "tools")


def test_no_export_replaces_a_source_unasked(markets, tmp_path, caplog):
    text = "id,label,broader,price\n1,tool,,\n2,spade,1,9.50\n"
    source, moved = tmp_path / "shop.csv", tmp_path / "moved.csv"
    source.write_text(text)
    rebuild(markets, source)
    moved.write_text(text)
    source.write_text(text + "3,rake,1,7.00\n")  # edited since it was loaded
    for file in (source, moved):
        before = file.read_bytes()
        with pytest.raises(RequestError, match="is a source of the graph"):
            exported(markets, file, "shop")
        assert file.read_bytes() == before

    assert "9.50" not in exported(markets, source, "shop", overwrite=True).read_text()
    assert "no other field of its file" in caplog.text


def test_an_editor_decides_how_a_label_expands(markets, tmp_path, lucene):
    add(markets, "label", "Levy", "Tax")
    add(markets, "narrower label", "Tithe", "Tax")
    add(markets, "label", "Price rise", "Price increase", verdict="rejected")
    add(markets, "synonym", "wage", "pay")
    file = tmp_path / "synonyms.txt"
    summary = markets.json("export", "-s", "markets", "-o", file)
    assert {
        "term": "Price rise",
        "beside": "Price increase",
        "reason": "rejected in review",
    } in summary["withheld"]
    expected = {
        "levy": {"tax", "levy", "tithe"},
        "tithe": {"tithe"},
        "price rise": {"price rise"},
        "wage": {"wage", "pay"},
        "increase of price": {"increase of price"},  # proposed only
    }
    assert lucene(file, list(expected)) == expected
    assert "increase of price" in exported(markets, file, proposed=0.0).read_text()


def test_which_acronyms_are_common_words(demo):
    general = demo.workspace.knowledge().general
    words = ["cap", "who", "it", "aids", "salt", "gdp", "nato", "oecd"]
    assert [word for word in words if is_common_word(general, word, "en")] == words[:5]
    assert [word for word in ("ist", "bip") if is_common_word(general, word, "de")] == ["ist"]


def test_a_loaded_synonym_file_keeps_its_rules_and_comments(markets, tmp_path, lucene):
    text = "# Ours, café\r\ntv ,television\r\n\r\n# typos\r\nacids\\, fatty, fats\r\nteh => the"
    source = tmp_path / "synonyms.txt"
    source.write_bytes(text.encode())
    rebuild(markets, source)
    out = tmp_path / "out.txt"
    assert exported(markets, out, "synonyms").read_bytes() == text.encode()

    add(markets, "label", "telly", "television", space="synonyms")
    assert exported(markets, out, "synonyms").read_bytes().startswith(text.encode() + b"\r\n")
    expected = {"telly": {"tv", "television", "telly"}, "teh": {"the"}}
    assert lucene(out, list(expected)) == expected
    rules = json.loads(exported(markets, tmp_path / "out.json", "synonyms").read_text())[
        "synonyms_set"
    ]
    assert len(rules) == 5


def test_sssom_py_reads_stated_and_accepted_mappings(markets, tmp_path, sssom_py):
    wikidata = "http://www.wikidata.org/entity/Q8161"
    other = (
        f':duty a skos:Concept ; skos:prefLabel "Duty \\"#1\\""@en ; skos:exactMatch <{wikidata}> .'
    )
    rebuild(markets, turtle(tmp_path, other, "customs"))
    add(markets, "broadMatch", 'Duty "#1"', "Tax", space="customs", other="markets", note="a\tb\nc")
    add(
        markets,
        "exactMatch",
        'Duty "#1"',
        "Price",
        space="customs",
        other="markets",
        verdict="rejected",
    )
    add(markets, "correspondence", 'Duty "#1"', "levy", space="customs")
    rows = sssom_py(exported(markets, tmp_path / "customs.sssom.tsv", space="customs"))
    assert {(row["subject_id"], row["subject_label"]) for row in rows} == {
        (URI + "duty", 'Duty "#1"')
    }
    assert {
        (row["predicate_id"], row["object_id"], row["mapping_justification"]) for row in rows
    } == {
        (f"{SKOS}exactMatch", wikidata, "semapv:UnspecifiedMatching"),
        (f"{SKOS}broadMatch", URI + "tax", "semapv:ManualMappingCuration"),
        (f"{SKOS}relatedMatch", "https://example.org/general/tax", "semapv:ManualMappingCuration"),
    }


def test_tables_and_vectors(markets, tmp_path):
    add(markets, "label", "=Levy", "Tax", note="@home")
    add(markets, "label", "market of labour", "Labour market")
    workbook = load_workbook(exported(markets, tmp_path / "out.xlsx"))
    assert workbook.sheetnames == ["Concepts", "Links", "Changes"]
    cells = [cell for sheet in workbook for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if cell.value in ("=Levy", "@home")} == {"s"}
    with exported(markets, tmp_path / "links.csv", links=True).open(encoding="utf-8-sig") as file:
        statuses = {row["a"]: row["status"] for row in csv.DictReader(file)}
    assert statuses["Labour market"] == "accepted"
    assert set(statuses.values()) == {"stated", "accepted"}

    vectors = KeyedVectors.load_word2vec_format(exported(markets, tmp_path / "markets.vec"))
    speciality = markets.workspace.knowledge().speciality("markets")
    stored = speciality.term_vectors[[speciality.find("price increase", "en")]].toarray()[0]
    assert np.allclose(vectors["price_increase"], stored, atol=1e-5)
    assert vectors.similarity("price_increase", "price_rise") > vectors.similarity(
        "price_increase", "population"
    )
    assert "hausse_des_prix" not in vectors
    assert "levy" in KeyedVectors.load_word2vec_format(
        exported(markets, tmp_path / "g.vec", space="G")
    )


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("out.doc", {}, "does not show its format"),
        ("out.ttl", {"format": "owl"}, '"owl" is not a format'),
        ("out.txt", {"changes": True}, "--changes applies to"),
        ("out.txt", {"language": "fi"}, 'no labels in "fi"'),
        ("missing/out.ttl", {}, "cannot be written"),
    ],
)
def test_a_mistake_is_one_sentence_and_leaves_no_file(built, tmp_path, name, options, cause):
    with pytest.raises(RequestError, match=cause):
        exported(built, tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []
