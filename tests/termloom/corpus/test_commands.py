import shutil

import pytest

from graph import corpus as graph_corpus
from loaders.records import Term
from termloom.corpus.join import corpus_neighbours
from termloom.corpus.thesaurus.settings import Ferret, Settings
from termloom.workflows.corpus import build_corpus
from tests.graphs import build_markets, column, contents
from tests.termloom.corpus.texts import english


@pytest.fixture
def built(blank, tmp_path):
    build_markets(blank)
    blank.before = contents(blank)
    blank.text = tmp_path / "text.txt"
    blank.text.write_text(english())
    build_corpus(blank.workspace, [blank.text], Settings())
    return blank


def test_looking_up_exporting_and_scoring(built, tmp_path):
    found = built.json("corpus", "neighbours", "Taxes", "--top", 2)
    assert {row["term"] for row in found} == {"levy", "duty"}
    assert 'did you mean "zorkmid"' in built.error("corpus", "neighbours", "zorkmit")

    shutil.rmtree(built.workspace.cache)
    built("corpus", "neighbours", "--all", "-o", tmp_path / "all.tsv")
    header, *lines = (line.split("\t") for line in (tmp_path / "all.tsv").read_text().splitlines())
    assert header == ["word", "rank", "neighbour", "score"]
    assert [line[1:3] for line in lines if line[0] == "tax"][:2] == [
        [str(row["rank"]), row["term"]] for row in found
    ]

    rows = built.json("corpus", "neighbours", "--all")
    assert [[row["word"], str(row["rank"]), row["neighbour"]] for row in rows] == [
        line[:3] for line in lines
    ]

    (tmp_path / "lists.txt").write_text("tax,levy,duty,absent\nmoney,cash,zorkmid\n")
    result = built.json("corpus", "evaluate", "--moby", tmp_path / "lists.txt")
    [row] = [r for r in result["neighbours"] if (r["band"], r["reference"]) == ("all", "Moby")]
    assert (row["words"], row["synonyms"], row["map"]) == (2, 4, 1)


def test_the_graph_gains_edges_and_vectors_and_loses_them_again(built):
    best = """
        MATCH (:Term {key: 'zorkmid'})-[r:CORPUS_NEIGHBOUR]->(b) WHERE r.rank <= 2
        RETURN b.key AS key ORDER BY key
    """
    assert column(built, best) == ["cash", "money"]
    strongest = """
        MATCH (t:Term {key: 'zorkmid', inferred: true}), (c:General {axis: t.axes[0]})
        RETURN c.label
    """
    assert column(built, strongest) == ["money"]
    assert column(built, "MATCH (t:Term {key: 'money'}) RETURN t.inferred") == [None]
    assert built.json("show", "zorkmid")["strongest"] and built.json("neighbours", "zorkmid")

    asked = [Term("taxes", "en"), Term("levies", "en"), Term("TAX", "en")]
    found = corpus_neighbours(built.workspace.store, asked)
    assert found.keys() == set(asked[:2])
    assert {key for key, _ in found[asked[0]][:2]} == {"levies", "duty"}

    built("corpus", "remove", "en")
    assert contents(built) == built.before
    *_, building, removal = built.json("history")
    assert (building["command"], removal["command"]) == ("corpus build", "corpus remove")
    assert building["parameters"] == {"name": "en", "paths": [str(built.text)]}


def test_a_build_cut_short_leaves_the_previous_one(built, monkeypatch):
    store, tax = built.workspace.store, [Term("tax", "en")]
    before = built.json("corpus", "neighbours", "tax"), corpus_neighbours(store, tax)
    write = graph_corpus._write_content

    def write_and_die(*arguments):
        write(*arguments)
        dying.setattr(graph_corpus, "_delete_unused", lambda _: None)  # as if killed
        raise KeyboardInterrupt

    with monkeypatch.context() as dying, pytest.raises(KeyboardInterrupt):
        dying.setattr(graph_corpus, "_write_content", write_and_die)
        build_corpus(built.workspace, [built.text], Settings(Ferret()))
    builds = "MATCH ()-[r:CORPUS_NEIGHBOUR]->() RETURN DISTINCT r.build"
    assert len(column(built, builds)) == 2
    assert (built.json("corpus", "neighbours", "tax"), corpus_neighbours(store, tax)) == before

    (built.text.parent / "empty.txt").touch()
    done = built("corpus", "build", built.text.parent, "--measure", "lin")
    assert "empty.txt" in done.stderr
    assert len(column(built, builds)) == 1
    assert corpus_neighbours(store, tax) != before[1]


def test_mistakes_get_one_sentence(blank, tmp_path):
    assert "No corpus has been built" in blank.error("corpus", "neighbours", "tax")
    assert "no file or folder" in blank.error("corpus", "build", tmp_path / "typo")
    options = "--preset", "default", "--window", 2
    assert "--window belongs to" in blank.error("corpus", "build", tmp_path, *options)
