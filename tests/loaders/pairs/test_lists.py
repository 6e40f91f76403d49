import pytest

from loaders.errors import InputError
from loaders.lexicon import read_lexicon
from loaders.pairs.lists import read_correspondences, read_opposites
from loaders.records import Correspondence, Opposition


def test_sssom(write):
    path = write(
        '# curie_map:\n#   S: "http://example.org/s/"\n#   G: http://example.org/g/\n'
        "subject_id\tsubject_label\tpredicate_id\tpredicate_modifier\tobject_id\tconfidence\n"
        "S:1\tloan\tskos:exactMatch\t\tG:7\t0.9\n"
        "S:1\tloan\tskos:exactMatch\tNot\tG:8\t\n"
        "S:2\tbond\tskos:broadMatch\t\tG:7\t\n"
        "S:3\tswap\tskos:exactMatch\t\tsssom:NoTermFound\t\n"
    )
    assert read_correspondences(path) == [
        Correspondence("http://example.org/s/1", "http://example.org/g/7", 0.9),
        Correspondence("http://example.org/s/1", "http://example.org/g/8", 0.0),
        Correspondence("http://example.org/s/2", "http://example.org/g/7", 0.8),
    ]


@pytest.mark.parametrize(
    "content", ["loan,Lending,0.5", "Draft\nGeneral;Speciality;Weight\nLending;loan;0,5"]
)
def test_plain_correspondences(write, content):
    assert read_correspondences(write(content)) == [Correspondence("loan", "Lending", 0.5)]


def test_opposites(write):
    path = write("Term,Antonym,Kind,Context\nsupply,demand,Dual,market\nhot,cold,,\ncold,hot")
    assert read_opposites(path) == [
        Opposition("cold", "hot"),
        Opposition("demand", "supply", "dual", "market"),
    ]


def test_a_pair_is_not_taken_for_a_header(write):
    assert len(read_opposites(write("left\tright\nkind\tunkind\nhot\tcold"))) == 3
    assert len(read_opposites(write("kind\tunkind\nhot\tcold"))) == 2


@pytest.mark.parametrize(
    ("reader", "content", "message"),
    [
        (read_opposites, "a,b\nhot,cold\nup,", "row 3: one side"),
        (read_opposites, "hot,cold,very", "row 1: “very” is no kind"),
        (read_correspondences, "loan,Lending,high", "row 1: the weight “high”"),
        (read_correspondences, "speciality,weight\nloan,1", "no column “general”"),
        (read_lexicon, "term,definition\nloan,money", "as a glossary"),
    ],
)
def test_a_bad_list_gets_its_cause(write, reader, content, message):
    with pytest.raises(InputError, match=message):
        reader(write(content))
