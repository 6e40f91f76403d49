import pytest

from loaders.errors import InputError
from loaders.pairs.gold import read_gold, read_pairs


@pytest.fixture
def table(tmp_path):
    def write(text):
        (path := tmp_path / "set.csv").write_text(text, encoding="utf-8")
        return path

    return write


def test_pairs_keep_their_order_and_their_gaps(table):
    pairs = read_pairs(table("\ufeffid;B;A\r\n1;cold;hot\r\n2;;null\r\n"))
    assert (pairs.a, pairs.b, pairs.pos) == (["hot", "null"], ["cold", ""], ["", ""])


def test_the_columns_decide_the_task(table):
    assert read_gold(table("a;b;score\nx;y;7,5\n"))[1::2] == ("similarity", [7.5])
    assert read_gold(table("a,b,antonym\nx,y,1\nx,z,0\n"))[1::2] == ("antonymy", [1, 0])
    questions = read_gold(table("word\tchoices\tanswer\nup\tin|down\tdown\n"))
    assert (questions.pairs.b, questions.truth, questions.questions) == (
        ["in", "down"],
        [0, 1],
        [0, 0],
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,score\nx,y,1\nx,z,high\n", "row 3: the score “high”"),
        ("a,b,antonym\nx,y,2\n", "must be 1 or 0"),
        ("word,choices,answer\nup,in|out,down\n", "not among the choices"),
        ("a,b,score\nx,y,1\nTotal,,1\n", "row 3: a pair needs a word"),
        ("a,b\nx,y\n", "no gold set"),
    ],
)
def test_a_bad_set_says_where(table, text, message):
    with pytest.raises(InputError, match=message):
        read_gold(table(text))
