import zipfile

import pytest

from loaders.errors import InputError
from loaders.thesaurus.roget import read_roget

BOOK = """<pre>A notice from the publisher.

CLASS I
WORDS OF WEATHER

SECTION I.
AIR

1. TEMPERATURE

1. [High temperature.] Heat -- N. heat, warmth; caloric [Lat.]; fire &amp;c (flame) 2a.
     summer, dog days.
Adj. hot, warm &amp;c v..
Phr. some like it hot.

2. Cold. Chill -- N. {opp. 1} cold, chill.

2. BURNING

2a Flame -- N. flame, heat.

End of E-Thesaurus

3. Licence -- N. terms of use.
"""


@pytest.fixture
def book(tmp_path):
    (path := tmp_path / "10681-body.txt").write_text(BOOK, "utf-8")
    return path


def test_heads_hang_under_their_titles(book):
    thesaurus, _ = read_roget(book)
    by_uri = {concept.uri: concept for concept in thesaurus.concepts}
    heat, cold, flame = (concept for concept in thesaurus.concepts if not concept.heading)
    assert [label.text for label in cold.labels] == ["Cold", "Chill"]
    assert (flame.notation, by_uri[flame.broader[0]].label()) == ("2a", "Burning")
    assert by_uri[by_uri[heat.broader[0]].broader[0]].label() == "Air"
    assert (heat.related, flame.related) == ([flame.uri], [heat.uri])
    assert [pair[:2] for pair in thesaurus.oppositions] == [(heat.uri, cold.uri)]


def test_each_run_of_words_is_a_sense(book):
    _, kernel = read_roget(book)
    runs = [(sense.pos, [word.text for word in sense.words]) for sense in kernel.senses]
    assert runs[:5] == [
        ("n", ["heat", "warmth"]),
        ("n", ["caloric"]),
        ("n", ["fire"]),
        ("n", ["dog days", "summer"]),
        ("a", ["hot", "warm"]),
    ]
    assert len(runs) == 7


def test_an_archive_with_windows_line_ends_reads_the_same(book, tmp_path):
    with zipfile.ZipFile(tmp_path / "book.whl", "w") as archive:
        archive.writestr("roget/10681-body.py", BOOK.replace("\n", "\r\n"))
    assert read_roget(tmp_path / "book.whl") == read_roget(book)


def test_another_book_or_none_is_refused(book):
    book.write_text("Call me Ishmael.", "utf-8")
    with pytest.raises(InputError, match="not Roget"):
        read_roget(book)
    with pytest.raises(InputError, match="No such file"):
        read_roget(book.with_name("missing.txt"))
