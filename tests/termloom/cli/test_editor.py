import json
import shutil

import pytest

BASE = "https://example.org/economics/"


@pytest.fixture
def cli(demo):
    yield demo
    demo.cypher("MATCH (n:Termloom) WHERE n:Document OR n:Suggestion OR n:Decision DELETE n")


def decide(cli, verdict, term, concept):
    cli.cypher(
        """CREATE (:Termloom:Decision {space: "economics", relation: "label", a: $term,
        b: $concept, language: "en", verdict: $verdict, at: datetime()})""",
        term=term,
        concept=BASE + concept,
        verdict=verdict,
    )


def match(cli, terms, *options):
    return json.loads(cli("match", "-", "--json", *options, input=terms).stdout)


def queued(cli):
    return cli.cypher(
        "MATCH (s:Termloom:Suggestion) RETURN s.relation AS relation, s.a AS a, s.b AS b"
    )


def test_match_answers_in_order_and_queues_what_is_new(cli):
    answers = match(cli, "labor union\nheron\nInflation\n")
    assert [(answer["input"], answer["match"]) for answer in answers] == [
        ("labor union", BASE + "trade-union"),
        ("heron", None),
        ("Inflation", BASE + "inflation"),
    ]
    assert queued(cli) == [{"relation": "label", "a": "labor union", "b": BASE + "trade-union"}]


def test_match_heeds_decisions_at_once(cli):
    decide(cli, "rejected", "labor union", "trade-union")
    decide(cli, "accepted", "the dole queue", "unemployment")
    rejected, accepted = match(cli, "labor union\nthe dole queue", "--no-encoder", "--no-review")
    assert BASE + "trade-union" not in [found["uri"] for found in rejected["candidates"]]
    assert (accepted["match"], accepted["candidates"][0]["score"]) == (BASE + "unemployment", 1)
    assert queued(cli) == []


def test_match_in_another_language(cli):
    [answer] = match(cli, "dettes publiques", "--language", "fr", "--no-encoder")
    assert answer["candidates"][0]["label"] == "dette publique"
    assert "only in en, fr" in cli.error("match", "-", "--language", "de")


def test_place_reads_a_definition_after_a_tab(cli, tmp_path):
    (file := tmp_path / "new.txt").write_text("zorbet\tA tax levied on windows.\ninflation\n")
    new, old = cli.json("place", file)
    assert new["broader"]["label"].endswith("tax") and new["category"] is None
    assert old["existing"]["uri"] == BASE + "inflation"
    assert queued(cli) == [{"relation": "concept", "a": "zorbet", "b": new["broader"]["uri"]}]


def test_a_folder_is_indexed_and_searched_with_neither_files_nor_cache(cli, tmp_path):
    (folder := tmp_path / "papers").mkdir()
    (folder / "a.txt").touch()
    (folder / "b.txt").write_text("  \n")
    (folder / "c.md").write_text("# Inflation\n\nThe central bank raised interest rates.")
    (folder / "d.html").write_text("<p>Trade unions strike for a higher minimum wage.")
    done = cli("index", folder, "--json")
    empty, blank, banks, _ = json.loads(done.stdout)
    assert empty["candidates"] == blank["candidates"] == []
    assert "a.txt" in done.stderr and "b.txt" in done.stderr
    assert {c["label"]: c["words"] for c in banks["candidates"]}["interest rate"] == [
        "interest rates"
    ]

    found = cli.json("search", "workers' pay")
    assert found[0]["document"].endswith("d.html")
    assert "locale" in cli.error("search", "caf\udce9")
    shutil.rmtree(folder)
    shutil.rmtree(cli.path / "cache" / "editor")
    shutil.rmtree(cli.path / "cache" / "encodings")
    assert cli.json("search", "workers' pay") == found


def test_indexing_again_replaces_and_forgetting_removes(cli, tmp_path):
    def recorded():
        return [row["text"] for row in cli.cypher("MATCH (d:Document) RETURN d.text AS text")]

    for name in ("kept", "deleted"):
        (tmp_path / f"{name}.txt").write_text("Tariffs\n\nExports\n")
    assert len(cli.json("index", tmp_path, "--lines", "--no-encoder")) == 4
    (tmp_path / "deleted.txt").unlink()
    (tmp_path / "kept.txt").write_text("Imports\n")
    cli("index", tmp_path, "--lines", "--no-encoder")
    assert recorded() == ["Imports"]
    cli("index", tmp_path, "--forget")
    assert "termloom index" in cli.error("search", "imports", "--no-encoder")


def test_search_follows_the_documents_as_they_come_and_change(cli, tmp_path):
    def first(query):
        return cli.json("search", query, "--no-encoder")[0]["text"]

    (file := tmp_path / "titles.txt").write_text("Tariffs on imports\nTrade unions\n")
    cli("index", file, "--lines", "--no-encoder")
    assert first("tariff") == "Tariffs on imports"
    file.write_text("Inflation returns\nTariffs on imports\n")
    cli("index", file, "--lines", "--no-encoder")
    assert (first("tariff"), first("inflation")) == ("Tariffs on imports", "Inflation returns")


def test_search_knows_which_file_of_a_batch_was_forgotten(cli, tmp_path):
    files = [tmp_path / "a.txt", tmp_path / "b.txt"]
    for file in files:
        file.write_text("Tariffs on imports")
    for forgotten, kept in (files, files[::-1]):
        cli("index", *files, "--no-encoder")
        cli("index", forgotten, "--forget")
        found = cli.json("search", "tariff", "--no-encoder")
        assert [row["document"] for row in found] == [str(kept)]


def test_an_annif_corpus_is_scored(cli, tmp_path):
    (corpus := tmp_path / "corpus.tsv").write_text(
        f"Inflation\t<{BASE}inflation>\nOwls\t<{BASE}tariff>\n"
    )
    scores = cli.json("index", corpus, "--score", "--no-encoder")
    assert (scores["documents"], scores["recall@5"]) == (2, 0.5)
