"""Glossaries, term lists, lexicons and lists of pairs."""

import pytest

from loaders.errors import InputError
from loaders.lexicon import read_lexicon
from loaders.lexicon.glossary import read_entries, read_glossary, read_terms
from loaders.pairs.lists import read_correspondences, read_opposites
from loaders.records import Correspondence, Opposition, Relation, Word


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


def test_an_omw_tab_file(write):
    lexicon = read_lexicon(
        write(
            "# Mini\tfra\thttp://example.org\tCC0\n00001740-s\tfra:lemma\tapte\n"
            '00001740-a\tfra:def\t0\t"Qui" peut\n00002000-n\tlemma\tpomme_de_terre\n',
            "mini.tab",
        )
    )
    assert (lexicon.name, lexicon.kind) == ("mini", "translation")
    assert [sense[:4] for sense in lexicon.senses] == [
        ("00001740-a", (Word("apte", "fr"),), "a", '"Qui" peut'),
        ("00002000-n", (Word("pomme de terre", "fr"),), "n", ""),
    ]


def test_wn_lmf(write):
    lexicon = read_lexicon(
        write("""<?xml version="1.0"?><!DOCTYPE LexicalResource SYSTEM "WN-LMF-1.1.dtd">
        <LexicalResource><Lexicon id="mini" language="en">
          <LexicalEntry id="e1"><Lemma writtenForm="hot" partOfSpeech="a"/>
            <Sense id="s1" synset="y1"><SenseRelation relType="antonym" target="s2"/>
              <Count>7</Count></Sense></LexicalEntry>
          <LexicalEntry id="e2"><Lemma writtenForm="cold" partOfSpeech="a"/>
            <Sense id="s2" synset="y2"><SenseRelation relType="antonym" target="s1"/></Sense>
          </LexicalEntry>
          <Synset id="y1" partOfSpeech="s"><Definition>very warm</Definition>
            <SynsetRelation relType="hyponym" target="y2"/></Synset>
          <Synset id="y2" partOfSpeech="a"/>
        </Lexicon></LexicalResource>""")
    )
    assert (lexicon.name, lexicon.kind) == ("mini", "dictionary")
    assert lexicon.senses[0][:4] == ("y1", (Word("hot", "en", 1, 7),), "a", "very warm")
    assert lexicon.relations == [
        Relation("y1", "antonym", "y2", "hot", "cold"),
        Relation("y2", "hypernym", "y1"),
    ]


def test_wn_lmf_on_princeton_ids_is_a_translation(write):
    lexicon = read_lexicon(
        write("""<LexicalResource><Lexicon id="omw-fr" language="fr">
          <LexicalEntry id="e"><Lemma writtenForm="apte"/><Sense id="s" synset="omw-fr-00001740-a"/>
          </LexicalEntry><Synset id="omw-fr-00001740-a" partOfSpeech="a"/>
        </Lexicon></LexicalResource>""")
    )
    assert (lexicon.kind, lexicon.senses[0].id) == ("translation", "00001740-a")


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
