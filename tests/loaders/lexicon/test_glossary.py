import pytest

from loaders.errors import InputError
from loaders.lexicon.glossary import read_entries, read_glossary, read_terms
from loaders.records import Word


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ('term,definition\nloan,"money lent, at interest"\nbond,a debt', "a.csv"),
        ("term,definition\nloan,money lent, at interest\nbond,a debt", "a.csv"),
        ("Glossary\n\nDEFINITION; Term\nmoney lent, at interest;loan\n;\na debt;bond", "a.csv"),
        ("Term;What it means\nloan;money lent, at interest\nbond;a debt", "a.csv"),
        ("loan\tmoney lent, at interest\nbond\ta debt", "a.txt"),
        ('loan,"money lent, at interest"\nbond,a debt', "a.csv"),
        ("loan: money lent, at interest\n\nbond – a debt", "a.txt"),
        (
            {"A": [["Term", "Meaning"], ["loan", "money lent, at interest"], ["bond", "a debt"]]},
            "a",
        ),
    ],
)
def test_glossaries(write, content, name):
    senses = read_glossary(write(content, name), language="en").senses
    assert [(sense.id, sense.words, sense.definition) for sense in senses] == [
        ("bond", (Word("bond", "en"),), "a debt"),
        ("loan", (Word("loan", "en"),), "money lent, at interest"),
    ]


def test_homonyms_are_senses_whose_ids_ignore_order(write):
    rows = ["terme;domaine;définition", "grue;Zoologie;Un oiseau.", "grue;Bâtiment;Un engin."]
    senses = read_glossary(write("\n".join(rows))).senses
    assert senses == read_glossary(write("\n".join([rows[0], rows[2], rows[1], rows[2]]))).senses
    assert len({sense.id for sense in senses}) == 2
    assert {(sense.domain, sense.language) for sense in senses} == {
        *(("Zoologie", "fr"), ("Bâtiment", "fr"))
    }


@pytest.mark.parametrize(
    "content",
    [
        "loan\nterm\nacids, fatty\n",
        'Term\nloan\nterm\n"acids, fatty"',
        "My list\n\nterm\nloan\nterm\nacids, fatty",
        'term,\nloan,\nterm,\n"acids, fatty",',
        "- loan\n- term\n\n- acids, fatty",
        "loan\n\nterm\n\nacids, fatty",
    ],
)
def test_term_lists_keep_commas_and_words_that_could_be_headers(write, content):
    path = write(content, "terms.txt")
    assert [entry.words[0].text for entry in read_entries(path)] == ["loan", "term", "acids, fatty"]
    assert [sense.id for sense in read_terms(path).senses] == ["acids, fatty", "loan", "term"]


@pytest.mark.parametrize("first", ["German", "name", "class", "title, legal"])
def test_the_first_term_of_a_plain_list_is_no_header(write, first):
    entries = read_entries(write(f"{first}\nloan", "terms.txt"))
    assert [entry.words[0].text for entry in entries] == [first, "loan"]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_bare_terms_above_defined_ones_are_no_title(write, gap):
    path = write(f"loan\ntax\n{gap}bond\ta debt", "terms.txt")
    assert [entry.words[0].text for entry in read_entries(path)] == ["loan", "tax", "bond"]


def test_a_thesaurus_is_no_glossary(turtle_file):
    with pytest.raises(InputError, match="Is it a thesaurus"):
        read_glossary(turtle_file(":a C; ."))
