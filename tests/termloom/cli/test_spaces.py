import math
from xml.etree import ElementTree

import pytest


def test_compare_gives_each_spaces_measures_and_their_reasons(demo, tmp_path):
    result = demo.json("compare", "inflation", "deflation", "--plot", tmp_path / "pair.png")
    general, economics = result["spaces"]
    assert (general["space"], economics["space"]) == ("G", "economics")
    assert economics["distance"] < general["distance"] <= math.pi / 2
    assert economics["synonymy_angle"] <= economics["distance"]
    assert set(general["antonymy_angle"]) == {"global", "scalar", "complementary", "dual"}
    assert general["antonymy_gain"]["global"] > 0 and result["antonymy"] > result["synonymy"]
    assert "economics:deflation" in map(str.lower, economics["only_b"])
    assert [link["relation"] for link in result["links"]] == ["antonym"]
    assert (tmp_path / "pair.png").read_bytes().startswith(b"\x89PNG")


def test_a_context_changes_a_comparison(demo):
    river, money = (
        demo.json("compare", "bank", "hillside", "--space", "G", "--context", context)["spaces"]
        for context in ("river", "money")
    )
    assert river[0]["synonymy_angle"] < money[0]["synonymy_angle"] - 0.2


def test_compare_says_which_space_cannot_read_a_language(demo):
    table = demo("compare", "chômage", "le taux d'intérêt", "--language", "fr").stdout
    rows = {line.split("\t")[0]: line.split("\t") for line in table.splitlines()}
    assert "cannot read" in rows["G"][5] and float(rows["economics"][1]) > 0


def test_distribution_counts_every_other_term(demo, tmp_path):
    term, figure = "market $x_$ <b>", tmp_path / "market.svg"
    for found in demo.json("distribution", term, "--bins", 5, "--plot", figure)["spaces"]:
        low, high = found["interval"]
        assert sum(found["histogram"]["counts"]) == found["terms"]
        assert found["concentration"] == pytest.approx(0.5 / (high - low), abs=1e-3)
    assert term in "".join(ElementTree.parse(figure).getroot().itertext())
    assert "####" in demo("distribution", "market").stdout


def test_extract_finds_what_the_speciality_lacks(demo):
    rows = demo.json("extract", "--new", "--pos", "n", "--top", 300)
    scores = [row["score"] for row in rows]
    assert len(rows) == 300 and scores == sorted(scores, reverse=True)
    assert not any(row["known"] or row["pos"] != "n" for row in rows)
    assert sum("tax" in row["term"] or "cost" in row["term"] for row in rows) >= 10


def test_extract_gives_the_papers_two_signals(demo):
    rows = demo.json("extract", "--literal", "--min-words", 3, "--top", 100_000)
    assert [row["score"] for row in rows] == pytest.approx(
        [abs(row["change"]) for row in rows], abs=1e-4
    )
    shares = {row["term"]: row["extension_share"] for row in rows}
    assert 0 <= shares["bird of prey"] < shares["balance of payments"] - 0.2 < 0.8


def test_extract_reads_documents(demo, tmp_path):
    text = "The output gap widened. Banks watch the output gap. An output gap slows inflation.\n"
    (tmp_path / "report.txt").write_text(text * 3)
    assert "output gap" in [row["term"] for row in demo.json("extract", tmp_path)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["compare", "infaltion", "tax"], "inflation"),
        (["compare", "bank", "tax", "--context", "zzqx"], '"zzqx" is unknown'),
        (["distribution", "tax", "--fraction", "0"], "--fraction"),
        (["distribution", "tax", "--plot", "tax.txt"], ".png"),
        (["extract", "--language", "fr"], "no lexicon"),
    ],
)
def test_a_mistake_is_one_sentence(demo, arguments, message):
    assert message in demo.error(*arguments)
